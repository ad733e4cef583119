// Runs an op on batched tensors: by its family's rule, through its parts, or else once for each example.
#include "ops/batching/interceptor.h"

#include "ops.h"
#include "ops/batching/examples.h"
#include "ops/batching/families.h"

// It stands in a frame only while one call is checked and recorded.
typedef struct {
  Interceptor interceptor;
  const Frame *caller;
} Batcher;

// The op's outputs for zeros in place of the batched inputs. Their shapes are right, and so are any errors, which then
// speak of one example. An op with a rule computes nothing.
static bool find_example_outputs(Batch *batch) {
  const Call *call = batch->call;
  Frame frame;
  frame_open_within(&frame, batch->frame);
  frame.recording = NULL, frame.interceptor = NULL;
  Call probe = {call->op,           &frame,     call->status, &host_device, .input_count = call->input_count,
                call->output_count, call->attrs};
  probe.in = frame_array(&frame, call->input_count, sizeof *probe.in);
  probe.out = batch->example;
  for (int i = 0; status_ok(call->status) && i < call->input_count; i++) {
    Tensor *x = call->in[i];
    probe.in[i] = is_batched(x) ? zeros_view(&frame, x->dtype, x->rank, x->shape) : x;
  }
  for (int i = 0; i < call->output_count; i++) probe.out[i] = NULL;
  bool computes = call->op->compose || reads_only_layouts(call->op);
  if (status_ok(call->status)) computes ? compute_at_once(&probe) : call->op->rule(&probe);
  for (int i = 0; i < call->output_count; i++) probe.out[i] = frame_own(batch->frame, probe.out[i]);
  frame_close(&frame);
  return status_ok(call->status);
}

static void reset_operands(Batch *batch) {
  const Call *call = batch->call;
  memcpy(batch->attrs, call->attrs, call->op->attr_count * sizeof *call->attrs);
  for (int i = 0; i < call->input_count; i++) {
    batch->in[i] = is_mapped(batch, i) ? examples_of(call->in[i])->stack : call->in[i];
  }
}

static bool suits(const Batch *batch, Family family) {
  const Call *call = batch->call;
  bool suits = family.rule && call->output_count > 0;
  for (int i = 0; suits && i < call->input_count; i++) {
    bool may_vary = family.mapped >> arg_at(call->op->inputs, call->attrs, i, NULL) & 1;
    bool is_setting = !may_vary && dtype_is_integer(call->in[i]->dtype);
    suits = call->in[i]->rank <= MAX_RANK - 2 && (may_vary || !is_mapped(batch, i)) &&
            !(is_setting && is_batched(call->in[i]));
  }
  return suits;
}

static bool run_by_rule(Batch *batch) {
  Family family = family_of(batch->call->op);
  if (!suits(batch, family) || !find_example_outputs(batch)) return false;
  if (batch->example[0]->rank > MAX_RANK - 2 || !family.rule(batch)) return false;
  for (int i = 0; i < batch->call->output_count; i++) {
    const Tensor *example = batch->example[i], *stack = batch->out[i];
    if (stack->rank > 0 && dims_equal(stack->rank - 1, stack->shape + 1, example->rank, example->shape)) continue;
    batch->out[i] = op_Reshape(batch->frame, batch->out[i], stack_shape(batch->frame, batch->size, example));
  }
  return true;
}

static void run_for_no_examples(Batch *batch) {
  const OpDef *op = batch->call->op;
  if (!op->rule && !op->compose) {
    fail(batch->frame->status, TF_UNIMPLEMENTED, "vmap cannot find the shape of the result for an empty batch");
  } else if (find_example_outputs(batch)) {
    for (int i = 0; i < batch->call->output_count; i++) {
      Tensor *example = batch->example[i];
      batch->out[i] = op_Zeros(batch->frame, stack_shape(batch->frame, 0, example), example->dtype);
    }
  }
}

static void run_for_each_example(Batch *batch) {
  const Call *call = batch->call;
  Frame *frame = batch->frame;
  int64_t size = batch->size;
  if (size > PT_MAX_LIST_LENGTH) {
    invalid(frame->status, "vmap runs this op once for each example, of which it takes %d at most", PT_MAX_LIST_LENGTH);
  }
  Tensor **inputs = frame_array(frame, call->input_count, sizeof *inputs);
  Tensor **rows = frame_array(frame, size * call->output_count, sizeof *rows);
  for (int64_t row = 0; status_ok(frame->status) && row < size; row++) {
    Frame turn;
    frame_open_within(&turn, frame);
    Tensor *spec = frame_ints(&turn, (int64_t[]){row, 0, 0}, 3);
    for (int i = 0; i < call->input_count; i++) {
      inputs[i] = is_mapped(batch, i) ? op_BasicIndex(&turn, batch->in[i], spec) : batch->in[i];
    }
    run_on(batch, &turn, inputs, batch->out);
    for (int i = 0; status_ok(frame->status) && i < call->output_count; i++) {
      Tensor *result = rows[i * size + row] = frame_own(frame, retain(batch->out[i])), *first = rows[i * size];
      if (!result || same_shape(result, first)) continue;
      invalid(frame->status, "vmap needs one shape for all examples, but the result has %s for one and %s for another",
              SHAPE_OF(first), SHAPE_OF(result));
    }
    frame_close(&turn);
  }
  for (int i = 0; status_ok(frame->status) && i < call->output_count; i++) {
    batch->out[i] = op_Pack(frame, rows + i * size, size, 0);
  }
}

static void act_as_caller(Frame *frame, const Batcher *batcher) {
  frame->interceptor = batcher->caller->interceptor;
  frame->device = batcher->caller->device;
}

void frame_open_on_stacks(Frame *frame, const Frame *within) {
  const Batcher *batcher = (const Batcher *)within->interceptor;
  frame_open_within(frame, within);
  act_as_caller(frame, batcher);
  frame->recording = batcher->caller->recording;
}

static bool compute(Call *call) {
  const OpDef *op = call->op;
  Frame *frame = call->frame;
  const Batcher *batcher = (const Batcher *)frame->interceptor;
  act_as_caller(frame, batcher);
  frame->recording = op->constant ? NULL : batcher->caller->recording;
  if (op->compose && !op->gradient && !op->constant) return op->compose(call);

  Batch batch = {call, frame, .in = frame_array(frame, call->input_count, sizeof(Tensor *))};
  batch.example = frame_array(frame, call->output_count, sizeof(Tensor *));
  if (!(batch.out = frame_array(frame, call->output_count, sizeof(Tensor *)))) return false;
  if (reads_only_layouts(op)) return find_example_outputs(&batch) && call_return(call, 0, batch.example[0]);

  batch.level = innermost_level(call->in, call->input_count, &batch.size);
  reset_operands(&batch);
  if (!run_by_rule(&batch) && status_ok(call->status)) {
    reset_operands(&batch);
    batch.size > 0 ? run_for_each_example(&batch) : run_for_no_examples(&batch);
  }
  for (int i = 0; status_ok(call->status) && i < call->output_count; i++) {
    call->out[i] = batched_new(batch.out[i], batch.level, call->status);
  }
  return status_ok(call->status);
}

// For the parts of a composition.
static bool hand_back(const Frame *frame, Request *request) {
  Frame plain;
  frame_open_within(&plain, frame);
  act_as_caller(&plain, (const Batcher *)frame->interceptor);
  return dispatch(&plain, request);
}

static bool intercept(const Frame *frame, Request *request) {
  if (frame->interceptor && frame->interceptor->dispatch == hand_back) return hand_back(frame, request);
  const OpDef *op = request->op;
  if (request->in_place || (op->stateful && !op->runs_functions && op != &op_table[OP_ResourceGather])) {
    return fail(frame->status, TF_UNIMPLEMENTED, "%s has side effects, so it cannot take a tensor that vmap maps over",
                op->name);
  }
  Batcher batcher = {{hand_back, compute}, frame};
  Frame batched;
  frame_open_within(&batched, frame);
  batched.interceptor = &batcher.interceptor;
  return dispatch_intercepted(&batched, request, false);
}

const Interceptor batching = {intercept, compute};
