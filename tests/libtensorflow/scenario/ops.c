// Building and executing ops.
#include "scenario.h"

static void show_attr_type(const char *op_name, const char *attr_name) {
  unsigned char is_list = 9;
  const TF_AttrType type = TFE_OpNameGetAttrType(context, op_name, attr_name, &is_list, status);
  require_ok("TFE_OpNameGetAttrType");
  printf("%s.%s: kind %d, list %d\n", op_name, attr_name, (int)type, is_list);
}

void attributes(void) {
  TFE_TensorHandle *a = matrix(1), *b = matrix(5);
  show_outcome("defaults", new_binary_op("MatMul", a, b));

  TFE_Op *op = new_op("MatMul");
  TFE_OpSetAttrBool(op, "transpose_a", 1);
  add_input(op, a);
  add_input(op, b);
  TFE_OpSetAttrBool(op, "transpose_b", 1);
  show_outcome("before and after the inputs", op);

  op = new_binary_op("MatMul", a, b);
  TFE_OpSetAttrBool(op, "transpose_a", 1);
  TFE_OpSetAttrBool(op, "transpose_a", 0);
  show_outcome("the first write wins", op);

  op = new_binary_op("AddV2", a, b);
  TFE_OpSetAttrType(op, "T", TF_INT32);
  show_outcome("an inferred one wins", op);

  op = new_binary_op("AddV2", a, b);
  TFE_OpSetAttrInt(op, "no_such_attribute", 3);
  show_outcome("an unknown one", op);

  op = new_op("AddV2");
  TFE_OpSetAttrType(op, "T", TF_INT32);
  add_input(op, a);
  add_input(op, b);
  show_outcome("one that contradicts an input", op);

  op = new_op("Cast");
  add_input(op, a);
  TFE_OpSetAttrType(op, "DstT", TF_INT64);
  show_outcome("a type", op);

  TFE_TensorHandle *axes = int_vector((int32_t[]){1}, 1);
  op = new_binary_op("Sum", a, axes);
  TFE_OpSetAttrBool(op, "keep_dims", 1);
  show_outcome("two inferred types", op);

  op = new_op("Shape");
  add_input(op, a);
  show_outcome("a default type", op);

  show_attr_type("MatMul", "transpose_a");
  show_attr_type("Pack", "N");
  show_attr_type("Cast", "DstT");
  show_attr_type("VarHandleOp", "shape");
  show_attr_type("VarHandleOp", "shared_name");

  TFE_DeleteTensorHandle(axes);
  TFE_DeleteTensorHandle(a);
  TFE_DeleteTensorHandle(b);
}

static void set_list_attributes(TFE_Op *op, int count) {
  TFE_OpSetAttrInt(op, "N", count);
  TFE_OpSetAttrType(op, "T", TF_FLOAT);
}

void list_inputs(void) {
  TFE_TensorHandle *list[] = {matrix(1), matrix(10), matrix(100)};

  TFE_Op *op = new_op("AddN");
  TFE_OpAddInputList(op, list, COUNT(list), status);
  show_number("inferred length", TFE_OpGetInputLength(op, "inputs", status));
  show_outcome("as a list", op);

  op = new_op("AddN");
  set_list_attributes(op, COUNT(list));
  for (int i = 0; i < COUNT(list); i++) add_input(op, list[i]);
  show_outcome("one by one, attributes first", op);

  op = new_op("Pack");
  for (int i = 0; i < COUNT(list); i++) add_input(op, list[i]);
  set_list_attributes(op, COUNT(list));
  TFE_OpSetAttrInt(op, "axis", 1);
  show_outcome("one by one, attributes last", op);

  TF_Tensor *one = TF_AllocateTensor(TF_INT32, NULL, 0, sizeof(int32_t));
  *(int32_t *)TF_TensorData(one) = 1;
  TFE_TensorHandle *axis = handle_from(one);
  op = new_op("ConcatV2");
  TFE_OpAddInputList(op, list, 2, status);
  add_input(op, axis);
  show_number("flat inputs", TFE_OpGetFlatInputCount(op, status));
  show_handle("the second flat input", TFE_OpGetFlatInput(op, 1, status));
  show_outcome("a list, then a tensor", op);

  op = new_binary_op("ConcatV2", list[0], list[1]);
  add_input(op, axis);
  set_list_attributes(op, 2);
  TFE_OpSetAttrType(op, "Tidx", TF_INT32);
  show_outcome("a list one by one, then a tensor", op);

  TFE_DeleteTensorHandle(axis);
  for (int i = 0; i < COUNT(list); i++) TFE_DeleteTensorHandle(list[i]);
}

static TFE_Op *new_unpack(TFE_TensorHandle *input) {
  TFE_Op *op = new_op("Unpack");
  add_input(op, input);
  TFE_OpSetAttrInt(op, "num", 2);
  return op;
}

void after_execute(void) {
  TFE_TensorHandle *a = matrix(1), *b = matrix(5);

  TFE_Op *op = new_binary_op("MatMul", a, b);
  TFE_OpSetAttrBool(op, "transpose_a", 1);
  show_execution("first run", op);
  printf("name: %s\n", TFE_OpGetName(op, status));
  show_number("inputs left", TFE_OpGetFlatInputCount(op, status));
  add_input(op, b);
  add_input(op, a);
  show_outcome("second run, with the same attributes", op);

  op = new_op("AddN");
  TFE_OpAddInputList(op, (TFE_TensorHandle *[]){a, b, a}, 3, status);
  show_execution("a list input", op);
  show_number("input length", TFE_OpGetInputLength(op, "inputs", status));
  show_number("output length", TFE_OpGetOutputLength(op, "sum", status));
  show_number("length of an unknown input", TFE_OpGetInputLength(op, "nothing", status));
  show_code("an unknown input");
  TFE_DeleteOp(op);

  op = new_unpack(a);
  show_execution("a list output", op);
  show_number("output length", TFE_OpGetOutputLength(op, "output", status));
  TFE_DeleteOp(op);

  TFE_DeleteTensorHandle(a);
  TFE_DeleteTensorHandle(b);
}

// Deletes the op.
static void show_slots(const char *label, TFE_Op *op, int capacity) {
  static char marker;
  TFE_TensorHandle *const unwritten = (TFE_TensorHandle *)&marker;
  TFE_TensorHandle *slots[] = {unwritten, unwritten, unwritten, unwritten};
  int count = capacity;
  TFE_Execute(op, slots, &count, status);
  const bool succeeded = TF_GetCode(status) == TF_OK;

  int written_past_count = 0;
  for (int i = count; i < COUNT(slots); i++) written_past_count += slots[i] != unwritten;
  printf("%s: code %d, count %d, written past it %d\n", label, (int)TF_GetCode(status), count, written_past_count);
  for (int i = 0; succeeded && i < count; i++) TFE_DeleteTensorHandle(slots[i]);
  TFE_DeleteOp(op);
}

void num_retvals(void) {
  TFE_TensorHandle *a = matrix(1);
  show_slots("one result, room for four", new_binary_op("AddV2", a, a), 4);
  show_slots("one result, no room", new_binary_op("AddV2", a, a), 0);
  show_slots("two results, room for three", new_unpack(a), 3);
  show_slots("two results, room for two", new_unpack(a), 2);
  show_slots("two results, room for one", new_unpack(a), 1);

  // No spare room here: TensorFlow lowers the count to the number of outputs even when the op then fails.
  TFE_TensorHandle *ints = int_vector((int32_t[]){3}, 1);
  show_slots("a wrong dtype, room for one", new_binary_op("AddV2", a, ints), 1);
  TFE_DeleteTensorHandle(ints);
  TFE_DeleteTensorHandle(a);
}

void errors(void) {
  show_number("an unknown op gives NULL", TFE_NewOp(context, "NoSuchOp", status) == NULL);
  show_code("an unknown op");

  TFE_TensorHandle *floats = matrix(1);
  TFE_TensorHandle *two = int_vector((int32_t[]){1, 2}, 2), *three = int_vector((int32_t[]){1, 2, 3}, 3);
  show_outcome("mixed dtypes", new_binary_op("AddV2", floats, two));
  show_outcome("shapes that do not broadcast", new_binary_op("Mul", two, three));
  show_outcome("the wrong rank", new_binary_op("MatMul", two, two));
  show_outcome("an axis out of range", new_binary_op("Sum", floats, three));

  TFE_Op *op = new_op("AddV2");
  add_input(op, floats);
  show_outcome("too few inputs", op);

  op = new_op("AddN");
  set_list_attributes(op, 2);
  for (int i = 0; i < 3; i++) add_input(op, floats);
  show_outcome("too many inputs", op);

  show_outcome("the next op", new_binary_op("Mul", floats, floats));
  TFE_DeleteTensorHandle(floats);
  TFE_DeleteTensorHandle(two);
  TFE_DeleteTensorHandle(three);
}
