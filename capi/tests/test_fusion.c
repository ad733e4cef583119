// Seeded random programs must give the same bits fused as they give op by op.
#include <math.h>
#include <string.h>

#include "base/isa.h"
#include "base/threads/parallel.h"
#include "check.h"
#include "cpu/fusion/fusion.h"
#include "ops.h"
#include "random.h"
#include "runtime/dispatch/dispatch.h"

enum { MAX_STEPS = 40, MAX_INPUTS = 4, MAX_BLOCKS = MAX_STEPS * (MAX_INPUTS + 1), GUARD_BYTES = 64 };

#define PICK(...) ((const int64_t[]){__VA_ARGS__})[below(COUNT_OF(((const int64_t[]){__VA_ARGS__})))]

// The eager run of a program, and its steps.
static struct {
  Frame frame;
  Shape shape;
  DType dtype;
  int odd_one_in;  // how rare zeros, infinities and NaN are
  FusionStep steps[MAX_STEPS];
  FusionOperand operands[MAX_STEPS][MAX_INPUTS];
  char plans[MAX_STEPS][CALL_PLAN_BYTES];
  Tensor *blocks[MAX_BLOCKS];
  bool is_known[MAX_BLOCKS];
  int step_count, block_count;
} program;

static struct {
  int64_t steps, fused_steps, unwritten_blocks;
} seen;

static Status status;

static Tensor *add_block(Tensor *x, bool is_known) {
  CHECK(x && program.block_count < MAX_BLOCKS);
  program.is_known[program.block_count] = is_known;
  return program.blocks[program.block_count++] = x;
}

static FusionOperand operand_of(Tensor *x) {
  int block = program.block_count - 1;
  while (program.blocks[block]->buffer != x->buffer) block--;
  return (FusionOperand){x, block, x->data - program.blocks[block]->data, program.is_known[block]};
}

static double random_number(void) {
  static const double odd[] = {0, -0.0, INFINITY, -INFINITY, NAN, 1e-40, 1e30};
  return below(program.odd_one_in) ? (below(6001) - 3000) / 1000.0 : odd[below(COUNT_OF(odd))];
}

static Tensor *random_tensor(DType dtype, int rank, const int64_t *shape) {
  Tensor *x = frame_own(&program.frame, tensor_new(&host_device, dtype, rank, shape, &status));
  DType part = dtype_real(dtype);
  // Long sums would nearly always meet an odd number.
  for (char *at = x->data; at < x->data + tensor_bytes(x); at += dtype_size(part)) {
    if (dtype_is_float(part)) store_double(part, at, x->size < 5000 ? random_number() : (below(6001) - 3000) / 1e3);
    if (!dtype_is_float(part)) store_int(part, at, part == TF_BOOL ? below(2) : below(200) - 100);
  }
  return add_block(x, rank == 0 && below(4));
}

static Tensor *view(Tensor *x, int64_t offset, int rank, const int64_t *shape, const int64_t *strides) {
  return frame_view(&program.frame, x, offset, rank, shape, strides);
}

// Part of one axis of `x`, forwards or backwards.
static Tensor *sliced(Tensor *x, int axis, int64_t length) {
  int64_t shape[MAX_RANK], strides[MAX_RANK], step = 2 * length <= x->shape[axis] && below(2) ? 2 : 1;
  memcpy(shape, x->shape, x->rank * sizeof *shape);
  memcpy(strides, x->strides, x->rank * sizeof *strides);
  int64_t first = below(shape[axis] - (length - 1) * step);
  if (!below(6)) first += (length - 1) * step, step = -step;
  shape[axis] = length;
  strides[axis] *= step;
  return view(x, first * x->strides[axis], x->rank, shape, strides);
}

// A new input that broadcasts to the shape: dense, a number, constant along some axes, or a slice.
static Tensor *new_input(DType dtype, int rank, const int64_t *shape) {
  int kind = below(4);
  if (kind == 0 || rank == 0) return random_tensor(dtype, 0, NULL);
  int64_t dims[MAX_RANK];
  for (int i = 0; i < rank; i++) dims[i] = kind == 1 && below(2) ? 1 : shape[i];
  int axis = below(rank);
  if (kind == 2) dims[axis] = below(4) ? dims[axis] + 2 : 2 * dims[axis];
  Tensor *x = random_tensor(dtype, rank, dims);
  return kind == 2 ? sliced(x, axis, shape[axis]) : x;
}

static Tensor *some_view(Tensor *x) {
  if (x->rank == 0 || below(5)) return x;
  int axis = below(x->rank);
  int64_t shape[] = {x->shape[0], x->size / x->shape[0]};
  switch (below(4)) {
    case 0: return view(x, 0, 1, &x->size, NULL);
    case 1: return view(x, 0, 2, shape, NULL);
    case 2: return view(x, 0, 2, (int64_t[]){shape[1], shape[0]}, (int64_t[]){1, shape[1]});
    default: return sliced(x, axis, 1 + below(x->shape[axis]));
  }
}

static Tensor *recent_result(void) {
  if (program.step_count == 0 || !below(12))
    return random_tensor(program.dtype, program.shape.rank, program.shape.dims);
  int back = below(3) ? 0 : below(program.step_count);
  return some_view((Tensor *)program.steps[program.step_count - 1 - back].out.tensor);
}

// An earlier value, if one broadcasts with `x`, or else a new one.
static Tensor *partner(const Tensor *x, DType dtype) {
  for (int tries = below(3) ? 8 : 0; tries > 0; tries--) {
    Tensor *y = some_view(program.blocks[below(program.block_count)]);
    if (y->dtype == dtype && (tensor_broadcasts_to(y, x) || tensor_broadcasts_to(x, y))) return y;
  }
  return new_input(dtype, x->rank, x->shape);
}

static bool pass_on(const Frame *frame, Request *request) { return dispatch_intercepted(frame, request, false); }

static bool compute_and_keep_plan(Call *call) {
  call->frame->interceptor = NULL;
  if (!call->op->rule(call)) return false;
  memcpy(program.plans[program.step_count], call->plan, CALL_PLAN_BYTES);
  return run_planned_kernel(call);
}

static Attr attrs[OP_MAX_ATTRS];

static void set_attr(const OpDef *op, const char *name, Attr value) {
  int index = op_find_attr(op, name);
  value.is_set = true;
  if (index != NO_ATTR) attrs[index] = value;
}

// Calls that the op refuses are left out of the program.
static void add_step(const OpDef *op, Tensor **in, int count) {
  Tensor *out;
  Frame intercepted;
  frame_open_within(&intercepted, &program.frame);
  intercepted.interceptor = &(const Interceptor){pass_on, compute_and_keep_plan};
  bool ok = dispatch(&intercepted, &(Request){op, attrs, in, count, &out, 1, false});
  memset(attrs, 0, sizeof attrs);
  status_reset(&status);
  if (!ok || frame_own(&program.frame, out) == NULL || out->buffer == in[0]->buffer) return;
  int index = program.step_count++;
  for (int i = 0; i < count; i++) program.operands[index][i] = operand_of(in[i]);
  program.steps[index] = (FusionStep){
      op,       program.plans[index], program.operands[index], count, operand_of(add_block(out, false)), !below(60),
      !below(8)};
}

static void add_map(Tensor *x) {
  const OpDef *op = &op_table[PICK(OP_AddV2, OP_Sub, OP_Mul, OP_AddV2, OP_Sub, OP_Mul, OP_RealDiv, OP_Square, OP_Tanh,
                                   OP_Maximum, OP_Minimum, OP_Relu)];
  // The sign of a NaN is not promised.
  for (bool is_any = !below(3); is_any;) {
    op = &op_table[below(OP_COUNT)];
    is_any = (op->kernel != elementwise_kernel && op->kernel != equality_kernel && op->kernel != power_kernel) ||
             op == &op_table[OP_SignBit] || op == &op_table[OP_CopySign];
  }
  Tensor *in[MAX_INPUTS];
  for (int i = 0, place = below(op->input_count); i < op->input_count; i++) {
    DType dtype = op->inputs[i].type_attr == NO_ATTR ? op->inputs[i].dtype : x->dtype;
    in[i] = i == place && dtype == x->dtype ? x : partner(x, dtype);
  }
  add_step(op, in, op->input_count);
}

static DType random_dtype(void) {
  return PICK(TF_FLOAT, TF_FLOAT, TF_FLOAT, TF_FLOAT, TF_DOUBLE, TF_DOUBLE, TF_HALF, TF_BFLOAT16, TF_INT8, TF_UINT16,
              TF_INT32, TF_INT64, TF_BOOL, TF_COMPLEX64, TF_COMPLEX128);
}

static void add_reduction(Tensor *x) {
  const OpDef *op = &op_table[PICK(OP_ReduceSum, OP_ReduceSum, OP_ReduceMean, OP_ReduceMean, OP_ReduceMax, OP_ReduceMin,
                                   OP_ReduceProd, OP_ReduceArgMax, OP_ReduceArgMin, OP_ReduceAny)];
  int64_t axes[MAX_RANK];
  int count = 0, kind = below(4);
  for (int axis = 0; axis < x->rank; axis++) {
    if (kind == 0 ? below(2) : kind == 1 || axis == x->rank - 1) axes[count++] = axis;
  }
  set_attr(op, "axes", (Attr){.ints = axes, .count = count});
  set_attr(op, "keep_dims", (Attr){.i = below(4) > 0});
  set_attr(op, "out_type", (Attr){.i = below(4) ? x->dtype : dtype_is_inexact(x->dtype) ? TF_FLOAT : TF_INT64});
  add_step(op, &x, 1);
}

static void add_join(Tensor *x) {
  if (x->size > 20000) return;
  if (x->rank == 0 || (x->rank < 3 && below(2))) {
    set_attr(&op_table[OP_Pack], "axis", (Attr){.i = below(x->rank + 1)});
    return add_step(&op_table[OP_Pack], (Tensor *[]){x, partner(x, x->dtype)}, 2);
  }
  int axis = below(x->rank);
  Tensor *in[] = {sliced(x, axis, 1 + below(x->shape[axis])), x, add_block(frame_int(&program.frame, axis), true)};
  add_step(&op_table[OP_ConcatV2], in, 3);
}

static void add_random_step(void) {
  Tensor *x = recent_result();
  int kind = below(20);
  if (kind == 0) {
    set_attr(&op_table[OP_Cast], "DstT", (Attr){.i = x->dtype == program.dtype ? random_dtype() : program.dtype});
    add_step(&op_table[OP_Cast], &x, 1);
  } else if (kind == 1 && x->dtype != TF_BOOL) {
    double exponent = dtype_is_inexact(x->dtype) ? (below(13) - 4) / 2.0 : below(6);
    add_step(&op_table[OP_Pow], (Tensor *[]){x, add_block(frame_scalar_like(&program.frame, x, exponent), below(4))},
             2);
  } else if (kind == 6) {
    Tensor *y = partner(x, x->dtype);
    set_attr(&op_table[OP_Cast], "DstT", (Attr){.i = y->dtype});
    add_step(&op_table[OP_Cast], &y, 1);
  } else if (kind == 7) {
    add_step(&op_table[OP_Mul], (Tensor *[]){partner(x, x->dtype), random_tensor(x->dtype, 0, NULL)}, 2);
    Tensor *product = program.blocks[program.block_count - 1];
    add_step(&op_table[PICK(OP_AddV2, OP_Sub)], below(2) ? (Tensor *[]){x, product} : (Tensor *[]){product, x}, 2);
  } else if (kind == 2) {
    add_join(x);
  } else if (kind <= 5) {
    add_reduction(x);
  } else {
    add_map(x);
  }
}

static void expect_same_bits(const FusionStep *step, const char *fused) {
  const Tensor *eager = step->out.tensor;
  DType part = dtype_real(eager->dtype);
  for (size_t at = 0; at < tensor_bytes(eager); at += dtype_size(part)) {
    if (memcmp(eager->data + at, fused + at, dtype_size(part)) == 0) continue;
    double expected = load_double(part, eager->data + at), found = load_double(part, fused + at);
    if (isnan(expected) && isnan(found)) continue;
    fprintf(stderr, "%s of %s %s: %a, not %a, at byte %zu\n", step->op->name, dtype_name(eager->dtype),
            SHAPE_OF(step->in[0].tensor), found, expected, at);
    CHECK(false);
  }
  for (int i = 0; i < GUARD_BYTES; i++) CHECK(fused[tensor_bytes(eager) + i] == '?');
}

// A block has an address only once it is written, so a step that runs too early crashes.
static void run_group(const int *order, const FusionGroup *group, char **addresses) {
  const int *members = order + group->first;
  if (group->rows == 0) {
    const FusionStep *step = &program.steps[*members];
    for (int i = 0; i < step->input_count; i++) CHECK(addresses[step->in[i].block]);
    addresses[step->out.block] = step->out.tensor->data;
    return;
  }
  for (int i = 0; i < group->count; i++) {
    const FusionStep *step = &program.steps[members[i]];
    size_t bytes = tensor_bytes(step->out.tensor) + GUARD_BYTES;
    if (step->is_kept) addresses[step->out.block] = memset(frame_array(&program.frame, bytes, 1), '?', bytes);
    seen.unwritten_blocks += !step->is_kept;
  }
  Fusion *fusion = fusion_new(program.steps, order, group, &status);
  CHECK(fusion && fusion_run(fusion, addresses, &(bool){false}, &status));
  fusion_free(fusion);
  for (int i = 0; i < group->count; i++) {
    const FusionStep *step = &program.steps[members[i]];
    if (step->is_kept) expect_same_bits(step, addresses[step->out.block]);
  }
  seen.fused_steps += group->count;
}

// Returns the number of groups.
static int run_fused(void) {
  char *addresses[MAX_BLOCKS];
  for (int i = 0; i < program.block_count; i++) addresses[i] = program.blocks[i]->data;
  for (int i = 0; i < program.step_count; i++) addresses[program.steps[i].out.block] = NULL;
  if (program.step_count > 0) program.steps[program.step_count - 1].is_kept = true;
  int order[MAX_STEPS];
  FusionGroup groups[MAX_STEPS];
  int group_count = fusion_group(program.steps, program.step_count, program.block_count, order, groups, &status);
  CHECK(group_count >= 0);
  for (int i = 0; i < program.step_count; i++) CHECK(!program.steps[order[i]].is_barrier || order[i] == i);
  for (int i = 0; i < group_count; i++) run_group(order, &groups[i], addresses);
  seen.steps += program.step_count;
  frame_close(&program.frame);
  return group_count;
}

static void start_program(void) {
  program.step_count = program.block_count = 0;
  program.odd_one_in = PICK(2, 4000, 4000);
  frame_open(&program.frame, NULL, &host_device, NULL, &status);
}

static void test_random_program(int64_t most_elements) {
  start_program();
  program.dtype = random_dtype();
  program.shape.rank = below(5);
  for (int axis = program.shape.rank - 1; axis >= 0; axis--) {
    int64_t length = below(3) ? PICK(1, 2, 3, 8, 17, 64, 100, 256, 300, 1024, 1100, 5000) : 1 + below(most_elements);
    most_elements /= program.shape.dims[axis] = min_i64(length, most_elements);
  }
  for (int tries = 1 + below(below(2) ? 8 : MAX_STEPS / 2); tries > 0; tries--) add_random_step();
  run_fused();
}

// The reducer reads rows of megabytes in an order of their own.
static void test_long_reduction(int op_index, DType dtype, int64_t rows, int64_t columns) {
  start_program();
  Tensor *x = random_tensor(dtype, 2, (int64_t[]){rows, columns});
  add_step(&op_table[OP_Mul], (Tensor *[]){x, random_tensor(dtype, 0, NULL)}, 2);
  set_attr(&op_table[op_index], "axes", (Attr){.ints = &(int64_t){1}, .count = 1});
  set_attr(&op_table[op_index], "out_type", (Attr){.i = dtype});
  add_step(&op_table[op_index], (Tensor **)&program.steps[0].out.tensor, 1);
  program.steps[0].is_barrier = program.steps[1].is_barrier = program.steps[0].is_kept = false;
  CHECK(program.step_count == 2 && run_fused() == 1);
}

// Chains spell these ops out for themselves, with the running result on either side.
static void test_odd_operands(const OpDef *op, DType dtype, bool is_swapped, int64_t other_size) {
  start_program();
  program.odd_one_in = 1;
  add_step(&op_table[OP_Neg], (Tensor *[]){random_tensor(dtype, 1, &(int64_t){700})}, 1);
  Tensor *x = program.blocks[program.block_count - 1], *y = random_tensor(dtype, 1, &other_size);
  add_step(op, is_swapped && op->input_count == 2 ? (Tensor *[]){y, x} : (Tensor *[]){x, y}, op->input_count);
  program.steps[1].is_barrier = program.steps[0].is_barrier = false;
  CHECK(program.step_count == 2 && run_fused() == 1);
}

// These prefetch, and write past the caches wherever a row of the result is aligned.
static void test_large_program(int64_t rows, int64_t columns) {
  start_program();
  Tensor *x = random_tensor(TF_DOUBLE, 2, (int64_t[]){rows, columns + 1});
  add_step(&op_table[OP_Mul],
           (Tensor *[]){view(x, 0, 2, (int64_t[]){rows, columns}, x->strides), random_tensor(TF_DOUBLE, 0, NULL)}, 2);
  Tensor *product = program.blocks[program.block_count - 1];
  add_step(&op_table[OP_Sub], (Tensor *[]){product, view(x, 1, 2, product->shape, x->strides)}, 2);
  program.steps[0].is_barrier = program.steps[1].is_barrier = false;
  program.steps[0].is_kept = true;
  CHECK(program.step_count == 2 && run_fused() == 1);
}

int main(void) {
  for (int isa = cpu_isa; isa >= 0; isa--) {
    cpu_isa = isa;
    for (int64_t round = 0; round < with_effort(1500); round++) {
      random_state = round * 3 + isa;
      parallel_set_threads(round % 4 ? 1 : 3);
      test_random_program(round % 64 ? PICK(8, 100, 2000, 20000) : 200000);
    }
    for (int round = 0; round < 2000; round++) {
      int op = PICK(OP_AddV2, OP_Sub, OP_Mul, OP_RealDiv, OP_Maximum, OP_Minimum, OP_SquaredDifference, OP_Abs,
                    OP_Square, OP_Relu, OP_Relu6);
      test_odd_operands(&op_table[op], PICK(TF_FLOAT, TF_DOUBLE), below(2), PICK(1, 1, 700));
    }
    test_large_program(1100, 1001);
    test_long_reduction(OP_ReduceSum, TF_FLOAT, 1, 524288 + 65536 + 4096 + 5);
    test_long_reduction(OP_ReduceMean, TF_DOUBLE, 2, 262144 + 4096 + 777);
    test_long_reduction(OP_ReduceSum, TF_COMPLEX64, 1, 262144 + 8192);
    test_long_reduction(OP_ReduceArgMax, TF_DOUBLE, 1, 300000);
  }
  CHECK(seen.fused_steps > seen.steps * 3 / 4 && seen.unwritten_blocks > seen.steps / 2);
}
