// Shapes come from a node's attributes, and from dry runs of its op. Where an input has unknown dimensions, two runs
// with different sizes in their place show which dimensions of the outputs depend on them. That holds only for ops that
// neither clamp nor round a size, which are listed here.
#include "tensorflow/building/static_shapes.h"

#include "runtime/scheduling/context.h"
#include "tensorflow/building/dry_run.h"
#include "tensorflow/graph/node_attrs.h"

// Older producers wrote a scalar's shape on a placeholder of any shape.
enum { FIRST_PRODUCER_OF_SCALAR_PLACEHOLDERS = 22 };

static const int64_t trial_sizes[] = {6, 12};
static const StaticShape unknown_shape = {.rank = -1};

static const char exact_ops[] =
    " AddN All Any ArgMax ArgMin BatchMatMul BatchMatMulV2 BatchMatMulV3 BiasAdd Cast ConcatV2 Cumsum Einsum ExpandDims"
    " FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 GatherV2 Identity IdentityN LogSoftmax MatMul Max Mean Min "
    "OneHot"
    " OnesLike Pack Pad PadV2 Prod Reshape SelectV2 Shape Softmax Split StopGradient Sum Tile Transpose ZerosLike ";
// These are exact in the first dimension of their first input.
static const char batch_ops[] =
    " AvgPool AvgPool3D Conv2D Conv3D DepthwiseConv2dNative MaxPool MaxPool3D ResizeBilinear ResizeNearestNeighbor ";
// Their outputs have the shape of their first input.
static const char passing_ops[] =
    " Assign AssignAdd AssignSub Enter Exit LoopCond NextIteration RefEnter RefExit RefSwitch Switch ";
// Their output has the shape of their attribute.
static const char declaring_ops[] = " Placeholder PlaceholderV2 PlaceholderWithDefault VariableV2 ";

static bool is_among(const char *type, const char *list) {
  size_t length = strlen(type);
  for (const char *found = list; (found = strstr(found + 1, type));) {
    if (found[-1] == ' ' && found[length] == ' ') return true;
  }
  return false;
}

// False, leaving `shape` as it was, if the two contradict each other.
static bool merge(Shape *shape, StaticShape other) {
  if (other.rank < 0) return true;
  if (shape->rank < 0) shape_set(shape, other.rank, other.dims);
  if (shape->rank != other.rank) return false;
  for (int i = 0; i < other.rank; i++) {
    if (shape->dims[i] >= 0 && other.dims[i] >= 0 && shape->dims[i] != other.dims[i]) return false;
  }
  for (int i = 0; i < other.rank; i++) shape->dims[i] = max_i64(max_i64(shape->dims[i], other.dims[i]), -1);
  return true;
}

void static_shape(const StaticTensor *tensor, Shape *shape) {
  shape->rank = -1;
  merge(shape, tensor->inferred);
  merge(shape, tensor->declared);
}

static bool keep_shape(Graph *graph, const Shape *shape, StaticShape *kept, Status *status) {
  int64_t *dims = region_array(&graph->memory, max_i64(shape->rank, 0), sizeof *dims, status);
  if (!dims) return false;
  for (int i = 0; i < shape->rank; i++) dims[i] = shape->dims[i];
  *kept = (StaticShape){shape->rank, dims};
  return true;
}

bool declare_shape(Graph *graph, StaticTensor *tensor, StaticShape declared, Status *status) {
  Shape shape;
  static_shape(tensor, &shape);
  if (!merge(&shape, declared)) {
    return invalid(status, "shape %s contradicts %s, which is known", dims_text(declared.rank, declared.dims).text,
                   dims_text(shape.rank, shape.dims).text);
  }
  shape.rank = -1;
  merge(&shape, tensor->declared);
  merge(&shape, declared);
  return keep_shape(graph, &shape, &tensor->declared, status);
}

static bool is_inferred(const Graph *graph, const GraphNode *node) {
  return node->inferred_at == graph->edits + 1 && node->static_count == node->output_count;
}

// Nothing is known of an input that comes later in the graph, as in a loop.
static const StaticTensor *input_of(const Graph *graph, const GraphNode *node, int index) {
  static const StaticTensor nothing = {.declared.rank = -1, .inferred.rank = -1};
  if (index >= node->input_count) return &nothing;
  Endpoint input = node->inputs[index];
  return input.node->id < node->id && is_inferred(graph, input.node) ? &input.node->statics[input.index] : &nothing;
}

static void read_shape(Wire message, Shape *shape) {
  Status status;
  status_reset(&status);
  if (!parse_shape_proto(message, shape, &status)) shape->rank = -1;
}

static void read_shape_attr(const GraphNode *node, Shape *shape) {
  AttrValue value = node_attr(node, "shape");
  if (attr_value_is(value, TF_ATTR_SHAPE, false)) read_shape(attr_value_first(value).bytes, shape);
}

static bool is_constant(const GraphNode *node) {
  return strcmp(node->type, "Const") == 0 && attr_value_is(node_attr(node, "value"), TF_ATTR_TENSOR, false);
}

// The shape of each output, for the ops that have no rule for it.
static void shape_by_kind(const Graph *graph, const GraphNode *node, Shape *shape) {
  shape->rank = -1;
  if (is_constant(node)) {
    read_shape(wire_bytes(attr_value_first(node_attr(node, "value")).bytes, TENSOR_SHAPE), shape);
  } else if (is_among(node->type, declaring_ops)) {
    read_shape_attr(node, shape);
    if (shape->rank == 0 && strcmp(node->type, "Placeholder") == 0 &&
        graph->producer < FIRST_PRODUCER_OF_SCALAR_PLACEHOLDERS)
      shape->rank = -1;
  } else if (is_among(node->type, passing_ops)) {
    AttrValue validates = node_attr(node, "validate_shape");
    if (!validates.is_set || attr_value_first(validates).i) static_shape(input_of(graph, node, 0), shape);
  } else if (strcmp(node->type, "ReadVariableOp") == 0 && strcmp(node->inputs[0].node->type, "VarHandleOp") == 0) {
    read_shape_attr(node->inputs[0].node, shape);
  } else if (strcmp(node->type, "VarHandleOp") == 0) {
    shape->rank = 0;
  }
}

static bool may_try_sizes(const GraphNode *node, int input, int axis) {
  if (node->op->rule == op_find("AddV2")->rule || node->op->rule == op_find("Neg")->rule) return true;
  if (strcmp(node->type, "Squeeze") == 0) return node_attr(node, "squeeze_dims").count > 0;
  return is_among(node->type, exact_ops) || (input == 0 && axis == 0 && is_among(node->type, batch_ops));
}

// The outputs of a dry run with `size` for each unknown dimension, or NULL.
static Tensor **try_size(Frame *frame, const Graph *graph, GraphNode *node, int64_t size, bool *is_exact) {
  Tensor **inputs = frame_array(frame, node->input_count + node->output_count, sizeof *inputs);
  for (int i = 0; inputs && i < node->input_count; i++) {
    const StaticTensor *input = input_of(graph, node, i);
    DType dtype = endpoint_type(node->inputs[i]);
    Shape shape;
    static_shape(input, &shape);
    if (shape.rank < 0 || !dtype_is_valid(dtype) || dtype_is_opaque(dtype)) return NULL;
    for (int axis = 0; axis < shape.rank; axis++) {
      if (shape.dims[axis] >= 0) continue;
      if (!may_try_sizes(node, i, axis)) return NULL;
      shape.dims[axis] = size;
      *is_exact = false;
    }
    inputs[i] = input->value ? input->value : unknown_tensor(frame, dtype, &shape);
  }
  Attr attrs[OP_MAX_ATTRS];
  bool ok = status_ok(frame->status) && node_read_attrs(frame, node, node->op, attrs) &&
            dry_run(frame, node->op, inputs, node->input_count, attrs, inputs + node->input_count, node->output_count);
  return ok ? inputs + node->input_count : NULL;
}

static void shape_in_common(const Tensor *first, const Tensor *second, Shape *shape) {
  shape->rank = first->rank == second->rank ? first->rank : -1;
  for (int i = 0; i < shape->rank; i++) shape->dims[i] = first->shape[i] == second->shape[i] ? first->shape[i] : -1;
}

static bool is_small(const Shape *shape) {
  int64_t size;
  return shape->rank >= 0 && shape_size(shape->rank, shape->dims, &size, NULL) &&
         size <= KNOWN_VALUE_BYTES / (int)sizeof(int32_t);
}

static bool reset_statics(Graph *graph, GraphNode *node, Status *status) {
  StaticTensor *statics = node->statics;
  if (!statics || node->static_count != node->output_count) {
    if (!(statics = region_array(&graph->memory, node->output_count, sizeof *statics, status))) return false;
    for (int i = 0; i < node->output_count; i++)
      statics[i] = i < node->static_count ? node->statics[i] : (StaticTensor){.declared = unknown_shape};
    node->statics = statics;
    node->static_count = node->output_count;
  }
  for (int i = 0; i < node->output_count; i++) {
    release(statics[i].value);
    statics[i].value = NULL;
    statics[i].inferred = unknown_shape;
  }
  return true;
}

// A failure of the op itself leaves its outputs unknown, and is for a run to report.
static bool infer(Graph *graph, GraphNode *node, Context *context, Status *status) {
  if (is_inferred(graph, node)) return true;
  if (!reset_statics(graph, node, status)) return false;
  Status trial;
  status_reset(&trial);
  Frame frame;
  frame_open(&frame, context, NULL, NULL, &trial);
  Shape by_kind;
  shape_by_kind(graph, node, &by_kind);
  bool is_exact = true, runs = node->op && node->output_types && (!is_constant(node) || is_small(&by_kind));
  Tensor **first = runs ? try_size(&frame, graph, node, trial_sizes[0], &is_exact) : NULL;
  Tensor **second = first && !is_exact ? try_size(&frame, graph, node, trial_sizes[1], &is_exact) : first;

  AttrValue hints = node_attr(node, "_output_shapes");
  bool ok = true, has_hints = attr_value_is(hints, TF_ATTR_SHAPE, true);
  for (int i = 0; ok && i < node->output_count; i++) {
    Shape shape = by_kind, hint;
    if (second) shape_in_common(first[i], second[i], &shape);
    AttrItem item;
    if (has_hints && attr_value_next(&hints, &item)) {
      read_shape(item.bytes, &hint);
      merge(&shape, (StaticShape){hint.rank, hint.dims});
    }
    ok = keep_shape(graph, &shape, &node->statics[i].inferred, status);
    if (second && is_exact && is_known_tensor(first[i]) && !dtype_is_opaque(first[i]->dtype))
      node->statics[i].value = retain(first[i]);
  }
  frame_close(&frame);
  if (ok) node->inferred_at = graph->edits + 1;
  return ok;
}

StaticTensor *static_tensor(Graph *graph, Endpoint output, Status *status) {
  GraphNode *node = output.node;
  if (is_inferred(graph, node)) return &node->statics[output.index];
  const Observer *outer = observer;
  observer = NULL;
  Context *context = context_new(&DEFAULT_CONTEXT_OPTIONS, status);
  bool ok = context;
  for (int id = node->input_count ? 0 : node->id; ok && id <= node->id; id++)
    ok = infer(graph, graph->nodes.items[id], context, status);
  release(context);
  observer = outer;
  return ok ? &node->statics[output.index] : NULL;
}

Tensor *static_value(Frame *frame, Graph *graph, Endpoint output) {
  Attr attrs[OP_MAX_ATTRS];
  if (is_constant(output.node)) {
    return node_read_attrs(frame, output.node, output.node->op, attrs)
               ? attr_lookup(output.node->op, attrs, ATTR_value)->tensor
               : NULL;
  }
  StaticTensor *known = static_tensor(graph, output, frame->status);
  return known ? frame_own(frame, retain(known->value)) : NULL;
}
