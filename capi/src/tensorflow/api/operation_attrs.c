// Reading an operation's attributes.
#include "api/tensors/host_tensor.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/graph/node_signature.h"

// An attribute that is being read. Its graph is open until graph_close.
typedef struct {
  Graph *graph;
  const GraphNode *node;
  const NodeAttr *attr;
  AttrValue value;  // has no items after a failure
} Reading;

static Reading open_attr(TF_Operation *operation, const char *name, Status *status) {
  Reading reading = {0};
  reading.node = operation_open(operation, &reading.graph, status);
  reading.attr = reading.node ? node_find_attr(reading.node, wire_of_text(name)) : NULL;
  if (reading.attr) reading.value = attr_value(reading.attr->value);
  if (reading.node && !reading.attr)
    invalid(status, "Operation '%.200s' has no attr named '%.200s'.", reading.node->name, name ? name : "");
  return reading;
}

// `room` is the number of items in `into`, the caller's array.
static Reading open_items(TF_Operation *operation, const char *name, TF_AttrType type, bool is_list, const void *into,
                          int64_t room, Status *status) {
  Reading reading = open_attr(operation, name, status);
  if (reading.node && !reading.attr && type != TF_ATTR_STRING) status->code = TF_NOT_FOUND;  // as in libtensorflow
  bool ok = reading.attr && node_expect_attr(reading.node, reading.attr->name, type, is_list, &reading.value, status) &&
            check_array(into, room, INT64_MAX, "the output", status);
  if (!ok) reading.value = (AttrValue){0};
  return reading;
}

static int64_t total_size(AttrValue value, Status *status) {
  if (value.type != TF_ATTR_STRING && value.type != TF_ATTR_SHAPE) return -1;
  int64_t total = 0;
  Shape shape;
  for (AttrItem item; attr_value_next(&value, &item);) {
    if (value.type == TF_ATTR_STRING) {
      total += wire_left(item.bytes);
    } else if (parse_shape_proto(item.bytes, &shape, status)) {
      total += value.is_list ? max_i64(shape.rank, 0) : shape.rank;
    }
  }
  return total;
}

TF_AttrMetadata TF_OperationGetAttrMetadata(TF_Operation *operation, const char *attr_name, TF_Status *status) {
  API_BEGIN(status);
  Reading reading = open_attr(operation, attr_name, status);
  AttrValue value = reading.value;
  if (reading.attr && !value.is_set) invalid(status, "attribute '%.200s' has no value", attr_name);
  bool is_list;
  if (value.is_set && !value.count)
    attr_kind_parse(signature_attr_kind(reading.node->signature, reading.attr->name), &value.type, &is_list);
  TF_AttrMetadata metadata = {value.is_list, value.is_list ? value.count : -1, value.type,
                              value.is_set ? total_size(value, status) : -1};
  graph_close(reading.graph);
  return metadata;
}

int TF_OperationGetNumAttrs(TF_Operation *operation) {
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, NULL);
  int count = node ? node->attr_count : -1;
  graph_close(graph);
  return count;
}

// The name's length, or -1.
static int copy_attr_name(TF_Operation *operation, int index, char *copy, Status *status) {
  Graph *graph;
  const GraphNode *node = operation_open(operation, &graph, status);
  bool found = node && ((index >= 0 && index < node->attr_count) ||
                        fail(status, TF_OUT_OF_RANGE, "the operation has %d attributes, and so none at %d",
                             node->attr_count, index));
  int length = found ? (int)wire_left(node->attrs[index].name) : -1;
  if (copy && length > 0) memcpy(copy, node->attrs[index].name.at, length);
  graph_close(graph);
  return length;
}

int TF_OperationGetAttrNameLength(TF_Operation *operation, int index) {
  return copy_attr_name(operation, index, NULL, NULL);
}

void TF_OperationGetAttrName(TF_Operation *operation, int index, char *name, TF_Status *status) {
  API_BEGIN(status);
  if (check_array(name, 1, 1, "name", status)) copy_attr_name(operation, index, name, status);
}

// The body of a getter: `take` stores each `item`, of which there is room for `room`, at position `i` of `into`.
#define GET_ITEMS(type, is_list, into, room, take)                                                                  \
  API_BEGIN(status);                                                                                                \
  Reading reading = open_items(operation, attr_name, type, is_list, into, room, status);                            \
  AttrItem item;                                                                                                    \
  for (int i = 0; (!is_list || i < (int64_t)(room)) && status_ok(status) && attr_value_next(&reading.value, &item); \
       i++)                                                                                                         \
    take;                                                                                                           \
  graph_close(reading.graph)

static void copy_string(Wire bytes, void *into, size_t room) {
  size_t length = wire_left(bytes) < room ? wire_left(bytes) : room;
  if (length) memcpy(into, bytes.at, length);
}

void TF_OperationGetAttrString(TF_Operation *operation, const char *attr_name, void *value, size_t max_length,
                               TF_Status *status) {
  GET_ITEMS(TF_ATTR_STRING, false, value, max_length > 0, copy_string(item.bytes, value, max_length));
}

// The caller's memory for the strings or the shapes of a list.
typedef struct {
  char *next;
  size_t left;
} Room;

// Gives the copy.
static void *store(Room *room, const void *data, size_t bytes, Status *status) {
  char *copy = room->next;
  if (!bytes) return copy;
  if (!copy || bytes > room->left) {
    invalid(status, "the storage is too small for the list");
    return NULL;
  }
  room->next += bytes;
  room->left -= bytes;
  return memcpy(copy, data, bytes);
}

void TF_OperationGetAttrStringList(TF_Operation *operation, const char *attr_name, void **values, size_t *lengths,
                                   int max_values, void *storage, size_t storage_size, TF_Status *status) {
  Room room = {storage, storage_size};
  GET_ITEMS(TF_ATTR_STRING, true, lengths ? values : NULL, max_values,
            values[i] = store(&room, item.bytes.at, lengths[i] = wire_left(item.bytes), status));
}

void TF_OperationGetAttrInt(TF_Operation *operation, const char *attr_name, int64_t *value, TF_Status *status) {
  GET_ITEMS(TF_ATTR_INT, false, value, 1, *value = item.i);
}

void TF_OperationGetAttrIntList(TF_Operation *operation, const char *attr_name, int64_t *values, int max_values,
                                TF_Status *status) {
  GET_ITEMS(TF_ATTR_INT, true, values, max_values, values[i] = item.i);
}

void TF_OperationGetAttrFloat(TF_Operation *operation, const char *attr_name, float *value, TF_Status *status) {
  GET_ITEMS(TF_ATTR_FLOAT, false, value, 1, *value = (float)item.f);
}

void TF_OperationGetAttrFloatList(TF_Operation *operation, const char *attr_name, float *values, int max_values,
                                  TF_Status *status) {
  GET_ITEMS(TF_ATTR_FLOAT, true, values, max_values, values[i] = (float)item.f);
}

void TF_OperationGetAttrBool(TF_Operation *operation, const char *attr_name, unsigned char *value, TF_Status *status) {
  GET_ITEMS(TF_ATTR_BOOL, false, value, 1, *value = item.i);
}

void TF_OperationGetAttrBoolList(TF_Operation *operation, const char *attr_name, unsigned char *values, int max_values,
                                 TF_Status *status) {
  GET_ITEMS(TF_ATTR_BOOL, true, values, max_values, values[i] = item.i);
}

void TF_OperationGetAttrType(TF_Operation *operation, const char *attr_name, TF_DataType *value, TF_Status *status) {
  GET_ITEMS(TF_ATTR_TYPE, false, value, 1, *value = item.i);
}

void TF_OperationGetAttrTypeList(TF_Operation *operation, const char *attr_name, TF_DataType *values, int max_values,
                                 TF_Status *status) {
  GET_ITEMS(TF_ATTR_TYPE, true, values, max_values, values[i] = item.i);
}

static void copy_shape(Wire message, int64_t *dims, int room, Status *status) {
  Shape shape;
  if (!parse_shape_proto(message, &shape, status)) return;
  for (int i = 0; i < min_i64(shape.rank, room); i++) dims[i] = shape.dims[i];
}

void TF_OperationGetAttrShape(TF_Operation *operation, const char *attr_name, int64_t *dims, int num_dims,
                              TF_Status *status) {
  GET_ITEMS(TF_ATTR_SHAPE, false, dims, num_dims > 0, copy_shape(item.bytes, dims, num_dims, status));
}

static int64_t *store_shape(Room *room, Wire message, int *rank, Status *status) {
  Shape shape;
  if (!parse_shape_proto(message, &shape, status)) return NULL;
  *rank = shape.rank;
  return store(room, shape.dims, max_i64(shape.rank, 0) * sizeof *shape.dims, status);
}

void TF_OperationGetAttrShapeList(TF_Operation *operation, const char *attr_name, int64_t **dims, int *num_dims,
                                  int num_shapes, int64_t *storage, int storage_size, TF_Status *status) {
  Room room = {(char *)storage, max_i64(storage_size, 0) * sizeof *storage};
  GET_ITEMS(TF_ATTR_SHAPE, true, num_dims ? dims : NULL, num_shapes,
            dims[i] = store_shape(&room, item.bytes, &num_dims[i], status));
}

// After a failure it deletes those that were made before.
static void make_tensor(Wire message, TF_Tensor **tensors, int index, Status *status) {
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, status);
  tensors[index] = host_tensor_copy(parse_tensor_proto(&frame, message), status);
  frame_close(&frame);
  for (int i = 0; !tensors[index] && i < index; i++) {
    TF_DeleteTensor(tensors[i]);
    tensors[i] = NULL;
  }
}

void TF_OperationGetAttrTensor(TF_Operation *operation, const char *attr_name, TF_Tensor **value, TF_Status *status) {
  if (value) *value = NULL;
  GET_ITEMS(TF_ATTR_TENSOR, false, value, 1, make_tensor(item.bytes, value, 0, status));
}

void TF_OperationGetAttrTensorList(TF_Operation *operation, const char *attr_name, TF_Tensor **values, int max_values,
                                   TF_Status *status) {
  GET_ITEMS(TF_ATTR_TENSOR, true, values, max_values, make_tensor(item.bytes, values, i, status));
}

void TF_OperationGetAttrTensorShapeProto(TF_Operation *operation, const char *attr_name, TF_Buffer *value,
                                         TF_Status *status) {
  GET_ITEMS(TF_ATTR_SHAPE, false, value, 1, fill_buffer(value, item.bytes, status));
}

// After a failure it deletes those that were made before.
static void make_buffer(Wire bytes, TF_Buffer **buffers, int index, Status *status) {
  buffers[index] = new_buffer(bytes, status);
  for (int i = 0; !buffers[index] && i < index; i++) {
    TF_DeleteBuffer(buffers[i]);
    buffers[i] = NULL;
  }
}

void TF_OperationGetAttrTensorShapeProtoList(TF_Operation *operation, const char *attr_name, TF_Buffer **values,
                                             int max_values, TF_Status *status) {
  GET_ITEMS(TF_ATTR_SHAPE, true, values, max_values, make_buffer(item.bytes, values, i, status));
}

void TF_OperationGetAttrValueProto(TF_Operation *operation, const char *attr_name, TF_Buffer *value,
                                   TF_Status *status) {
  API_BEGIN(status);
  Reading reading = open_attr(operation, attr_name, status);
  if (reading.attr) fill_buffer(value, reading.attr->value, status);
  graph_close(reading.graph);
}
