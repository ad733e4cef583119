// A partial run is a series of whole ones, each of which is also fed all that the earlier ones were fed or gave. So
// that no node runs twice, each also fetches the outputs of the stateful nodes that it needs, and later runs are fed
// those.
#include <stdio.h>

#include "tensorflow/graph/node_signature.h"
#include "tensorflow/lowering/node_kinds.h"
#include "tensorflow/session/session.h"

typedef enum { TO_FEED, TO_FETCH, TO_TARGET, DONE } Role;

typedef struct {
  Endpoint endpoint;
  Role role;
} Promise;

struct PartialRun {
  Object object;
  char name[24];
  ARRAY(Promise) promises;
  ARRAY(Endpoint) known;
  ARRAY(Tensor *) values;  // of the known outputs
};

static void destroy_partial_run(Object *object) {
  PartialRun *partial = (PartialRun *)object;
  FOR_EACH(value, &partial->values) release(*value);
  ARRAY_FREE(&partial->promises);
  ARRAY_FREE(&partial->known);
  ARRAY_FREE(&partial->values);
}

static Promise promise_at(const GraphRun *run, int index) {
  if (index < run->feed_count) return (Promise){run->feeds[index], TO_FEED};
  index -= run->feed_count;
  if (index < run->fetch_count) return (Promise){run->fetches[index], TO_FETCH};
  return (Promise){{run->targets[index - run->fetch_count], 0}, TO_TARGET};
}

static int promise_count(const GraphRun *run) { return run->feed_count + run->fetch_count + run->target_count; }

static bool put_back(Session *session, PartialRun *partial, Status *status) {
  lock_acquire(&session->graph->lock);
  PartialRun **place = ARRAY_APPEND(&session->partial_runs, 1, status);
  if (place) *place = retain(partial);
  lock_release(&session->graph->lock);
  return place != NULL;
}

// No other thread can find it meanwhile.
static PartialRun *take_out(Frame *frame, Session *session, const char *name) {
  PartialRun *found = NULL;
  lock_acquire(&session->graph->lock);
  FOR_EACH(partial, &session->partial_runs) {
    if (found || !name || strcmp((*partial)->name, name) != 0) continue;
    found = *partial;
    *partial = session->partial_runs.items[--session->partial_runs.count];
  }
  lock_release(&session->graph->lock);
  if (!found) invalid(frame->status, "the partial run has not been set up, is in use, or is over");
  return frame_own(frame, found);
}

const char *partial_run_begin(Frame *frame, Session *session, const GraphRun *run) {
  static atomic_ullong serial;
  Status *status = frame->status;
  if (!session_prepare(frame, session, run, false)) return NULL;
  PartialRun *partial = frame_own(frame, object_new_zeroed(sizeof *partial, destroy_partial_run, status));
  Promise *promises = partial ? ARRAY_APPEND(&partial->promises, promise_count(run), status) : NULL;
  char *name = promises ? scratch_array(1, sizeof partial->name, status) : NULL;
  if (!name) return NULL;
  for (int i = 0; i < promise_count(run); i++) promises[i] = promise_at(run, i);
  snprintf(partial->name, sizeof partial->name, "%llu", serial++);
  if (put_back(session, partial, status)) return strcpy(name, partial->name);
  scratch_free(name);
  return NULL;
}

void TF_DeletePRunHandle(const char *handle) { scratch_free((char *)handle); }

static bool keep_promise(PartialRun *partial, Promise kept, Status *status) {
  FOR_EACH(promise, &partial->promises) {
    if (promise->role != kept.role || endpoint_key(promise->endpoint) != endpoint_key(kept.endpoint)) continue;
    promise->role = DONE;
    return true;
  }
  return invalid(status, "'%.200s:%d' was not named in the setup of the partial run, or has been used already",
                 kept.endpoint.node->name, kept.endpoint.index);
}

static bool is_known(const PartialRun *partial, Endpoint output) {
  FOR_EACH(known, &partial->known) {
    if (endpoint_key(*known) == endpoint_key(output)) return true;
  }
  return false;
}

static void remember(PartialRun *partial, Endpoint output, Tensor *value, Status *status) {
  Tensor **kept = status_ok(status) && !is_known(partial, output) ? ARRAY_APPEND(&partial->values, 1, status) : NULL;
  Endpoint *known = kept && (*kept = tensor_snapshot(value, status)) ? ARRAY_APPEND(&partial->known, 1, status) : NULL;
  if (known) *known = output;
}

static void want(Endpoints *wanted, IdMap *seen, Endpoint output, Status *status) {
  void **mark = status_ok(status) ? id_map_insert(seen, endpoint_key(output), status) : NULL;
  Endpoint *added = mark && !*mark ? ARRAY_APPEND(wanted, 1, status) : NULL;
  if (added) *added = output, *mark = added;
}

// The search stops at a Merge or an Exit, since what lies behind those may have no one value.
static void add_stateful_outputs(const PartialRun *partial, Endpoints *fetches, Status *status) {
  Endpoints needed = {0};
  IdMap seen = {0};
  FOR_EACH(fetch, fetches) want(&needed, &seen, *fetch, status);
  for (int i = 0; status_ok(status) && i < needed.count; i++) {
    Endpoint output = needed.items[i];
    const GraphNode *node = output.node;
    NodeKind kind = node_kind(node);
    if (is_known(partial, output)) continue;
    FOR_EACH(promise, &partial->promises) {
      if (promise->role == TO_FEED && endpoint_key(promise->endpoint) == endpoint_key(output))
        invalid(status, "the outputs need '%.200s:%d', which has not been fed yet", node->name, output.index);
    }
    bool is_barrier = kind == NODE_MERGE || kind == NODE_EXIT;
    Endpoint *fetch =
        is_barrier || (node_is_stateful(node) && kind != NODE_VARIABLE) ? ARRAY_APPEND(fetches, 1, status) : NULL;
    if (fetch) *fetch = output;
    for (int k = 0; !is_barrier && k < node->input_count; k++) want(&needed, &seen, node->inputs[k], status);
  }
  id_map_free(&seen);
  ARRAY_FREE(&needed);
}

Tensor **partial_run_continue(Frame *frame, Session *session, const char *name, const GraphRun *run,
                              Tensor *const *feeds) {
  Status *status = frame->status;
  PartialRun *partial = status_ok(status) ? take_out(frame, session, name) : NULL;
  if (!partial) return NULL;
  for (int i = 0; status_ok(status) && i < promise_count(run); i++) keep_promise(partial, promise_at(run, i), status);
  for (int i = 0; i < run->feed_count; i++) remember(partial, run->feeds[i], feeds[i], status);
  Endpoints fetches = {0};
  Endpoint *asked = status_ok(status) ? ARRAY_APPEND(&fetches, run->fetch_count, status) : NULL;
  for (int i = 0; asked && i < run->fetch_count; i++) asked[i] = run->fetches[i];
  lock_acquire(&session->graph->lock);
  add_stateful_outputs(partial, &fetches, status);
  lock_release(&session->graph->lock);
  GraphRun whole = {partial->known.items, fetches.items,     run->targets, partial->known.count,
                    fetches.count,        run->target_count, false};
  Tensor **results = session_run(frame, session, &whole, partial->values.items, NULL);
  for (int i = 0; results && i < fetches.count; i++) remember(partial, fetches.items[i], results[i], status);
  ARRAY_FREE(&fetches);
  bool is_over = true;
  FOR_EACH(promise, &partial->promises) is_over &= promise->role == DONE;
  if (status_ok(status) && !is_over) put_back(session, partial, status);
  return status_ok(status) ? results : NULL;
}
