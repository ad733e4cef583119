#include "function/recording/tracer.h"

#include "base/handle.h"
#include "base/os/thread.h"
#include "function/call.h"
#include "function/constants.h"
#include "function/recording/trace.h"
#include "runtime/history/node.h"
#include "runtime/history/recorder.h"
#include "runtime/memory/tensor_handles.h"

static void hide_gradients(void) { trace->function->hides_gradients = true; }

const Observer tracing = {
    .interceptor = &tracing_interceptor,
    .copied = trace_copied,
    .elements_read = trace_elements_read,
    .stop = trace_stop,
    .hides_gradients = hide_gradients,
    .handle_made = trace_handle_made,
    .handle_used = trace_handle_used,
    .is_parameter = trace_is_parameter,
    .alias_made = trace_alias_made,
    .tensor_read = trace_tensor_read,
    .variable_read = trace_variable_read,
    .sparse_read = trace_sparse_read,
    .reference_made = trace_reference_made,
    .write = trace_write,
    .followed_write = trace_followed_write,
    .owns_gradient = trace_owns_gradient,
    .accumulate = trace_accumulate,
    .set_gradient = trace_set_gradient,
    .lend_gradient = trace_lend_gradient,
    .differentiates = trace_differentiates,
};

bool thread_is_recording(void) { return trace != NULL; }

static void drop_trace(void) {
  Trace *ended = trace;
  trace = ended->outer;
  observer = ended->outer_observer;
  dry_run_state = trace && trace->is_dry ? (is_tracing() ? DRY_RUN : STOPPED_DRY_RUN) : NO_DRY_RUN;
  FOR_EACH(place, &ended->places) release(place->header);
  FOR_EACH(value, &ended->values) release(value->dry_layout);
  traits_free(ended->traits.items, ended->traits.count);
  release(ended->function);
  ARRAY_FREE(&ended->values);
  ARRAY_FREE(&ended->places);
  ARRAY_FREE(&ended->made);
  undo_log_free(&ended->undo_log);
  IdMap *maps[] = {&ended->by_handle, &ended->by_header, &ended->by_variable,
                   &ended->by_leaf,   &ended->constants, &ended->replaced_gradients};
  for (int i = 0; i < COUNT_OF(maps); i++) id_map_free(maps[i]);
  scratch_free(ended);
}

static void drop_all_traces(void *unused) {
  while (trace) drop_trace();
}

static bool begin_trace(TFE_TensorHandle *const *arguments, int count, bool records, bool is_dry, bool undoes_writes,
                        Status *status) {
  static ThreadExitHook ending = {.run = drop_all_traces};
  if (!thread_at_exit(&ending, &ending)) return fail_no_memory(status, sizeof ending);
  Trace *begun = scratch_array(1, sizeof *begun, status);
  if (!begun) return false;
  *begun = (Trace){.function = function_new(status),
                   .marks = new_marks(),
                   .is_dry = is_dry,
                   .outer = trace,
                   .outer_observer = observer};
  begun->options.undo_writes = undoes_writes;
  trace = begun;
  observer = NULL;
  if (begun->function) {
    begun->function->records = records;
    begun->function->hides_gradients = !records && !is_dry;
    begun->varying = function_add_local(begun->function, false, status);
    TracedValue *varying = ARRAY_APPEND(&begun->values, 1, status);
    if (varying) *varying = (TracedValue){.made_by = -1, .varies = true};
  }
  for (int i = 0; status_ok(status) && i < count; i++) {
    Tensor *tensor = handle_tensor(arguments[i], status);
    if (tensor && is_tracing()) trace_add_parameter(arguments[i], tensor, false);
    release(tensor);
  }
  status_ok(status) ? trace_resume() : drop_trace();
  return status_ok(status);
}

void stop_if_scheduled(const Frame *frame) {
  if (!frame->interceptor || frame->interceptor == &tracing_interceptor) return;
  trace_stop("it runs under an executor, a cancellation manager or a context's limits");
}

bool begin_dry_run(TFE_TensorHandle *const *arguments, int count, Status *status) {
  return dry_run_goes_on(status) && begin_trace(arguments, count, false, true, false, status);
}

void abandon_dry_run(void) { drop_trace(); }

bool begin_recording(const Frame *frame, TFE_TensorHandle *const *arguments, int count,
                     const PT_RecordingOptions *options) {
  if (trace) trace_stop("it records another function");
  if (!dry_run_goes_on(frame->status) ||
      !begin_trace(arguments, count, frame->recording, false, options && options->undo_writes, frame->status))
    return false;
  stop_if_scheduled(frame);
  if (frame->recording && frame->recording->tape_count > 0) trace_stop("it runs under a gradient tape");
  if (options) trace->options = *options;
  return true;
}

// Whether a backward pass from the value would find its whole graph.
static bool has_live_history(const Tensor *value, Status *status) {
  IdMap seen = {0};
  List nodes;
  list_init(&nodes);
  bool is_live = list_push(&nodes, graph_node(value->node), status);
  while (is_live && nodes.count > 0) {
    Node *node = nodes.items[--nodes.count];
    Step *step = node_step(node, false);
    is_live = step || node->is_leaf;
    for (int i = 0; step && is_live && i < step->input_count; i++) {
      if (!step->in[i]->tracked || id_map_find(&seen, step->in[i]->id)) continue;
      is_live =
          id_map_insert(&seen, step->in[i]->id, status) && list_push(&nodes, graph_node(step->in[i]->node), status);
    }
    release(step);
  }
  list_clear(&nodes);
  id_map_free(&seen);
  return is_live;
}

static ResultHistory history_of(const Tensor *value) {
  if (uses_tape_gradient(value)) return USES_TAPE_GRADIENT;
  if (!value->tracked) return NO_HISTORY;
  if (value->node->is_leaf) trace_stop("it returns a new tensor that accumulates gradients");
  if (has_live_history(value, &trace->status)) trace->function->returns_followed = true;
  return CONSUMED_HISTORY;
}

// A result is a place if it shares its storage with a parameter or with another result.
static bool shares_storage(int place, const IdMap *results_by_root) {
  const TracedPlace *traced = &trace->places.items[place];
  return traced->root != place || traced->is_outer || trace_find(results_by_root, traced->root + 1) > 1;
}

static void add_result(Tensor *tensor, const IdMap *results_by_root) {
  int place = trace_place_of(tensor);
  if (tensor->form == TENSOR_SPARSE && place < 0) place = mark_number(&trace->marks, tensor);
  if (place < 0 && tensor->form != TENSOR_VALUE) return trace_stop("it returns a variable or a sparse tensor");
  Result result = {.read_only = tensor->read_only};
  if (!trace_is_parameter(tensor) && tensor->form != TENSOR_SPARSE) result.history = history_of(tensor);
  if (place >= 0 && shares_storage(place, results_by_root)) {
    result.local = trace_place_local(place);
  } else {
    Tensor *value = tensor_value(tensor, &trace->status);
    result.local = value ? trace_local_of(value) : 0;
    release(value);
  }
  function_add_result(trace->function, result, &trace->status);
}

// Each is a value. A loop's next turn would see the writes to a tensor that it carries, but the op would not.
static void add_dry_results(TFE_TensorHandle *const *results, int count, int carried) {
  if (!is_tracing()) return;  // a parameter may then lack its traits
  bool writes = false;
  FOR_EACH(parameter, &trace->function->parameters) {
    writes |=
        parameter->is_written || trace->traits.items[parameter - trace->function->parameters.items].flags & IS_RESOURCE;
    if (parameter->is_written && !parameter->capture) trace_stop("it writes to an argument");
  }
  for (int i = 0; is_tracing() && i < count; i++) {
    Tensor *tensor = handle_tensor(results[i], &trace->status);
    int place = tensor && i < carried ? trace_place_of(tensor) : -1;
    int parameter = place >= 0 ? trace->places.items[trace->places.items[place].root].parameter : -1;
    if (parameter >= trace->function->argument_count && (writes || tensor->form == TENSOR_VARIABLE)) {
      trace_stop("it carries a tensor that it may write to");
    }
    Tensor *value = tensor ? tensor_value(tensor, &trace->status) : NULL;
    if (value && dtype_is_opaque(value->dtype)) trace_stop("it returns a resource");
    if (value && is_tracing()) {
      Result result = {.local = trace_local_of(value), .layout = dense_layout(value, &trace->status)};
      function_add_result(trace->function, result, &trace->status);
    }
    release(value);
    release(tensor);
  }
}

static void add_results(TFE_TensorHandle *const *results, int count) {
  IdMap by_root = {0};
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; is_tracing() && i < count; i++) {
      Tensor *tensor = handle_tensor(results[i], &trace->status);
      int place = tensor && is_tracing() && pass == 0 ? trace_place_of(tensor) : -1;
      int root = place >= 0 ? trace->places.items[place].root + 1 : 0;
      if (root) trace_remember(&by_root, root, max_i64(trace_find(&by_root, root), 0) + 1);
      if (tensor && is_tracing() && pass == 1) add_result(tensor, &by_root);
      release(tensor);
    }
  }
  id_map_free(&by_root);
}

static void check_nothing_is_kept(TFE_TensorHandle *const *results, int count) {
  for (int i = 0; is_tracing() && i < count; i++) trace_remember(&trace->by_handle, (uintptr_t)results[i], -1);
  FOR_EACH(handle, &trace->made) {
    if (handle_is_live(*handle) && trace_find(&trace->by_handle, (uintptr_t)*handle) >= 0) {
      return trace_stop("it keeps a tensor that it makes, and does not return it");
    }
  }
}

// Keeps the traits that turned out to matter.
static void check_parameters(void) {
  Function *function = trace->function;
  IdMap ids = {0};
  FOR_EACH(place, &trace->places) {
    if (place->parameter < 0 || !is_tracing()) continue;
    Traits now;
    if (!find_traits(place->handle, HAS_HOOKS, &now, &trace->status))
      trace_stop("it closes a tensor that it did not make");
    bool has_hooks = (now.flags | trace->traits.items[place->parameter].flags) & HAS_HOOKS;
    if (has_hooks && function->differentiates) trace_stop("a tensor that it did not make has a gradient hook");
    uint64_t id = now.layout && !(now.flags & IS_RESOURCE) && function->differentiates ? now.layout->id : 0;
    if (trace_find(&ids, id) >= 0) trace_stop("it takes gradients, and reaches one value through two handles");
    if (id) trace_remember(&ids, id, true);
    release(now.layout);
  }
  id_map_free(&ids);
  for (int i = 0; i < trace->traits.count; i++)
    trace->traits.items[i].flags &= ~OPTIONAL_TRAITS | wanted_traits(function, i);
}

static void own_captures(Function *function, Status *status) {
  function->owns_captures = true;
  FOR_EACH(parameter, &function->parameters) {
    if (parameter->capture) parameter->capture = status_ok(status) ? handle_share(parameter->capture, status) : NULL;
  }
}

Function *end_dry_run(TFE_TensorHandle *const *results, int count, int carried, Status *status) {
  if (dry_run_state == NO_DRY_RUN) {
    fail(status, TF_FAILED_PRECONDITION, "this thread is not in a dry run");
    return NULL;
  }
  trace->options = (PT_RecordingOptions){.borrow_captures = true, .refuse_kept_tensors = true};
  add_dry_results(results, count, carried);
  return end_recording(results, count, status);
}

Function *end_recording(TFE_TensorHandle *const *results, int count, Status *status) {
  if (!trace || trace->depth > 0 || (is_tracing() && observer != &tracing)) {
    fail(status, TF_FAILED_PRECONDITION,
         trace ? "a recording cannot end within an op" : "this thread is not recording");
    return NULL;
  }
  trace->options.on_stop = NULL;
  if (status_ok(status) && !trace->is_dry) add_results(results, count);
  observer = NULL;
  if (trace->options.refuse_kept_tensors) check_nothing_is_kept(results, count);
  if (is_tracing()) function_finish(trace->function);
  check_parameters();
  if (status_ok(status)) status_copy(status, &trace->status);
  undo_log_restore(&trace->undo_log, status);
  Function *function = status_ok(status) ? retain(trace->function) : NULL;
  if (function) {
    function->traits = trace->traits.items ? trace->traits.items : scratch_array(0, sizeof(Traits), status);
    trace->traits.items = NULL;
  }
  bool borrows = trace->options.borrow_captures;
  drop_trace();
  if (function && !borrows) own_captures(function, status);
  if (status_ok(status)) return function;
  release(function);
  return NULL;
}
