#include "tensorflow/lowering/lowering.h"

#include "tensorflow/lowering/scope.h"

static void begin_lowering(Lowering *lowering, Frame *frame, const FunctionLibrary *library) {
  *lowering = (Lowering){.translate = translate_node,
                         .guards.draft = &lowering->draft,
                         .library = library,
                         .lacking.status = frame->status};
  draft_begin(&lowering->draft, frame);
}

static void end_lowering(Lowering *lowering) {
  draft_end(&lowering->draft);
  ARRAY_FREE(&lowering->guards.all);
  id_map_free(&lowering->guards.known);
  text_free(&lowering->lacking);
}

// The whole draft, settled.
static Stretch finish_draft(Lowering *lowering, const int *results, int count) {
  const Text *lacking = &lowering->lacking;
  if (lacking->size && draft_ok(&lowering->draft))
    fail(lacking->status, TF_NOT_FOUND, "the run needs ops that pytensor lacks:%.*s", (int)lacking->size - 1,
         lacking->data);
  Stretch whole = {0, lowering->draft.steps.count, results, count};
  stretch_settle(&lowering->draft, &whole);
  return whole;
}

static int *add_arguments(Draft *draft, const Endpoint *endpoints, int count, Values *arguments) {
  for (int i = 0; i < count; i++) draft_push(draft, arguments, draft_value(draft, endpoint_type(endpoints[i])));
  return arguments->items;
}

static void require_alive(Scope *scope, Endpoint fetch, int guard) {
  Frame *frame = frame_of(scope);
  Text text = {.status = frame->status};
  text_format(&text, "%.150s:%d has no value, since its branch is not taken", fetch.node->name, fetch.index);
  if (guard == DEAD && scope_ok(scope)) invalid(frame->status, "%.*s", (int)text.size, text.data);
  Tensor *reason = scope_ok(scope) ? frame_zeros(frame, TF_STRING, 0, NULL) : NULL;
  if (!reason) return text_free(&text);
  text_finish(&text, (TF_TString *)reason->data);
  int inputs[] = {condition_of(scope, guard), draft_constant(draft_of(scope), reason)};
  draft_op(draft_of(scope), &(DraftOp){&op_table[OP_Assert], NULL, inputs, 2, NULL, 0, NO_VALUE}, NULL);
}

static void fill_lowered(Lowering *lowering, Graph *graph, const GraphRun *run, Lowered *lowered) {
  Draft *draft = &lowering->draft;
  Scope scope = {lowering, graph, NULL, ALWAYS, .nodes = NULL};
  Values arguments = {0};
  Flow *fetched = frame_array(draft->frame, run->fetch_count, sizeof *fetched);
  int *results = draft_array(draft, run->fetch_count);
  lower_graph(&scope, run, add_arguments(draft, run->feeds, run->feed_count, &arguments), fetched);
  for (int i = 0; draft_ok(draft) && i < run->fetch_count; i++) {
    results[i] = fetched[i].value;
    if (fetched[i].guard != ALWAYS) require_alive(&scope, run->fetches[i], fetched[i].guard);
  }
  Stretch whole = finish_draft(lowering, results, run->fetch_count);
  stretch_add_arguments(draft, &whole, &arguments);
  for (int i = run->feed_count; draft_ok(draft) && i < arguments.count; i++) {
    Tensor *resource = draft_at(draft, arguments.items[i])->constant;
    if (!resource) invalid(draft->frame->status, "a tensor is used outside the loop that makes it");
    Tensor **added = resource ? ARRAY_APPEND(&lowered->resources, 1, draft->frame->status) : NULL;
    if (added) *added = retain(resource);
  }
  lowered->function = retain(stretch_function(draft, &whole, &arguments));
  ARRAY_FREE(&arguments);
}

static void destroy_lowered(Object *object) {
  Lowered *lowered = (Lowered *)object;
  release(lowered->function);
  FOR_EACH(resource, &lowered->resources) release(*resource);
  FOR_EACH(frozen, &lowered->frozen) release(frozen->variable), release(frozen->value);
  ARRAY_FREE(&lowered->resources);
  ARRAY_FREE(&lowered->frozen);
}

Lowered *lower_run(Context *context, Graph *graph, const GraphRun *run, bool freezes, Status *status) {
  Lowered *lowered = object_new_zeroed(sizeof *lowered, destroy_lowered, status);
  if (!lowered) return NULL;
  // The ops that are worked out now are no part of what the caller may be recording.
  const Observer *watching = observer;
  observer = NULL;
  Frame frame;
  frame_open(&frame, context, NULL, NULL, status);
  Lowering lowering;
  begin_lowering(&lowering, &frame, &graph->library);
  lowering.frozen_in = freezes ? lowered : NULL;
  if (status_ok(status)) fill_lowered(&lowering, graph, run, lowered);
  bool froze_too_soon = lowering.changes_variables && lowered->frozen.count > 0;
  lowered->changes_variables = lowering.changes_variables;
  lowered->is_frozen = freezes && !lowering.changes_variables;
  end_lowering(&lowering);
  frame_close(&frame);
  observer = watching;
  if (status_ok(status) && !froze_too_soon) return lowered;
  release(lowered);
  return status_ok(status) ? lower_run(context, graph, run, false, status) : NULL;
}

bool lowered_is_current(const Lowered *lowered) {
  FOR_EACH(frozen, &lowered->frozen) {
    if (!variable_has_value(frozen->variable, frozen->value)) return false;
  }
  return true;
}

Function *lower_function(Frame *frame, const FunctionLibrary *library, Wire name, CallAttrs attrs, Ints *dtypes) {
  Lowering lowering;
  begin_lowering(&lowering, frame, library);
  Draft *draft = &lowering.draft;
  FunctionBody body;
  const FunctionDef *definition = open_function(&lowering, name, attrs, &body);
  Values arguments = {0};
  int count = body.results.count, *results = draft_array(draft, count);
  int64_t *types = frame_array(frame, count, sizeof *types);
  add_arguments(draft, body.arguments.items, body.arguments.count, &arguments);
  if (draft_ok(draft)) inline_body(&lowering, &body, definition->name, arguments.items, ALWAYS, results);
  Stretch whole = finish_draft(&lowering, results, count);
  Function *function = stretch_function(draft, &whole, &arguments);
  for (int i = 0; function && i < count; i++) types[i] = endpoint_type(body.results.items[i]);
  *dtypes = (Ints){types, count};
  ARRAY_FREE(&arguments);
  function_body_free(&body);
  end_lowering(&lowering);
  return function;
}
