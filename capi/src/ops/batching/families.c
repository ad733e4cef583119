// A rule is given only calls that are valid for one example, with inputs of rank MAX_RANK - 2 at most.
#include "ops/batching/families.h"

#include "ops.h"
#include "ops/batching/examples.h"

bool is_mapped(const Batch *batch, int input) { return batch_level(batch->call->in[input]) == batch->level; }

bool run_on(Batch *batch, Frame *frame, Tensor **inputs, Tensor **outputs) {
  const Call *call = batch->call;
  Attr attrs[OP_MAX_ATTRS];
  for (int i = 0; i < call->op->attr_count; i++) {
    const AttrDef *def = &call->op->attrs[i];
    // Axes and shapes that a rule has rewritten are int64, whatever they were.
    attrs[i] = def->inferred && def->type == TF_ATTR_TYPE && !def->is_list ? (Attr){0} : batch->attrs[i];
  }
  return frame_run(frame, call->op, inputs, call->input_count, attrs, outputs, call->output_count);
}

static bool run(Batch *batch) { return run_on(batch, batch->frame, batch->in, batch->out); }

static int rank_of(const Batch *batch, int input) { return batch->call->in[input]->rank; }

static int highest_rank(const Batch *batch, int begin, int end) {
  int rank = 0;
  for (int i = begin; i < end; i++) rank = max_i64(rank, rank_of(batch, i));
  return rank;
}

static Attr *attr_named(Batch *batch, const char *name) { return &batch->attrs[op_find_attr(batch->call->op, name)]; }

static int argument_of(const Call *call, int input) { return arg_at(call->op->inputs, call->attrs, input, NULL); }

// Gives the examples of a stack this rank, as broadcasting would.
static Tensor *with_example_rank(Frame *frame, Tensor *stack, int rank) {
  if (!stack || stack->rank > rank) return stack;
  int64_t dims[MAX_RANK] = {stack->shape[0]};
  for (int i = 1, missing = rank + 1 - stack->rank; i <= rank; i++) {
    dims[i] = i <= missing ? 1 : stack->shape[i - missing];
  }
  return reshaped(frame, stack, rank + 1, dims);
}

static void align(Batch *batch, int input, int rank) {
  if (is_mapped(batch, input)) batch->in[input] = with_example_rank(batch->frame, batch->in[input], rank);
}

// Makes a stack of the input, even if it is the same for each example.
static void stack_up(Batch *batch, int input, int rank) {
  Tensor *given = batch->call->in[input];
  if (!is_mapped(batch, input)) batch->in[input] = leave_batch(batch->frame, given, batch->level, batch->size);
  batch->in[input] = with_example_rank(batch->frame, batch->in[input], rank);
}

// Every argument that may be batched.
static void stack_up_data(Batch *batch) {
  uint32_t mapped = family_of(batch->call->op).mapped;
  for (int i = 0; i < batch->call->input_count; i++) {
    if (mapped >> argument_of(batch->call, i) & 1) stack_up(batch, i, 0);
  }
}

static bool elementwise(Batch *batch) {
  for (int i = 0; i < batch->call->input_count; i++) {
    if (!tensor_broadcasts_to(batch->call->in[i], batch->example[0])) return false;
    align(batch, i, batch->example[0]->rank);
  }
  return run(batch);
}

// Ops on matrices or vectors, whose other axes broadcast.
static bool leading_broadcast(Batch *batch) {
  int count = batch->call->input_count, rank = highest_rank(batch, 0, count);
  for (int i = 0; i < count; i++) stack_up(batch, i, rank);
  return run(batch);
}

// Ops that work on the last axes, and take any number before them.
static bool trailing(Batch *batch) {
  stack_up_data(batch);
  return run(batch);
}

static void join_first_axis(Batch *batch, int input) {
  const Tensor *example = batch->call->in[input];
  Shape joined;
  shape_set(&joined, example->rank, example->shape);
  joined.dims[0] *= batch->size;
  batch->in[input] = reshaped(batch->frame, batch->in[input], joined.rank, joined.dims);
}

// Ops whose first axis is a batch already, which this one joins.
static bool joins_first_axis(Batch *batch) {
  stack_up_data(batch);
  for (int i = 0; status_ok(batch->frame->status) && i < batch->call->input_count; i++) {
    if (batch->in[i] != batch->call->in[i]) join_first_axis(batch, i);
  }
  return run(batch);
}

// Ops with axes. One that counts from the end stays as it is.

static void shift_axes(int64_t *axes, int count) {
  for (int i = 0; i < count; i++) axes[i] += axes[i] >= 0;
}

static bool shift_axes_in(Batch *batch, int input) {
  Shape axes;
  if (!read_ints(batch->call, input, &axes)) return false;
  shift_axes(axes.dims, axes.rank);
  Tensor *given = batch->in[input], *shifted = frame_ints(batch->frame, axes.dims, axes.rank);
  shifted = shifted && given->rank == 0 ? frame_int(batch->frame, axes.dims[0]) : shifted;
  batch->in[input] = given->dtype == TF_INT32 ? op_Cast(batch->frame, shifted, TF_INT32, false) : shifted;
  return true;
}

static bool axes_first(Batch *batch) { return rank_of(batch, 1) > 0 && shift_axes_in(batch, 0) && trailing(batch); }

static bool axes_last(Batch *batch) {
  return rank_of(batch, 0) > 0 && shift_axes_in(batch, batch->call->input_count - 1) && trailing(batch);
}

static bool axis_attribute(Batch *batch) {
  shift_axes(&attr_named(batch, "axis")->i, 1);
  return trailing(batch);
}

static bool reduction(Batch *batch) {
  Attr *given = attr_named(batch, "axes"), *all = attr_named(batch, "all_axes");
  int64_t axes[MAX_RANK];
  int count = all->i ? rank_of(batch, 0) : given->count;
  if (count > MAX_RANK) return false;
  for (int i = 0; i < count; i++) axes[i] = all->i ? i : given->ints[i];
  shift_axes(axes, count);
  *given = (Attr){.ints = axes, .count = count, .is_set = true};
  all->i = false;
  return run(batch);
}

static bool position_reduction(Batch *batch) {
  if (!attr_named(batch, "all_axes")->i) return reduction(batch);
  batch->in[0] = reshaped(batch->frame, batch->in[0], 2, (int64_t[]){batch->size, batch->call->in[0]->size});
  *attr_named(batch, "axes") = (Attr){.ints = (int64_t[]){1}, .count = 1, .is_set = true};
  attr_named(batch, "all_axes")->i = false;
  return run(batch);
}

// Views.

static bool keeps_order(Batch *batch) { return (batch->out[0] = op_Identity(batch->frame, batch->in[0])); }

static bool permute(Batch *batch, const Shape *order) {
  int64_t axes[MAX_RANK] = {0};
  for (int i = 0; i < order->rank; i++) axes[i + 1] = 1 + order->dims[i] + (order->dims[i] < 0 ? order->rank : 0);
  return (batch->out[0] = op_Transpose(batch->frame, batch->in[0], frame_ints(batch->frame, axes, order->rank + 1)));
}

static bool transpose(Batch *batch) {
  Shape order;
  return read_ints(batch->call, 1, &order) && permute(batch, &order);
}

static bool reverse_axes(Batch *batch) {
  if (ATTR(batch->call, last_two).i) return run(batch);
  Shape order = {.rank = rank_of(batch, 0)};
  for (int i = 0; i < order.rank; i++) order.dims[i] = order.rank - 1 - i;
  return permute(batch, &order);
}

static bool broadcast_to(Batch *batch) {
  align(batch, 0, batch->example[0]->rank);
  batch->in[1] = stack_shape(batch->frame, batch->size, batch->example[0]);
  return run(batch);
}

// Indexing.

static Tensor *after_whole_axis(Frame *frame, Tensor *spec) {
  return op_ConcatV2(frame, (Tensor *[]){frame_ints(frame, (int64_t[]){0, INT64_MAX, 1}, 3), spec}, 2,
                     frame_int(frame, 0));
}

// BasicIndex, and the ops that also take a value for each of their specs.
static bool basic_index(Batch *batch) {
  Frame *frame = batch->frame;
  int value_count = (batch->call->input_count - 1) / 2, spec_count = max_i64(value_count, 1);
  stack_up(batch, 0, 0);
  for (int i = 1; i <= spec_count; i++) batch->in[i] = after_whole_axis(frame, batch->in[i]);
  for (int i = 1; i <= value_count; i++) {
    const Tensor *part = op_BasicIndex(frame, batch->in[0], batch->in[i]);
    if (!part || rank_of(batch, spec_count + i) >= part->rank) return false;
    align(batch, spec_count + i, part->rank - 1);
  }
  return run(batch);
}

// IndexGather and IndexScatter.
static bool index_arrays(Batch *batch) {
  const Call *call = batch->call;
  int count = ATTR(call, N).i, rank = highest_rank(batch, 1, 1 + count);
  bool scatters = call->input_count > 1 + count, along = ATTR(call, along).i, indices_vary = false;
  Attr *axis = attr_named(batch, "axis"), *batch_dims = attr_named(batch, "batch_dims");
  for (int i = 1; i <= count; i++) indices_vary |= is_mapped(batch, i);
  if (axis->i < 0) axis->i += rank_of(batch, 0);

  bool in_step = along || batch_dims->i > 0;
  if (!in_step && !scatters && !is_mapped(batch, 0) && axis->i == 0) {
    for (int i = 1; i <= count; i++) align(batch, i, rank);
    return run(batch);
  }
  if (scatters) {
    int selected_rank = along ? rank : rank_of(batch, 0) - count + rank - batch_dims->i;
    if (rank_of(batch, 1 + count) > selected_rank || selected_rank >= MAX_RANK) return false;
    align(batch, 1 + count, selected_rank);
  }
  stack_up(batch, 0, 0);
  axis->i++;
  if (in_step || indices_vary) {
    for (int i = 1; i <= count; i++) stack_up(batch, i, rank);
    batch_dims->i += !along;
  }
  return run(batch);
}

// Products.

// `x @ y` in `dtype`, which is that of both factors, or else float32.
static Tensor *product_as(Frame *frame, Tensor *x, Tensor *y, DType dtype) {
  return x && y && (x->dtype != dtype || y->dtype != dtype) ? op_MixedProduct(frame, x, y)
                                                            : op_MatrixProduct(frame, x, y);
}

// A vector becomes a row, or a column.
static Tensor *as_matrix(Batch *batch, int input, bool transposed) {
  Tensor *x = batch->in[input];
  if (rank_of(batch, input) == 1) return op_ExpandDims(batch->frame, x, frame_int(batch->frame, input == 0 ? -2 : -1));
  return transposed ? op_ReverseAxes(batch->frame, x, true) : x;
}

// Of the first two inputs, with an axis of one element for each that is a vector.
static Tensor *product(Batch *batch, bool transposes_x, bool transposes_y) {
  Frame *frame = batch->frame;
  Tensor *x = as_matrix(batch, 0, transposes_x), *y = as_matrix(batch, 1, transposes_y);
  int rank = max_i64(highest_rank(batch, 0, 2), 2);
  if (is_mapped(batch, 0)) x = with_example_rank(frame, x, rank);
  if (is_mapped(batch, 1)) y = with_example_rank(frame, y, rank);
  if (!x || !y) return NULL;
  DType dtype = batch->example[0]->dtype;
  if (x->shape[x->rank - 1] == 1 && x->dtype == dtype && y->dtype == dtype) return op_Mul(frame, x, y);
  // One matrix times many columns is one product, if they are rows instead.
  if (x->rank == 2 && y->shape[y->rank - 1] == 1) {
    return product_as(frame, op_ReverseAxes(frame, y, true), op_ReverseAxes(frame, x, true), dtype);
  }
  return product_as(frame, x, y, dtype);
}

static bool matrix_product(Batch *batch) {
  const Call *call = batch->call;
  bool adjoint_x = ATTR(call, adj_x).i, adjoint_y = ATTR(call, adj_y).i;
  if (adjoint_x) batch->in[0] = op_Conj(batch->frame, batch->in[0]);
  if (adjoint_y) batch->in[1] = op_Conj(batch->frame, batch->in[1]);
  batch->out[0] = product(batch, adjoint_x || ATTR(call, transpose_a).i, adjoint_y || ATTR(call, transpose_b).i);
  return batch->out[0];
}

static bool linear(Batch *batch) {
  if (!is_mapped(batch, 1) && !is_mapped(batch, 2)) return run(batch);
  Frame *frame = batch->frame;
  bool transposes = ATTR(batch->call, transpose_weight).i;
  Tensor *example = batch->example[0], *y;
  if (is_mapped(batch, 0) || is_mapped(batch, 1)) {
    y = op_Reshape(frame, product(batch, false, transposes), stack_shape(frame, batch->size, example));
  } else {
    y = product_as(frame, batch->in[0], as_matrix(batch, 1, transposes), example->dtype);
  }
  align(batch, 2, example->rank);
  return (batch->out[0] = op_AddV2(frame, y, batch->in[2]));
}

// The gradients of layers whose weights the examples share.

static bool convolve_input_grad(Batch *batch) {
  Shape sizes;
  if (!read_ints(batch->call, 0, &sizes)) return false;
  sizes.dims[0] *= batch->size;
  join_first_axis(batch, 2);
  batch->in[0] = frame_ints(batch->frame, sizes.dims, sizes.rank);
  return run(batch);
}

// Each row is a sample with one group and one pixel, whose own gradients GroupNormGrad gives.
static bool layer_norm_grad(Batch *batch) {
  Frame *frame = batch->frame;
  const Tensor *example = batch->call->in[0];
  int64_t columns = example->shape[example->rank - 1];
  int64_t shape[] = {batch->size, dims_product(example->shape, 0, example->rank - 1), 1, 1, columns};
  stack_up_data(batch);
  Tensor *x = reshaped(frame, batch->in[0], 5, shape), *grad = reshaped(frame, batch->in[2], 5, shape);
  Tensor *scale = reshaped(frame, batch->in[1], 2, shape + 3);
  if (!op_GroupNormGrad(frame, x, scale, grad, ATTR(batch->call, epsilon).f, false, batch->out)) return false;
  for (int i = 1; i <= 2; i++) batch->out[i] = op_Sum(frame, batch->out[i], frame_int(frame, 1), false);
  return status_ok(frame->status);
}

enum { FIRST = 1, SECOND = 2, THIRD = 4, ALL = 0xFFFF };

Family family_of(const OpDef *op) {
  if (op->rule == broadcast_rule || op->rule == equality_rule || op->rule == cast_rule) {
    return (Family){elementwise, ALL};
  }
  switch (op->is_users ? OP_COUNT : op - op_table) {
    case OP_Identity:
    case OP_Snapshot:
    case OP_DeviceCopy:
    case OP_StopGradient:
    case OP_RealView:
    case OP_ImagView:
    case OP_IsNonzero:
    case OP_IsIn:
    case OP_CheckFinite:
    case OP_CheckRange:
    case OP_Bitcast:
    case OP_Softmax:
    case OP_LogSoftmax:
    case OP_LayerNorm:
    case OP_GroupNorm:
    case OP_Band:
    case OP_Diagonal:
    case OP_RealToSpectrum:
    case OP_SpectrumToReal:
    case OP_MatrixInverse:
    case OP_MatrixDeterminant:
    case OP_LogMatrixDeterminant:
    case OP_Cholesky:
    case OP_Qr:
    case OP_QrTriangle:
    case OP_Svd:
    case OP_SelfAdjointEigV2:
    case OP_Eig: return (Family){trailing, FIRST};
    case OP_SampleLogGammaGrad:
    case OP_SoftmaxGrad:
    case OP_LogSoftmaxGrad:
    case OP_SparseSoftmaxCrossEntropyWithLogits: return (Family){trailing, ALL};
    case OP_LayerNormGrad: return (Family){layer_norm_grad, FIRST | THIRD};
    case OP_GroupNormGrad: return (Family){trailing, FIRST | THIRD};

    case OP_SoftmaxCrossEntropyWithLogits:
    case OP_CrossProduct:
    case OP_RepeatedSquare:
    case OP_MatrixSolve:
    case OP_MatrixTriangularSolve:
    case OP_Attention:
    case OP_MixedAttention:
    case OP_AttentionWeights:
    case OP_AttentionGrad: return (Family){leading_broadcast, ALL};

    case OP_Convolve:
    case OP_ConvolveWithBias:
    case OP_PoolMax:
    case OP_PoolMean: return (Family){joins_first_axis, FIRST};
    case OP_ConvolveInputGrad: return (Family){convolve_input_grad, THIRD};
    case OP_PoolMaxGrad: return (Family){joins_first_axis, ALL};

    case OP_Split: return (Family){axes_first, SECOND};
    case OP_Sum:
    case OP_Prod:
    case OP_Mean:
    case OP_Max:
    case OP_Min:
    case OP_All:
    case OP_Any:
    case OP_ArgMax:
    case OP_ArgMin:
    case OP_VectorLength:
    case OP_Cumsum:
    case OP_Cumprod:
    case OP_ReverseV2:
    case OP_SplitV:
    case OP_ConcatV2: return (Family){axes_last, FIRST};
    case OP_LinearRecurrence: return (Family){axes_last, FIRST | SECOND};
    case OP_Pack:
    case OP_Unpack:
    case OP_Sort:
    case OP_ArgSort:
    case OP_PartialSort:
    case OP_FourierTransform: return (Family){axis_attribute, FIRST};

    case OP_ReduceSum:
    case OP_ReduceScaledSum:
    case OP_ReduceNanSum:
    case OP_ReduceNanMean:
    case OP_ReduceNanMax:
    case OP_ReduceNanMin:
    case OP_ReduceProd:
    case OP_ReduceMean:
    case OP_ReduceMeanSquare:
    case OP_ReduceVariance:
    case OP_ReduceMax:
    case OP_ReduceMin:
    case OP_ReduceAll:
    case OP_ReduceAny: return (Family){reduction, FIRST};
    case OP_ReduceArgMax:
    case OP_ReduceArgMin: return (Family){position_reduction, FIRST};

    case OP_Reshape:
    case OP_ReshapeView:
    case OP_ReshapeCopy:
    case OP_ExpandDims:
    case OP_Squeeze: return (Family){keeps_order, FIRST};
    case OP_Transpose: return (Family){transpose, FIRST};
    case OP_ReverseAxes: return (Family){reverse_axes, FIRST};
    case OP_BroadcastTo: return (Family){broadcast_to, FIRST};

    case OP_BasicIndex:
    case OP_BasicIndexUpdate:
    case OP_BasicIndexAdd: return (Family){basic_index, FIRST | THIRD};
    case OP_IndexGather:
    case OP_IndexScatter: return (Family){index_arrays, ALL};

    case OP_MatMul:
    case OP_BatchMatMulV2:
    case OP_MixedProduct:
    case OP_MatrixProduct: return (Family){matrix_product, ALL};
    case OP_MixedLinear:
    case OP_Linear: return (Family){linear, ALL};
    default: return (Family){0};
  }
}

bool reads_only_layouts(const OpDef *op) {
  static const int ops[] = {OP_Shape, OP_Size, OP_Rank, OP_ZerosLike, OP_OnesLike};
  for (int i = 0; i < COUNT_OF(ops); i++) {
    if (op == &op_table[ops[i]]) return true;
  }
  return false;
}
