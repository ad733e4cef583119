// Making an op, giving it inputs, and running it.
#include "api/execution/op_builder.h"

#include <limits.h>
#include <string.h>

#include "api/tensors/results.h"
#include "base/memory.h"
#include "runtime/calls/signature.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"
#include "runtime/scheduling/named_functions.h"

static void take_back_lent(OpBuilder *builder) {
  for (int i = 0; i < builder->lent.count; i++) handle_delete(HANDLE_TENSOR, builder->lent.items[i]);
  list_clear(&builder->lent);
}

static void destroy_builder(Object *object) {
  OpBuilder *builder = (OpBuilder *)object;
  take_back_lent(builder);
  list_release(&builder->inputs);
  list_release(&builder->payloads);
  release(builder->context);
}

const OpDef *find_op(const char *name, Status *status) {
  const OpDef *def = name ? op_find(name) : NULL;
  if (UNLIKELY(!def)) fail(status, TF_NOT_FOUND, "there is no op named '%.200s'", name ? name : "");
  return def;
}

// Takes over a reference to the context, which may be NULL after a failure.
static inline OpBuilder *builder_for(Context *context, TFE_Context *context_handle, const OpDef *def, Status *status) {
  OpBuilder *builder = def ? object_new(sizeof *builder, destroy_builder, status) : NULL;
  if (UNLIKELY(!builder)) {
    release(context);
    return NULL;
  }
  builder->def = def;
  builder->name = def->name;
  builder->context = context;
  builder->context_handle = context_handle;
  builder->device = NULL;
  builder->cancellation = NULL;
  builder->next_arg = 0;
  list_init(&builder->inputs);
  list_init(&builder->lent);
  list_init(&builder->payloads);
  builder->refusal = NULL;
  builder->out_of_memory = false;
  for (int i = 0; i < def->attr_count; i++) builder->attrs[i] = (Attr){0};
  return builder;
}

// For a name that is not an op's.
static __attribute__((cold)) OpBuilder *builder_for_call(Context *context, TFE_Context *context_handle,
                                                         const char *name, Status *given) {
  Status status = {0};
  NamedFunction *named = context_function(context, name, &status);
  if (!named && status_ok(&status)) find_op(name, &status);
  OpBuilder *builder =
      builder_for(context, context_handle, named ? &op_table[OP_StatefulPartitionedCall] : NULL, &status);
  if (builder) {
    list_push(&builder->payloads, retain(named), &status);  // the first, for which there is room
    builder->name = named->name;
    builder->next_arg = INT_MAX;
    builder->attrs[op_find_attr(builder->def, "f")] = (Attr){.is_set = true, .function = named->function};
    builder->attrs[op_find_attr(builder->def, "Tout")] =
        (Attr){.is_set = true, .ints = named->dtypes.values, .count = named->dtypes.count};
  }
  release(named);
  if (status_ok(&status)) return builder;
  if (given) status_copy(given, &status);
  release(builder);
  return NULL;
}

// Takes over the context likewise.
static OpBuilder *builder_new(Context *context, TFE_Context *context_handle, const char *name, Status *status) {
  const OpDef *def = context && name ? op_find(name) : NULL;
  return LIKELY(def || !context) ? builder_for(context, context_handle, def, status)
                                 : builder_for_call(context, context_handle, name, status);
}

void *builder_array(OpBuilder *builder, int64_t count, size_t item_bytes, Status *status) {
  Object *array = counted_array(count, item_bytes, status);
  if (array && list_push(&builder->payloads, array, status)) return counted_array_items(array);
  release(array);
  return NULL;
}

bool builder_check(const OpBuilder *builder, Status *status) {
  if (LIKELY(!builder->refusal && !builder->out_of_memory)) return true;
  if (builder->refusal) {
    *status = *builder->refusal;
  } else {
    fail(status, TF_RESOURCE_EXHAUSTED, "there was no memory for an attribute");
  }
  return fail_within(status, builder->def->name);
}

TFE_Op *TFE_NewOp(TFE_Context *context, const char *op_name, TF_Status *status) {
  status_reset(status);
  OpBuilder *builder = builder_new(handle_acquire(HANDLE_CONTEXT, context, status), context, op_name, status);
  return handle_new(HANDLE_OP, builder, status);
}

void TFE_DeleteOp(TFE_Op *op) { handle_delete(HANDLE_OP, op); }

void TFE_OpReset(TFE_Op *op, const char *op_name, const char *device_name, TF_Status *status) {
  status_reset(status);
  for (bool done = false; !done;) {
    OpBuilder *old = handle_acquire(HANDLE_OP, op, status);
    OpBuilder *fresh = old ? builder_new(retain(old->context), old->context_handle, op_name, status) : NULL;
    done = !fresh || !context_find_device(fresh->context, device_name, &fresh->device, status) ||
           handle_replace(op, old, fresh);
    release(fresh);
    release(old);
  }
}

// The body of an accessor: `expression` of the open `builder`, or `sentinel` for a bad ticket.
#define RETURN_OF_BUILDER(Type, expression, sentinel) \
  status_reset(status);                               \
  OpBuilder *builder = builder_open(op, status);      \
  Type result = builder ? (expression) : (sentinel);  \
  builder_close(builder);                             \
  return result

const char *TFE_OpGetName(const TFE_Op *op, TF_Status *status) { RETURN_OF_BUILDER(const char *, builder->name, NULL); }

TFE_Context *TFE_OpGetContext(const TFE_Op *op, TF_Status *status) {
  RETURN_OF_BUILDER(TFE_Context *, builder->context_handle, NULL);
}

const char *TFE_OpGetDevice(const TFE_Op *op, TF_Status *status) {
  RETURN_OF_BUILDER(const char *, builder->device ? builder->device->name : "", NULL);
}

void TFE_OpSetDevice(TFE_Op *op, const char *device_name, TF_Status *status) {
  status_reset(status);
  OpBuilder *builder = builder_open(op, status);
  const Device *device;
  bool is_soft = builder && builder->context->places_softly;
  if (builder && (context_find_device(builder->context, device_name, &device, is_soft ? NULL : status) || is_soft))
    builder->device = device;
  builder_close(builder);
}

static void imply(OpBuilder *builder, int index, Attr value) {
  value.is_set = true;
  if (index != NO_ATTR && !builder->attrs[index].is_set) builder->attrs[index] = value;
}

// The input that is being given, if it is known, and is a list or not as the caller takes it to be.
static const ArgDef *next_arg(OpBuilder *builder, bool is_list) {
  const ArgDef *arg = builder->next_arg < builder->def->input_count ? &builder->def->inputs[builder->next_arg] : NULL;
  if (arg && (arg->count_attr != NO_ATTR) == is_list) {
    builder->next_arg++;
    return arg;
  }
  builder->next_arg = INT_MAX;
  return NULL;
}

void TFE_OpAddInput(TFE_Op *op, TFE_TensorHandle *input, TF_Status *status) {
  status_reset(status);
  Tensor *value = handle_value(input, status);
  OpBuilder *builder = value ? builder_open(op, status) : NULL;
  if (LIKELY(builder && list_push(&builder->inputs, value, status))) {
    const ArgDef *arg = next_arg(builder, false);
    if (arg) imply(builder, arg->type_attr, (Attr){.i = value->dtype});
    value = NULL;
  }
  builder_close(builder);
  release(value);
}

static bool imply_from_list(OpBuilder *builder, const List *values, Status *status) {
  const ArgDef *arg = next_arg(builder, true);
  if (!arg) return true;
  if (arg->count_attr != arg->type_attr) {
    imply(builder, arg->count_attr, (Attr){.i = values->count});
    if (values->count) imply(builder, arg->type_attr, (Attr){.i = ((Tensor *)values->items[0])->dtype});
  } else if (!builder->attrs[arg->type_attr].is_set) {
    int64_t *types = builder_array(builder, values->count, sizeof *types, status);
    if (!types) return false;
    for (int i = 0; i < values->count; i++) types[i] = ((Tensor *)values->items[i])->dtype;
    imply(builder, arg->type_attr, (Attr){.ints = types, .count = values->count});
  }
  return true;
}

// All of them, or none.
static bool append_inputs(OpBuilder *builder, const List *values, Status *status) {
  List *inputs = &builder->inputs;
  while (inputs->capacity - inputs->count < values->count) {
    if (!list_grow(inputs, status)) return false;
  }
  if (!imply_from_list(builder, values, status)) return false;
  for (int i = 0; i < values->count; i++) inputs->items[inputs->count++] = retain(values->items[i]);
  return true;
}

void TFE_OpAddInputList(TFE_Op *op, TFE_TensorHandle **inputs, int num_inputs, TF_Status *status) {
  API_BEGIN(status);
  Frame values;
  frame_open(&values, NULL, NULL, NULL, status);
  bool ok = check_array(inputs, num_inputs, PT_MAX_LIST_LENGTH, "inputs", status);
  for (int i = 0; ok && i < num_inputs; i++) ok = frame_own(&values, handle_value(inputs[i], status));
  OpBuilder *builder = ok ? builder_open(op, status) : NULL;
  if (builder) append_inputs(builder, &values.owned, status);
  builder_close(builder);
  frame_close(&values);
}

int TFE_OpGetFlatInputCount(const TFE_Op *op, TF_Status *status) { RETURN_OF_BUILDER(int, builder->inputs.count, -1); }

static TFE_TensorHandle *lend_input(OpBuilder *builder, int index, Status *status) {
  if (index < 0 || index >= builder->inputs.count) {
    fail_because(status, PT_CAUSE_INDEX, "there is no input %d among %d", index, builder->inputs.count);
    return NULL;
  }
  while (builder->lent.count <= index) {
    if (!list_push(&builder->lent, NULL, status)) return NULL;
  }
  void **lent = &builder->lent.items[index];
  return *lent ? *lent : (*lent = tensor_handle_new(retain(builder->inputs.items[index]), status));
}

TFE_TensorHandle *TFE_OpGetFlatInput(const TFE_Op *op, int index, TF_Status *status) {
  RETURN_OF_BUILDER(TFE_TensorHandle *, lend_input(builder, index, status), NULL);
}

static int named_length(const OpBuilder *builder, const ArgDef *args, int count, const char *name, Status *status) {
  const OpDef *def = builder->def;
  for (int i = 0; name && i < count; i++) {
    if (strcmp(args[i].name, name) != 0) continue;
    if (args[i].count_attr == NO_ATTR) return 1;
    const Attr *attr = &builder->attrs[args[i].count_attr];
    const char *attr_name = def->attrs[args[i].count_attr].name;
    long long length = args[i].count_attr == args[i].type_attr ? attr->count : attr->i;
    if (!attr->is_set) {
      invalid(status, "%s: the length of %s needs attribute %s", def->name, name, attr_name);
    } else if (length < 0 || length > PT_MAX_LIST_LENGTH) {
      invalid(status, "%s: %s cannot hold %s = %lld tensors", def->name, name, attr_name, length);
    } else {
      return (int)length;
    }
    return -1;
  }
  invalid(status, "%s has no %s named '%.200s'", def->name, args == def->inputs ? "input" : "output", name ? name : "");
  return -1;
}

int TFE_OpGetInputLength(TFE_Op *op, const char *input_name, TF_Status *status) {
  RETURN_OF_BUILDER(int, named_length(builder, builder->def->inputs, builder->def->input_count, input_name, status),
                    -1);
}

int TFE_OpGetOutputLength(TFE_Op *op, const char *output_name, TF_Status *status) {
  RETURN_OF_BUILDER(int, named_length(builder, builder->def->outputs, builder->def->output_count, output_name, status),
                    -1);
}

void TFE_Execute(TFE_Op *op, TFE_TensorHandle **retvals, int *num_retvals, TF_Status *status) {
  API_BEGIN(status);
  OpBuilder *builder = builder_open(op, status);
  if (UNLIKELY(!builder)) return;

  // The call leaves the builder, so that it runs without the lock.
  const OpDef *def = builder->def;
  Attr attrs[OP_MAX_ATTRS];
  for (int i = 0; i < def->attr_count; i++) attrs[i] = builder->attrs[i];
  Frame frame;
  frame_open_on_thread(&frame, builder->context, builder->device, status);
  Scheduler cancellable;
  if (UNLIKELY(builder->cancellation)) {
    OBSERVE(stop, "it uses a cancellation manager");
    cancellable = scheduler_with(NULL, builder->cancellation);
    frame.interceptor = &cancellable.interceptor;
  }
  List inputs;
  list_move(&inputs, &builder->inputs);
  take_back_lent(builder);
  builder->next_arg = 0;
  bool ok = builder_check(builder, status);
  builder_close(retain(builder));

  int capacity = retvals && num_retvals ? *num_retvals : 0;
  Request request = {def, attrs, (Tensor **)inputs.items, inputs.count, (Tensor **)retvals, capacity, false};
  ok = ok && status_ok(status) && dispatch(&frame, &request);
  list_release(&inputs);
  if (ok && deliver_all(retvals, request.output_count, &(Delivery){.shares = def->shares}, status) && num_retvals)
    *num_retvals = request.output_count;
  frame_close(&frame);
  release(builder);
}
