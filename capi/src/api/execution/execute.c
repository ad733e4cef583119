// Modes, and one-call execution.
#include "api/execution/conversion.h"
#include "api/execution/element_write.h"
#include "api/execution/memory_order.h"
#include "api/execution/op_builder.h"
#include "api/execution/operands.h"
#include "api/tensors/results.h"
#include "base/lease.h"
#include "base/memory.h"
#include "ops.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/memory/write.h"
#include "runtime/scheduling/mode.h"

PT_Mode *PT_NewMode(TFE_Context *context, const char *device, PT_Tape *const *tapes, int num_tapes, bool record,
                    TF_Status *status) {
  API_BEGIN(status);
  if (!check_array(tapes, num_tapes, PT_MAX_TAPES, "tapes", status)) return NULL;
  Mode *mode = mode_new(NULL, NULL, NULL, status);
  bool ok = mode && (mode->context = handle_acquire(HANDLE_CONTEXT, context, status)) &&
            context_find_device(mode->context, device, &mode->device, status);
  for (int i = 0; ok && i < num_tapes; i++) {
    ok = (mode->recording.tapes[mode->recording.tape_count++] = handle_acquire(HANDLE_TAPE, tapes[i], status));
  }
  if (!ok) {
    release(mode);
    return NULL;
  }
  mode->records = mode->recording.for_backward = record;
  return handle_new(HANDLE_MODE, mode, status);
}

PT_Mode *PT_NewScheduledMode(const PT_Mode *handle, TFE_Executor *executor, TFE_CancellationManager *manager,
                             TF_Status *status) {
  API_BEGIN(status);
  Mode *base = handle_acquire(HANDLE_MODE, handle, status);
  Mode *mode = base ? mode_new(base->context, base->device, base->records ? &base->recording : NULL, status) : NULL;
  release(base);
  if (mode && executor) mode->scheduler.executor = handle_acquire(HANDLE_EXECUTOR, executor, status);
  if (mode && manager) mode->scheduler.cancellation = handle_acquire(HANDLE_CANCELLATION, manager, status);
  if (status_ok(status)) return handle_new(HANDLE_MODE, mode, status);
  release(mode);
  return NULL;
}

void PT_DeleteMode(PT_Mode *mode) { delete_leased_handle(HANDLE_MODE, mode); }

void PT_SetThreadMode(const PT_Mode *handle, TF_Status *status) {
  status_reset(status);
  Mode *mode = handle ? handle_acquire(HANDLE_MODE, handle, status) : NULL;
  if (mode || !handle) set_thread_mode(mode, status);
  release(mode);
}

typedef struct {
  Object object;
  const OpDef *def;
  bool as_view, in_place, converts;
  bool may_write_element;
  Attr *attrs;
} PreparedOp;

static void destroy_prepared(Object *object) {
  PreparedOp *prepared = (PreparedOp *)object;
  if (prepared->attrs) attrs_drop(prepared->def, prepared->attrs);
  scratch_free(prepared->attrs);
}

static PreparedOp *prepare(const OpBuilder *builder, bool as_view, Status *status) {
  PreparedOp *prepared = object_new_zeroed(sizeof *prepared, destroy_prepared, status);
  void *memory = prepared ? scratch_array(1, attrs_bytes(builder->def, builder->attrs), status) : NULL;
  if (!memory) {
    release(prepared);
    return NULL;
  }
  prepared->def = builder->def;
  prepared->as_view = as_view;
  prepared->converts = names_input_dtype(builder->def, builder->attrs);
  prepared->attrs = attrs_copy(builder->def, builder->attrs, memory);
  return prepared;
}

PT_PreparedOp *PT_PrepareOp(const TFE_Op *op, bool as_view, TF_Status *status) {
  API_BEGIN(status);
  OpBuilder *builder = builder_open(op, status);
  PreparedOp *prepared = builder && builder_check(builder, status) ? prepare(builder, as_view, status) : NULL;
  builder_close(builder);
  return handle_new(HANDLE_PREPARED_OP, prepared, status);
}

static bool check_writes(const OpDef *op, Status *status) {
  return op_can_write(op) || invalid(status, "%s cannot run in place", op->name);
}

PT_PreparedOp *PT_PrepareUpdate(const TFE_Op *op, TF_Status *status) {
  API_BEGIN(status);
  OpBuilder *builder = builder_open(op, status);
  bool ok = builder && builder_check(builder, status) && check_writes(builder->def, status);
  PreparedOp *prepared = ok ? prepare(builder, false, status) : NULL;
  if (prepared) {
    prepared->in_place = true;
    prepared->may_write_element = prepared->def == &op_table[OP_BasicIndexUpdate] && !prepared->converts;
  }
  builder_close(builder);
  return handle_new(HANDLE_PREPARED_OP, prepared, status);
}

void PT_DeletePreparedOp(PT_PreparedOp *op) { delete_leased_handle(HANDLE_PREPARED_OP, op); }

static bool update(Frame *frame, const PreparedOp *prepared, Attr *attrs, const int64_t *words, List *inputs) {
  if (inputs->count == 0 || is_literal(words[0])) {
    return invalid(frame->status, "%s: the first operand must be the tensor to write to", prepared->def->name);
  }
  Write write = {prepared->def, attrs, (Tensor **)inputs->items, inputs->count};
  if (UNLIKELY(prepared->converts) && !convert_write(frame, &write)) return false;
  release(inputs->items[0]);
  inputs->items[0] = NULL;
  return write_to_handle(frame, (TFE_TensorHandle *)words[0], &write);
}

static void compute_results(Frame *frame, Request *request, Tensor *viewed, bool converts) {
  TFE_TensorHandle **results = (TFE_TensorHandle **)request->outputs;
  Shape order;
  frame->obeys_policy = true;
  Delivery delivery = {request->op->shares, viewed, viewed ? request->inputs[0]->buffer : NULL};
  bool reorders = find_memory_order(request, &order);
  if (UNLIKELY(converts) && !convert_operands(frame, request)) return;
  if (UNLIKELY(reorders)) {
    Tensor *result = run_in_memory_order(frame, request, &order);
    Tensor *snapshot = result ? tensor_snapshot(result, frame->status) : NULL;
    if (snapshot) results[0] = tensor_handle_new(snapshot, frame->status);
    request->output_count = 1;
  } else if (dispatch(frame, request)) {
    deliver_all(results, request->output_count, &delivery, frame->status);
  }
}

// Gives the number of results.
static int execute(Frame *frame, const PreparedOp *prepared, const int64_t *words, int word_count,
                   TFE_TensorHandle **results, int capacity) {
  if (UNLIKELY(prepared->may_write_element) && write_element(frame, words, word_count)) return 0;
  const OpDef *def = prepared->def;
  Attr attrs[OP_MAX_ATTRS];
  for (int i = 0; i < def->attr_count; i++) attrs[i] = prepared->attrs[i];
  List inputs;
  list_init(&inputs);
  Tensor *viewed = NULL;
  int count = 0;
  if (!read_operands(frame, def, attrs, words, word_count, &inputs, prepared->as_view ? &viewed : NULL)) {
    fail_within(frame->status, def->name);
  } else if (UNLIKELY(prepared->in_place)) {
    update(frame, prepared, attrs, words, &inputs);
  } else {
    Request request = {def, attrs, (Tensor **)inputs.items, inputs.count, (Tensor **)results, capacity, false};
    compute_results(frame, &request, viewed, prepared->converts);
    count = request.output_count;
  }
  list_release(&inputs);
  return count;
}

void PT_Execute(const PT_Mode *mode, const PT_PreparedOp *op, const int64_t *operands, int num_words,
                TFE_TensorHandle **results, int *num_results, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  if (frame_open_in_mode(&frame, mode, status) && check_array(operands, num_words, INT32_MAX, "operands", status)) {
    Object *lease;
    const PreparedOp *prepared = lease_handle(HANDLE_PREPARED_OP, op, &lease, status);
    int capacity = results && num_results ? *num_results : 0;
    int count = frame_own(&frame, lease) ? execute(&frame, prepared, operands, num_words, results, capacity) : 0;
    if (status_ok(status) && num_results) *num_results = count;
  }
  frame_close(&frame);
}

void PT_Assign(const PT_Mode *mode, TFE_TensorHandle *target, TFE_TensorHandle *value, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Write write = WRITE_OF(Overwrite, frame_open_in_mode(&frame, mode, status) ? handle_value(value, status) : NULL);
  if (write.inputs[1]) write_to_handle(&frame, target, &write);
  release(write.inputs[1]);
  frame_close(&frame);
}
