#include "runtime/memory/storage.h"

#include "core/future.h"
#include "runtime/history/node.h"
#include "runtime/memory/variable.h"

static void destroy_storage(Object *object) {
  release(((Storage *)object)->buffer);
  release(((Storage *)object)->base);
}

// With the storage's lock held. A source is used before its views are, so the first with a history is the outermost.
static bool find_base(Storage *storage, const Tensor *alias, Status *status) {
  return storage->base || !alias->node || (storage->base = base_of(alias, status));
}

// With the storage's lock held.
static Tensor *materialise(const Tensor *alias, Status *status) {
  if (!find_base((Storage *)alias->payload, alias, status)) return NULL;
  Buffer *buffer = ((Storage *)alias->payload)->buffer;
  Tensor *value = tensor_clone_as(alias, TENSOR_VALUE, buffer, status);
  if (value) value->data = buffer->data + alias->offset;
  return value;
}

static Tensor *read_alias(const Tensor *alias, Status *status) {
  Storage *storage = (Storage *)alias->payload;
  lock_acquire(&storage->lock);
  Tensor *value = materialise(alias, status);
  lock_release(&storage->lock);
  return value;
}

Tensor *stored_value(Tensor *tensor, Status *status) {
  if (tensor->form == TENSOR_VARIABLE) return variable_read((Variable *)tensor->payload, status);
  Tensor *value = tensor->form == TENSOR_ALIAS ? read_alias(tensor, status) : retain(tensor);
  return UNLIKELY(observer) && value ? observer->tensor_read(tensor, value, status) : value;
}

static Tensor *alias_over(Storage *storage, const Tensor *value, Status *status) {
  Tensor *alias = tensor_clone_as(value, TENSOR_ALIAS, storage, status);
  if (alias) alias->offset = value->data - value->buffer->data;
  if (alias) alias->rewrites = storage->rewrites;
  return alias;
}

static bool accumulates(const Tensor *tensor) { return tensor->tracked && tensor->node->held; }

void storage_note_stop_gradient(const Tensor *before, const Tensor *after) {
  Storage *storage = (Storage *)after->payload;
  lock_acquire(&storage->lock);
  storage->accumulating += accumulates(after) - accumulates(before);
  if (storage->base && storage->base->id == after->id) tensor_take_identity(storage->base, after);
  lock_release(&storage->lock);
}

Tensor *first_alias(const Tensor *value, Status *status) {
  Storage *storage = object_new_zeroed(sizeof *storage, destroy_storage, status);
  if (!storage) return NULL;
  storage->buffer = retain(value->buffer);
  storage->read_only = value->buffer->read_only;
  storage->first_id = value->id;
  storage->accumulating = accumulates(value);
  Tensor *alias = alias_over(storage, value, status);
  release(storage);
  if (alias) OBSERVE(alias_made, alias, NULL, value);
  return alias;
}

Tensor *alias_of_copy(Tensor *value, Status *status) {
  bool shareable = tensor_fills_private_buffer(value);
  Tensor *own = shareable ? tensor_snapshot(value, status) : tensor_copy_in_place_of(value, status);
  Tensor *alias = own ? first_alias(own, status) : NULL;
  if (alias) alias->read_only = false;
  release(own);
  return alias;
}

static void note_view(Storage *storage, const Tensor *source, const Tensor *view) {
  bool is_unfollowed = source->node && (!view->node || view->dtype != source->dtype);
  bool was_alone = is_unique(storage);
  if (is_unfollowed || (was_alone && storage->has_unfollowed_views)) storage->has_unfollowed_views = is_unfollowed;
}

Tensor *alias_view(const Tensor *source, Tensor *view, Status *status) {
  Tensor *result;
  if (source->form == TENSOR_ALIAS) {
    note_view((Storage *)source->payload, source, view);
    result = alias_over((Storage *)source->payload, view, status);
    if (result) OBSERVE(alias_made, result, source, view);
  } else {
    Tensor *snapshot = tensor_snapshot(view, status);
    result = snapshot ? tensor_clone(snapshot, status) : NULL;
    release(snapshot);
  }
  // A view of a variable is a snapshot, so a write to it would be lost.
  if (result) result->read_only = source->form != TENSOR_ALIAS || source->read_only || tensor_repeats_elements(view);
  return result;
}

// With the storage's lock held. Dropping the old buffer runs no foreign code there, since exposed ones never
// move.
static bool move_to_copy(Storage *storage, Status *status) {
  Buffer *old = storage->buffer;
  if (old->owner) {  // a resource is its buffer, and has no elements to protect
    atomic_compare_exchange_strong(&old->exposures, &(int){FROZEN}, 0);
    return true;
  }
  DType dtype = old->holds_strings ? TF_STRING : TF_UINT8;
  Tensor *whole = tensor_over(old, old->data, dtype, 1, &(int64_t){old->bytes / dtype_size(dtype)}, NULL, status);
  Tensor *copy = whole ? tensor_copy(whole, status) : NULL;
  if (copy) {
    storage->buffer = retain(copy->buffer);
    release(old);
  }
  release(whole);
  release(copy);
  return copy != NULL;
}

static bool part(Storage *storage, Parting parting, Status *status) {
  Buffer *buffer = storage->buffer;
  if (!buffer_wait(buffer, status)) return false;
  if (buffer_is_exposed(buffer)) return true;
  bool is_frozen = buffer->exposures == FROZEN;
  if (!is_unique(buffer)) return (parting == PART_FROM_SNAPSHOTS && !is_frozen) || move_to_copy(storage, status);
  if (is_frozen) buffer->exposures = 0;
  return true;
}

Tensor *alias_expose(const Tensor *alias, Parting parting, Status *status) {
  Storage *storage = (Storage *)alias->payload;
  Tensor *value = NULL;
  lock_acquire(&storage->lock);
  // A snapshot may freeze the buffer until the moment that it is exposed.
  while (part(storage, parting, status) && (value = materialise(alias, status)) && !buffer_expose(value->buffer)) {
    release(value);
    value = NULL;
  }
  lock_release(&storage->lock);
  return value;
}

Tensor *storage_begin_write(const Tensor *alias, Status *status) {
  Storage *storage = (Storage *)alias->payload;
  if (alias->read_only || storage->read_only) {
    invalid(status, alias->read_only ? "this view is read-only, being a broadcast or a view of a variable: write to a "
                                       "copy(), or for a variable, `v[i, j] = v[i, j] + y`"
                                     : "this tensor borrows read-only memory: write to a copy()");
    return NULL;
  }
  lock_acquire(&storage->lock);
  Tensor *target = part(storage, PART_FROM_ALL, status) ? materialise(alias, status) : NULL;
  if (!target) lock_release(&storage->lock);
  return target;
}

void storage_end_write(const Tensor *alias, Tensor *target) {
  lock_release(&((Storage *)alias->payload)->lock);
  release(target);
}
