#include "tensorflow/session/recorded_runs.h"

#include "function/control/callee.h"
#include "function/recording/trace.h"
#include "runtime/dispatch/dispatch.h"

// The attribute RUN has the session's handle, and then the address and the index of each feed's node and each fetch's.
// While the handle is live, so are the nodes.
enum { FEED_TYPES, FETCH_TYPES, RUN, ATTR_COUNT_OF_RUN };

static bool run_session(Call *call) {
  Frame *frame = call->frame;
  const int64_t *words = call->attrs[RUN].ints;
  Session *session = frame_own(frame, handle_acquire(HANDLE_SESSION, (void *)(uintptr_t)*words++, call->status));
  int count = call->input_count + call->output_count;
  Endpoint *endpoints = frame_array(frame, count, sizeof *endpoints);
  if (!endpoints) return false;
  for (int i = 0; i < count; i++) endpoints[i] = (Endpoint){(GraphNode *)(uintptr_t)words[2 * i], words[2 * i + 1]};
  GraphRun run = {endpoints, endpoints + call->input_count, NULL, call->input_count, call->output_count, 0, false};
  bool has_fixed_shapes;
  Tensor **results = session_run(frame, session, &run, call->in, &has_fixed_shapes);
  for (int i = 0; results && i < call->output_count; i++) retain(results[i]);
  return results && return_values(call, results, has_fixed_shapes);
}

// Like a user's op, it is in no table and cannot be stored.
static const OpDef session_op = {
    .name = "SessionRun",
    .input_count = 1,
    .output_count = 1,
    .attr_count = ATTR_COUNT_OF_RUN,
    .has_lists = true,
    .has_options = true,
    .stateful = true,
    .runs_functions = true,
    .constant = true,
    .is_users = true,
    .inputs = (const ArgDef[]){{"feeds", 0, FEED_TYPES, FEED_TYPES}},
    .outputs = (const ArgDef[]){{"fetches", 0, FETCH_TYPES, FETCH_TYPES}},
    .attrs = (const AttrDef[]){{"Tin", ATTR_Tin, TF_ATTR_TYPE, true, true, ~(DTypeSet)0, 0, NULL},
                               {"Tout", ATTR_Tout, TF_ATTR_TYPE, true, false, ~(DTypeSet)0, 0, NULL},
                               {"key", ATTR_key, TF_ATTR_INT, true, false, 0, 0, NULL}},
    .defaults = (const Attr[ATTR_COUNT_OF_RUN]){{.is_set = false}},
    .compose = run_session,
};

static bool is_one_op(const Frame *frame, const GraphRun *run) {
  bool is_one = frame->interceptor == &tracing_interceptor && is_tracing() && !trace->is_dry && !frame->recording;
  for (int i = 0; is_one && i < run->fetch_count; i++)
    is_one = endpoint_type(run->fetches[i]) && !dtype_is_opaque(endpoint_type(run->fetches[i]));
  return is_one;
}

Tensor **record_or_run(Frame *frame, const TF_Session *handle, Session *session, const GraphRun *run,
                       Tensor *const *feeds) {
  if (LIKELY(!is_one_op(frame, run))) return session_run(frame, session, run, feeds, NULL);
  int count = run->feed_count + run->fetch_count;
  int64_t *words = frame_array(frame, 1 + 2 * count + run->fetch_count, sizeof *words);
  Tensor **results = frame_array(frame, run->fetch_count, sizeof *results);
  if (!results) return NULL;
  int64_t *dtypes = words + 1 + 2 * count;
  words[0] = (uintptr_t)handle;
  for (int i = 0; i < count; i++) {
    Endpoint endpoint = i < run->feed_count ? run->feeds[i] : run->fetches[i - run->feed_count];
    words[1 + 2 * i] = (uintptr_t)endpoint.node, words[2 + 2 * i] = endpoint.index;
    if (i >= run->feed_count) dtypes[i - run->feed_count] = endpoint_type(endpoint);
  }
  Attr attrs[] = {[FETCH_TYPES] = {.ints = dtypes, run->fetch_count, true},
                  [RUN] = {.ints = words, 1 + 2 * count, true}};
  if (!frame_run(frame, &session_op, feeds, run->feed_count, attrs, results, run->fetch_count)) return NULL;
  if (last_shapes_may_vary) trace_stop("it runs a model that changes its variables, or whose shapes depend on values");
  return results;
}
