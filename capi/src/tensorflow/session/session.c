#include "tensorflow/session/session.h"

#include "api/tensors/host_tensor.h"
#include "core/readable.h"
#include "function/control/callee.h"
#include "runtime/dispatch/batched.h"
#include "runtime/history/recorder.h"
#include "runtime/scheduling/mode.h"
#include "tensorflow/graph/node_attrs.h"
#include "tensorflow/session/options.h"
#include "tensorflow/session/shaped_runs.h"

// A run whose variables change sooner than this, as they do in training, is not worth freezing again. It tries
// once more after as many uses, and waits twice as long each time that the variables prove not to have settled.
enum { USES_WORTH_FREEZING = 64 };

struct KnownRun {
  Lowered *lowered;
  ShapedRuns shaped;
  bool may_freeze;
  uint64_t edits;
  int64_t uses, patience;
  int feed_count, fetch_count, target_count;
  Endpoint endpoints[];  // the feeds, the fetches and the targets
};

static void forget_functions(KnownRun *known) {
  shaped_runs_clear(&known->shaped);
  release(known->lowered);
}

static void forget(KnownRun **known) {
  if (*known) forget_functions(*known);
  scratch_free(*known);
  *known = NULL;
}

void session_forget_runs(Session *session) {
  for (int i = 0; i < PT_MAX_SESSION_RUNS; i++) forget(&session->runs[i]);
}

void session_close(Session *session) {
  lock_acquire(&session->graph->lock);
  Context *context = session->context;
  session->context = NULL;
  session_forget_runs(session);
  lock_release(&session->graph->lock);
  release(context);
}

static void destroy_session(Object *object) {
  Session *session = (Session *)object;
  session_forget_runs(session);
  FOR_EACH(partial, &session->partial_runs) release(*partial);
  ARRAY_FREE(&session->partial_runs);
  release(session->context);
  release(session->graph);
}

Session *session_new(Graph *graph, const TF_SessionOptions *options, Status *status) {
  Session *session = graph ? object_new_zeroed(sizeof *session, destroy_session, status) : NULL;
  if (!session) return NULL;
  session->graph = retain(graph);
  if ((session->context = context_for_session(options, status))) return session;
  release(session);
  return NULL;
}

static bool check_open(const Context *context, Status *status) {
  return context || fail(status, TF_CANCELLED, "Session has been closed.");
}

Session *frame_open_in_session(Frame *frame, const TF_Session *handle, Status *status) {
  Session *session = handle_acquire(HANDLE_SESSION, handle, status);
  if (session) lock_acquire(&session->graph->lock);
  Context *context = session ? retain(session->context) : NULL;
  if (session) lock_release(&session->graph->lock);
  frame_open_on_thread(frame, context, NULL, status);
  frame->recording = NULL;
  frame_own(frame, context);
  return frame_own(frame, session) && check_open(context, status) && status_ok(status) ? session : NULL;
}

bool run_from_handles(Frame *frame, Session *session, const TF_Output *feeds, int feed_count, const TF_Output *fetches,
                      int fetch_count, const TF_Operation *const *targets, int target_count, GraphRun *run) {
  Graph *graph = session->graph;
  *run = (GraphRun){.feed_count = feed_count, fetch_count, target_count};
  lock_acquire(&graph->lock);
  bool ok = (run->feeds = graph_endpoints_of(frame, graph, feeds, feed_count, "inputs")) &&
            (run->fetches = graph_endpoints_of(frame, graph, fetches, fetch_count, "outputs")) &&
            (run->targets = graph_nodes_of(frame, graph, targets, target_count, "targets"));
  lock_release(&graph->lock);
  return ok;
}

static Endpoint *find_outputs(Frame *frame, const Graph *graph, const char *const *names, int count) {
  bool ok = status_ok(frame->status) && check_array(names, count, PT_MAX_LIST_LENGTH, "names", frame->status);
  Endpoint *outputs = ok ? frame_array(frame, count, sizeof *outputs) : NULL;
  for (int i = 0; outputs && i < count; i++) {
    if (!graph_find_output(graph, wire_of_text(names[i]), &outputs[i], frame->status)) return NULL;
  }
  return outputs;
}

// A target may be named by one of its outputs.
static GraphNode **find_nodes(Frame *frame, const Graph *graph, const char *const *names, int count) {
  bool ok = status_ok(frame->status) && check_array(names, count, PT_MAX_LIST_LENGTH, "names", frame->status);
  GraphNode **nodes = ok ? frame_array(frame, count, sizeof *nodes) : NULL;
  for (int i = 0; nodes && i < count; i++) {
    Wire name = split_index(wire_of_text(names[i]), &(int){0});
    if ((nodes[i] = graph_find(graph, name))) continue;
    fail(frame->status, TF_NOT_FOUND, "the graph has no node named '%.*s'", WIRE_TEXT(name));
    return NULL;
  }
  return nodes;
}

bool run_from_names(Frame *frame, Session *session, const char *const *feeds, int feed_count,
                    const char *const *fetches, int fetch_count, const char *const *targets, int target_count,
                    GraphRun *run) {
  Graph *graph = session->graph;
  *run = (GraphRun){.feed_count = feed_count, fetch_count, target_count};
  lock_acquire(&graph->lock);
  run->feeds = find_outputs(frame, graph, feeds, feed_count);
  run->fetches = find_outputs(frame, graph, fetches, fetch_count);
  if (target_count != 0) run->targets = find_nodes(frame, graph, targets, target_count);
  lock_release(&graph->lock);
  return status_ok(frame->status);
}

static int endpoint_count(const GraphRun *run) { return run->feed_count + run->fetch_count + run->target_count; }

static Endpoint endpoint_at(const GraphRun *run, int index) {
  if (index < run->feed_count) return run->feeds[index];
  index -= run->feed_count;
  return index < run->fetch_count ? run->fetches[index] : (Endpoint){run->targets[index - run->fetch_count], 0};
}

static bool is_same_run(const KnownRun *known, const GraphRun *run, bool may_freeze) {
  bool same = known->may_freeze == may_freeze && known->feed_count == run->feed_count &&
              known->fetch_count == run->fetch_count && known->target_count == run->target_count;
  for (int i = 0; same && i < endpoint_count(run); i++)
    same = endpoint_key(known->endpoints[i]) == endpoint_key(endpoint_at(run, i));
  return same;
}

// Moves the run to the front. A new one has not been lowered, and takes the place of the one that is longest unused.
static KnownRun *recall(Session *session, const GraphRun *run, bool may_freeze, Status *status) {
  KnownRun **runs = session->runs;
  int at = 0;
  while (at < PT_MAX_SESSION_RUNS - 1 && runs[at] && !is_same_run(runs[at], run, may_freeze)) at++;
  KnownRun *known = runs[at];
  if (!known || !is_same_run(known, run, may_freeze)) {
    if (!(known = scratch_array(1, sizeof *known + endpoint_count(run) * sizeof(Endpoint), status))) return NULL;
    *known = (KnownRun){.may_freeze = may_freeze,
                        0,
                        USES_WORTH_FREEZING,
                        USES_WORTH_FREEZING / 2,
                        run->feed_count,
                        run->fetch_count,
                        run->target_count};
    for (int i = 0; i < endpoint_count(run); i++) known->endpoints[i] = endpoint_at(run, i);
    forget(&runs[at]);
  }
  memmove(runs + 1, runs, at * sizeof *runs);
  return runs[0] = known;
}

static bool needs_lowering(const KnownRun *known, const Graph *graph) {
  const Lowered *lowered = known->lowered;
  if (!lowered || known->edits != graph->edits || !lowered_is_current(lowered)) return true;
  return known->may_freeze && !lowered->is_frozen && !lowered->changes_variables && known->uses >= known->patience;
}

// The graph is locked.
static KnownRun *lowered_run(Session *session, const GraphRun *run, bool may_freeze, Status *status) {
  Graph *graph = session->graph;
  KnownRun *known = check_open(session->context, status) ? recall(session, run, may_freeze, status) : NULL;
  if (known && needs_lowering(known, graph)) {
    bool freezes = may_freeze && known->uses >= USES_WORTH_FREEZING;
    forget_functions(known);
    known->lowered = lower_run(session->context, graph, run, freezes, status);
    if (known->lowered) known->edits = graph->edits, known->uses = 0;
    if (known->lowered && !freezes) known->patience = min_i64(2 * known->patience, INT32_MAX);
  }
  if (!known || !known->lowered) return NULL;
  known->uses++;
  return known;
}

bool session_prepare(Frame *frame, Session *session, const GraphRun *run, bool may_freeze) {
  lock_acquire(&session->graph->lock);
  bool ok = lowered_run(session, run, may_freeze, frame->status);
  lock_release(&session->graph->lock);
  return ok;
}

// The frame owns all three.
typedef struct {
  Tensor **arguments;  // with room for the results after them
  const Lowered *lowered;
  ShapedRun *shaped;  // or NULL
} Invocation;

static bool find_invocation(Frame *frame, Session *session, const GraphRun *run, Tensor *const *feeds,
                            Invocation *call) {
  lock_acquire(&session->graph->lock);
  KnownRun *known = lowered_run(session, run, !frame->recording && !observer, frame->status);
  const Lowered *lowered = known ? frame_own(frame, retain(known->lowered)) : NULL;
  int count = lowered ? lowered->function->argument_count : 0;
  *call = (Invocation){lowered ? frame_array(frame, count + run->fetch_count, sizeof(Tensor *)) : NULL, lowered, NULL};
  for (int i = 0; call->arguments && i < count; i++)
    call->arguments[i] = i < run->feed_count ? feeds[i] : lowered->resources.items[i - run->feed_count];
  if (call->arguments && lowered->is_frozen && run->fetch_count > 0 && !any_is_batched(feeds, run->feed_count))
    call->shaped = retain(shaped_run_for(frame, &known->shaped, session->context, lowered, call->arguments));
  lock_release(&session->graph->lock);
  frame_own(frame, call->shaped);
  return call->arguments && status_ok(frame->status);
}

static bool check_feed(Endpoint feed, const Tensor *value, Status *status) {
  DType expected = endpoint_type(feed);
  return !expected || value->dtype == expected ||
         fail_because(status, PT_CAUSE_DTYPE, "'%.200s:%d' has dtype %s, but is fed %s", feed.node->name, feed.index,
                      dtype_name(expected), dtype_name(value->dtype));
}

// TensorFlow lets any shape be fed, and clients rely on that. So a declared shape serves only to explain a failure.
static void blame_feed(Endpoint feed, const Tensor *value, Status *status) {
  AttrValue declared = node_attr(feed.node, "shape");
  Shape shape;
  if (!attr_value_is(declared, TF_ATTR_SHAPE, false) || strncmp(feed.node->type, "Placeholder", 11) != 0) return;
  if (!parse_shape_proto(attr_value_first(declared).bytes, &shape, &(Status){0}) || shape.rank < 0) return;
  bool fits = shape.rank == value->rank;
  for (int i = 0; fits && i < shape.rank; i++) fits = shape.dims[i] < 0 || shape.dims[i] == value->shape[i];
  Status blame = {0};
  if (!fits)
    invalid(&blame, "'%.200s:0' has shape %s, but is fed %s", feed.node->name, dims_text(shape.rank, shape.dims).text,
            SHAPE_OF(value));
  if (!fits) fail_within(status, blame.message);
}

Tensor **session_run(Frame *frame, Session *session, const GraphRun *run, Tensor *const *feeds,
                     bool *has_fixed_shapes) {
  Status *status = frame->status;
  for (int i = 0; status_ok(status) && i < run->feed_count; i++) check_feed(run->feeds[i], feeds[i], status);
  Invocation call;
  if (!status_ok(status) || !find_invocation(frame, session, run, feeds, &call)) return NULL;
  Function *general = call.lowered->function;
  Tensor **results = call.arguments + general->argument_count;
  bool ok = call.shaped ? shaped_run_apply(frame, call.shaped, call.arguments, results)
                        : function_apply(frame, general, call.arguments, general->argument_count, results);
  if (has_fixed_shapes) *has_fixed_shapes = call.shaped && shaped_run_has_plan(call.shaped);
  if (ok) return results;
  lock_acquire(&session->graph->lock);
  for (int i = 0; status->code == TF_INVALID_ARGUMENT && i < run->feed_count; i++)
    blame_feed(run->feeds[i], feeds[i], status);
  lock_release(&session->graph->lock);
  return NULL;
}

Tensor **read_host_tensors(Frame *frame, TF_Tensor *const *tensors, int count) {
  bool ok = status_ok(frame->status) && check_array(tensors, count, PT_MAX_LIST_LENGTH, "input_values", frame->status);
  Tensor **values = ok ? frame_array(frame, count, sizeof *values) : NULL;
  for (int i = 0; values && i < count; i++) {
    if (!(values[i] = frame_own(frame, host_tensor_value(tensors[i], frame->status)))) return NULL;
  }
  return values;
}

// The caller may write to it, so it shares memory with nothing. Only the frame holds a value that was just made.
static TF_Tensor *host_tensor_of(Frame *frame, Tensor *value) {
  if (!is_readable(value) && !(value = frame_readable(frame, value))) return NULL;
  bool is_own = is_unique(value) && is_unique(value->buffer) && tensor_fills_private_buffer(value);
  if ((is_own || dtype_is_opaque(value->dtype)) && buffer_expose(value->buffer))
    return host_tensor_adopt(retain(value), frame->status);
  Tensor *copy = tensor_copy(value, frame->status);
  if (copy && value->dtype == TF_RESOURCE) copy->buffer->owner = retain(value->buffer->owner);
  if (copy) buffer_expose(copy->buffer);
  return host_tensor_adopt(copy, frame->status);
}

void give_host_tensors(Frame *frame, Tensor *const *values, TF_Tensor **tensors, int count) {
  int given = 0;
  if (status_ok(frame->status)) check_array(tensors, count, PT_MAX_LIST_LENGTH, "output_values", frame->status);
  for (; status_ok(frame->status) && given < count; given++) tensors[given] = host_tensor_of(frame, values[given]);
  for (int i = 0; !status_ok(frame->status) && tensors && i < count; i++) {
    if (i < given) TF_DeleteTensor(tensors[i]);
    tensors[i] = NULL;
  }
}
