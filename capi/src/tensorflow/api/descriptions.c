// Describing a new operation. The description gathers a NodeDef, and the tickets of its inputs.
#include "api/tensors/host_tensor.h"
#include "tensorflow/building/new_node.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_attrs.h"

typedef struct {
  Object object;
  Slot *lock;
  TF_Graph *graph;
  Text node_def;  // its status keeps the first error
  Text colocations;
  ARRAY(TF_Output) inputs;
  ARRAY(InputGroup) groups;
  ARRAY(const TF_Operation *) controls;
} Description;

static void destroy_description(Object *object) {
  Description *description = (Description *)object;
  scratch_free(description->node_def.status);
  text_free(&description->node_def);
  text_free(&description->colocations);
  ARRAY_FREE(&description->inputs);
  ARRAY_FREE(&description->groups);
  ARRAY_FREE(&description->controls);
}

TF_OperationDescription *TF_NewOperation(TF_Graph *graph, const char *op_type, const char *name) {
  Description *description = object_new_zeroed(sizeof *description, destroy_description, NULL);
  Status *status = description ? scratch_array(1, sizeof *status, NULL) : NULL;
  if (!status) {
    release(description);
    return NULL;
  }
  status_reset(status);
  description->graph = graph;
  description->node_def.status = description->colocations.status = status;
  put_text(&description->node_def, NODE_DEF_NAME, name);
  put_text(&description->node_def, NODE_DEF_OP, op_type);
  return handle_new(HANDLE_OPERATION_DESCRIPTION, description, NULL);
}

TF_OperationDescription *TF_NewOperationLocked(TF_Graph *graph, const char *op_type, const char *name) {
  return TF_NewOperation(graph, op_type, name);
}

static Description *open_description(TF_OperationDescription *handle, Status *status) {
  Slot *lock;
  Description *description = handle_lock(HANDLE_OPERATION_DESCRIPTION, handle, &lock, status);
  if (description) description->lock = lock;
  return description;
}

// Where the next error goes: nowhere, after the first.
static Status *errors_of(Description *description) {
  return status_ok(description->node_def.status) ? description->node_def.status : NULL;
}

static void add_inputs(TF_OperationDescription *handle, const TF_Output *inputs, InputGroup group) {
  Description *description = open_description(handle, NULL);
  if (!description) return;
  Status *status = errors_of(description);
  InputGroup *added = check_array(inputs, group.count, NODE_MAX_LIST_LENGTH, "inputs", status)
                          ? ARRAY_APPEND(&description->groups, 1, status)
                          : NULL;
  TF_Output *copies = added ? ARRAY_APPEND(&description->inputs, group.count, status) : NULL;
  for (int i = 0; copies && i < group.count; i++) copies[i] = inputs[i];
  if (copies) *added = group;
  handle_unlock(description->lock);
}

void TF_AddInput(TF_OperationDescription *description, TF_Output input) {
  add_inputs(description, &input, (InputGroup){1, false});
}

void TF_AddInputList(TF_OperationDescription *description, const TF_Output *inputs, int num_inputs) {
  add_inputs(description, inputs, (InputGroup){num_inputs, true});
}

void TF_AddControlInput(TF_OperationDescription *handle, TF_Operation *input) {
  Description *description = open_description(handle, NULL);
  if (!description) return;
  const TF_Operation **added = ARRAY_APPEND(&description->controls, 1, errors_of(description));
  if (added) *added = input;
  handle_unlock(description->lock);
}

void TF_SetDevice(TF_OperationDescription *handle, const char *device) {
  Description *description = open_description(handle, NULL);
  if (!description) return;
  put_text(&description->node_def, NODE_DEF_DEVICE, device);
  handle_unlock(description->lock);
}

void TF_ColocateWith(TF_OperationDescription *handle, TF_Operation *operation) {
  Status status;
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, &status);
  Description *description = open_description(handle, NULL);
  if (description && node) {
    size_t item = field_begin(&description->colocations, ATTR_VALUE_STRING);
    text_add(&description->colocations, COLOCATION_MARK);
    text_add(&description->colocations, node->name);
    field_end(&description->colocations, item);
  }
  if (description && !node) status_copy(errors_of(description), &status);
  if (description) handle_unlock(description->lock);
  graph_close(graph);
}

// --- Attributes ---

// An AttrValue that is being written.
typedef struct {
  Status status;
  Text text;
  size_t list;
  bool is_list;
  int count;  // zero if the items cannot be read
} NewValue;

static void begin_value(NewValue *value) {
  status_reset(&value->status);
  value->text = (Text){.status = &value->status};
  value->is_list = false;
}

static void begin_list(NewValue *value, const void *items, int count) {
  begin_value(value);
  value->is_list = true;
  value->count = check_array(items, count, PT_MAX_LIST_LENGTH, "the list", &value->status) ? count : 0;
  value->list = field_begin(&value->text, ATTR_VALUE_LIST);
}

// Without a status, an error waits for TF_FinishOperation.
static void set_attr(TF_OperationDescription *handle, const char *name, NewValue *value, Status *status) {
  if (value->is_list) field_end(&value->text, value->list);
  if (!name) invalid(&value->status, "an attribute's name is NULL");
  if (name && !status_ok(&value->status)) fail_within(&value->status, name);
  status_reset(status);
  Description *description = open_description(handle, status);
  if (description && status_ok(&value->status)) {
    put_entry(&description->node_def, NODE_DEF_ATTR, wire_of_text(name), wire_written(&value->text));
  } else if (description) {
    status_copy(status ? status : errors_of(description), &value->status);
  }
  if (description) handle_unlock(description->lock);
  text_free(&value->text);
}

static void add_bytes(NewValue *value, uint32_t number, const void *data, size_t length) {
  if (check_array(data, (int64_t)length, MESSAGE_MAX_BYTES, "the value", &value->status))
    put_bytes(&value->text, number, wire_over(data, length));
}

static void add_shape(NewValue *value, const int64_t *dims, int rank) {
  if (rank < 0 || check_array(dims, rank, MAX_RANK, "the shape", &value->status))
    put_shape(&value->text, ATTR_VALUE_SHAPE, rank, dims);
}

static void add_shape_proto(NewValue *value, const void *proto, size_t length) {
  Wire message;
  if (message_open(proto, length, MESSAGE_SHAPE, &message, &value->status))
    put_bytes(&value->text, ATTR_VALUE_SHAPE, message);
}

static void add_tensor(NewValue *value, TF_Tensor *handle) {
  Tensor *tensor = host_tensor_value(handle, &value->status);
  if (tensor) put_tensor(&value->text, ATTR_VALUE_TENSOR, tensor);
  release(tensor);
}

// The bodies of the setters. `add` adds to `value` the one item, or that at `i`.
#define SET_VALUE(add, status) \
  NewValue value;              \
  begin_value(&value);         \
  add;                         \
  set_attr(description, attr_name, &value, status)

#define SET_LIST(items, length, add, status) \
  NewValue value;                            \
  begin_list(&value, items, length);         \
  for (int i = 0; i < value.count; i++) add; \
  set_attr(description, attr_name, &value, status)

void TF_SetAttrString(TF_OperationDescription *description, const char *attr_name, const void *text, size_t length) {
  SET_VALUE(add_bytes(&value, ATTR_VALUE_STRING, text, length), NULL);
}

void TF_SetAttrStringList(TF_OperationDescription *description, const char *attr_name, const void *const *values,
                          const size_t *lengths, int num_values) {
  SET_LIST(lengths ? values : NULL, num_values, add_bytes(&value, ATTR_VALUE_STRING, values[i], lengths[i]), NULL);
}

void TF_SetAttrInt(TF_OperationDescription *description, const char *attr_name, int64_t number) {
  SET_VALUE(put_int(&value.text, ATTR_VALUE_INT, number), NULL);
}

void TF_SetAttrIntList(TF_OperationDescription *description, const char *attr_name, const int64_t *values,
                       int num_values) {
  SET_LIST(values, num_values, put_int(&value.text, ATTR_VALUE_INT, values[i]), NULL);
}

void TF_SetAttrFloat(TF_OperationDescription *description, const char *attr_name, float number) {
  SET_VALUE(put_float(&value.text, ATTR_VALUE_FLOAT, number), NULL);
}

void TF_SetAttrFloatList(TF_OperationDescription *description, const char *attr_name, const float *values,
                         int num_values) {
  SET_LIST(values, num_values, put_float(&value.text, ATTR_VALUE_FLOAT, values[i]), NULL);
}

void TF_SetAttrBool(TF_OperationDescription *description, const char *attr_name, unsigned char flag) {
  SET_VALUE(put_int(&value.text, ATTR_VALUE_BOOL, flag != 0), NULL);
}

void TF_SetAttrBoolList(TF_OperationDescription *description, const char *attr_name, const unsigned char *values,
                        int num_values) {
  SET_LIST(values, num_values, put_int(&value.text, ATTR_VALUE_BOOL, values[i] != 0), NULL);
}

void TF_SetAttrType(TF_OperationDescription *description, const char *attr_name, TF_DataType dtype) {
  SET_VALUE(put_int(&value.text, ATTR_VALUE_TYPE, dtype), NULL);
}

void TF_SetAttrTypeList(TF_OperationDescription *description, const char *attr_name, const TF_DataType *values,
                        int num_values) {
  SET_LIST(values, num_values, put_int(&value.text, ATTR_VALUE_TYPE, values[i]), NULL);
}

void TF_SetAttrTensor(TF_OperationDescription *description, const char *attr_name, TF_Tensor *tensor,
                      TF_Status *status) {
  SET_VALUE(add_tensor(&value, tensor), status);
}

void TF_SetAttrTensorList(TF_OperationDescription *description, const char *attr_name, TF_Tensor *const *values,
                          int num_values, TF_Status *status) {
  SET_LIST(values, num_values, add_tensor(&value, values[i]), status);
}

void TF_SetAttrShape(TF_OperationDescription *description, const char *attr_name, const int64_t *dims, int num_dims) {
  SET_VALUE(add_shape(&value, dims, num_dims), NULL);
}

void TF_SetAttrShapeList(TF_OperationDescription *description, const char *attr_name, const int64_t *const *dims,
                         const int *num_dims, int num_shapes) {
  SET_LIST(dims ? num_dims : NULL, num_shapes, add_shape(&value, dims[i], num_dims[i]), NULL);
}

void TF_SetAttrTensorShapeProto(TF_OperationDescription *description, const char *attr_name, const void *proto,
                                size_t proto_length, TF_Status *status) {
  SET_VALUE(add_shape_proto(&value, proto, proto_length), status);
}

void TF_SetAttrTensorShapeProtoList(TF_OperationDescription *description, const char *attr_name,
                                    const void *const *protos, const size_t *proto_lengths, int num_shapes,
                                    TF_Status *status) {
  SET_LIST(proto_lengths ? protos : NULL, num_shapes, add_shape_proto(&value, protos[i], proto_lengths[i]), status);
}

void TF_SetAttrPlaceholder(TF_OperationDescription *description, const char *attr_name, const char *placeholder) {
  SET_VALUE(put_text(&value.text, ATTR_VALUE_PLACEHOLDER, placeholder), NULL);
}

static void add_function(NewValue *value, const char *name, size_t length) {
  size_t reference = field_begin(&value->text, ATTR_VALUE_FUNC);
  add_bytes(value, NAME_ATTR_LIST_NAME, name, length);
  field_end(&value->text, reference);
}

void TF_SetAttrFuncName(TF_OperationDescription *description, const char *attr_name, const char *name, size_t length) {
  SET_VALUE(add_function(&value, name, length), NULL);
}

static void add_message(NewValue *value, const void *proto, size_t length) {
  Wire message;
  if (message_open(proto, length, MESSAGE_ATTR_VALUE, &message, &value->status))
    text_append(&value->text, proto, length);
}

void TF_SetAttrValueProto(TF_OperationDescription *description, const char *attr_name, const void *proto,
                          size_t proto_length, TF_Status *status) {
  SET_VALUE(add_message(&value, proto, proto_length), status);
}

// --- Finishing ---

static TF_Operation *add_operation(Frame *frame, Graph *graph, Description *description) {
  if (description->colocations.size) {
    EntryMarks entry = entry_begin(&description->node_def, NODE_DEF_ATTR, "_class");
    put_bytes(&description->node_def, ATTR_VALUE_LIST, wire_written(&description->colocations));
    entry_end(&description->node_def, entry);
  }
  status_copy(frame->status, description->node_def.status);
  NewNode given = {wire_written(&description->node_def), .groups = description->groups.items,
                   .input_count = description->inputs.count, .group_count = description->groups.count,
                   .control_count = description->controls.count};
  given.inputs = graph_endpoints_of(frame, graph, description->inputs.items, given.input_count, "inputs");
  given.controls = graph_nodes_of(frame, graph, description->controls.items, given.control_count, "control inputs");
  GraphNode *node = status_ok(frame->status) ? graph_build_node(graph, &given, frame->status) : NULL;
  TF_Operation *operation = node ? node_handle(graph, node, frame->status) : NULL;
  if (node && !operation) graph_truncate(graph, node->id);
  return operation;
}

TF_Operation *TF_FinishOperation(TF_OperationDescription *handle, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  Description *description = frame_own(&frame, handle_acquire(HANDLE_OPERATION_DESCRIPTION, handle, status));
  handle_delete(HANDLE_OPERATION_DESCRIPTION, handle);  // which waits for a setter that is at work
  Graph *graph = description ? graph_open(description->graph, status) : NULL;
  TF_Operation *operation = graph ? add_operation(&frame, graph, description) : NULL;
  graph_close(graph);
  frame_close(&frame);
  return operation;
}

TF_Operation *TF_FinishOperationLocked(TF_OperationDescription *description, TF_Status *status) {
  return TF_FinishOperation(description, status);
}
