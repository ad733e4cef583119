// Cancellation managers.
#include "runtime/scheduling/cancellation.h"

#include "api/execution/op_builder.h"
#include "base/blocking.h"
#include "base/os/futex.h"

typedef struct {
  Object object;
  TFE_CancellationToken token;
  TFE_CancelCallback callback;
} Registration;

// The manager whose callbacks this thread is running, which must not wait for them.
static _Thread_local Cancellation *cancelling_here;

static void destroy_manager(Object *object) { list_release(&((Cancellation *)object)->callbacks); }

TFE_CancellationManager *TFE_NewCancellationManager(void) {
  Cancellation *manager = object_new_zeroed(sizeof *manager, destroy_manager, NULL);
  if (!manager) return NULL;
  list_init(&manager->callbacks);
  return handle_new(HANDLE_CANCELLATION, manager, NULL);
}

void TFE_DeleteCancellationManager(TFE_CancellationManager *manager) { handle_delete(HANDLE_CANCELLATION, manager); }

void TFE_OpSetCancellationManager(TFE_Op *op, TFE_CancellationManager *handle, TF_Status *status) {
  status_reset(status);
  Cancellation *manager = handle_acquire(HANDLE_CANCELLATION, handle, status);
  OpBuilder *builder = manager ? builder_open(op, status) : NULL;
  if (builder && list_push(&builder->payloads, manager, status)) builder->cancellation = retain(manager);
  builder_close(builder);
  release(manager);
}

void TFE_CancellationManagerStartCancel(TFE_CancellationManager *handle) {
  Cancellation *manager = handle_acquire(HANDLE_CANCELLATION, handle, NULL);
  if (!manager) return;
  lock_acquire(&manager->lock);
  bool is_first = atomic_compare_exchange_strong(&manager->state, &(unsigned){NOT_CANCELLED}, CANCELLING);
  lock_release(&manager->lock);
  if (is_first) {
    Cancellation *outer = cancelling_here;
    cancelling_here = manager;
    for (int i = 0; i < manager->callbacks.count; i++) {
      TFE_CancelCallback callback = ((Registration *)manager->callbacks.items[i])->callback;
      before_blocking();
      callback.callback(callback.context);
    }
    cancelling_here = outer;
    atomic_store(&manager->state, CANCELLED);
    futex_wake_all(&manager->state);
  }
  release(manager);
}

static bool is_in_state(TFE_CancellationManager *handle, CancellationState state) {
  Cancellation *manager = handle_acquire(HANDLE_CANCELLATION, handle, NULL);
  bool result = manager && atomic_load(&manager->state) == state;
  release(manager);
  return result;
}

bool TFE_CancellationManagerIsCancelling(TFE_CancellationManager *manager) { return is_in_state(manager, CANCELLING); }

bool TFE_CancellationManagerIsCancelled(TFE_CancellationManager *manager) { return is_in_state(manager, CANCELLED); }

TFE_CancellationToken TFE_CancellationManagerGetToken(TFE_CancellationManager *handle) {
  Cancellation *manager = handle_acquire(HANDLE_CANCELLATION, handle, NULL);
  TFE_CancellationToken token = manager ? atomic_fetch_add(&manager->next_token, 1) : -1;
  release(manager);
  return token;
}

// Puts `replacement`, which may be NULL, in place of the token's callback. False once cancellation has begun.
static bool replace(Cancellation *manager, TFE_CancellationToken token, Registration *replacement) {
  lock_acquire(&manager->lock);
  List *callbacks = &manager->callbacks;
  bool ok = atomic_load(&manager->state) == NOT_CANCELLED;
  for (int i = 0; ok && i < callbacks->count; i++) {
    if (((Registration *)callbacks->items[i])->token != token) continue;
    release(callbacks->items[i]);
    memmove(&callbacks->items[i], &callbacks->items[i + 1], (--callbacks->count - i) * sizeof(void *));
  }
  if (ok && replacement && (ok = list_push(callbacks, replacement, NULL))) retain(replacement);
  lock_release(&manager->lock);
  return ok;
}

bool TFE_CancellationManagerRegisterCallback(TFE_CancellationManager *handle, TFE_CancellationToken token,
                                             const TFE_CancelCallback *callback, const char *callback_name) {
  Cancellation *manager = callback && callback->callback ? handle_acquire(HANDLE_CANCELLATION, handle, NULL) : NULL;
  Registration *registration = manager ? object_new(sizeof *registration, NULL, NULL) : NULL;
  if (registration) {
    registration->token = token;
    registration->callback = *callback;
  }
  bool ok = registration && replace(manager, token, registration);
  release(registration);
  release(manager);
  return ok;
}

static bool deregister(TFE_CancellationManager *handle, TFE_CancellationToken token, bool waits) {
  Cancellation *manager = handle_acquire(HANDLE_CANCELLATION, handle, NULL);
  bool ok = manager && replace(manager, token, NULL);
  while (!ok && manager && waits && manager != cancelling_here && atomic_load(&manager->state) == CANCELLING) {
    before_blocking();
    futex_wait_for(&manager->state, CANCELLING, 1000);
  }
  release(manager);
  return ok;
}

bool TFE_CancellationManagerDeregisterCallback(TFE_CancellationManager *manager, TFE_CancellationToken token) {
  return deregister(manager, token, true);
}

bool TFE_CancellationManagerTryDeregisterCallback(TFE_CancellationManager *manager, TFE_CancellationToken token) {
  return deregister(manager, token, false);
}
