#include "function/recording/trace.h"

#include "base/blocking.h"
#include "base/containers/hash.h"
#include "function/constants.h"
#include "ops.h"

_Thread_local Trace *trace;

void trace_resume(void) {
  observer = is_tracing() ? &tracing : NULL;
  dry_run_state = !trace->is_dry ? NO_DRY_RUN : is_tracing() ? DRY_RUN : STOPPED_DRY_RUN;
  void (*on_stop)(void *) = is_tracing() ? NULL : trace->options.on_stop;
  if (is_tracing()) return;
  // They would change what the rest of the code can write to.
  FOR_EACH(place, &trace->places) {
    release(place->header);
    place->header = NULL;
  }
  trace->options.on_stop = NULL;
  if (!on_stop) return;
  before_blocking();
  on_stop(trace->options.arg);
}

void trace_stop(const char *reason) {
  if (is_tracing()) fail(&trace->status, TF_FAILED_PRECONDITION, "%s", reason);
  trace_resume();
}

int trace_find(const IdMap *map, uint64_t key) {
  void **entry = key ? id_map_find(map, key) : NULL;
  return entry ? (int)(intptr_t)*entry - 1 : -1;
}

void trace_remember(IdMap *map, uint64_t key, int number) {
  void **entry = id_map_insert(map, key, &trace->status);
  if (entry) *entry = (void *)(intptr_t)(number + 1);
}

// Gives each new local its entry.
static bool add_values(int made_by, bool varies) {
  int count = trace->function->locals.count - trace->values.count;
  TracedValue *added = is_tracing() ? ARRAY_APPEND(&trace->values, count, &trace->status) : NULL;
  for (int i = 0; added && i < count; i++) added[i] = (TracedValue){.made_by = made_by, .varies = varies};
  return added != NULL;
}

int trace_emit(Instruction instruction, const int *inputs, bool varies) {
  if (!add_values(-1, true)) return 0;
  int first = function_add_instruction(trace->function, instruction, inputs, &trace->status);
  return add_values(trace->function->instructions.count - 1, varies) ? first : 0;
}

static uint64_t layout_in_buffer(const Tensor *value) {
  return hash_word(hash_layout(value), value->size ? value->data - value->buffer->data : 0);
}

Tensor *trace_marked(Tensor *value, int local, Status *status) {
  if (!is_tracing()) return value;
  Tensor *own = is_unique(value) ? retain(value) : tensor_clone(value, status);
  release(value);
  if (!own) return NULL;
  set_mark(&trace->marks, own, local);
  if (local == trace->varying) return own;
  TracedValue *traced = &trace->values.items[local];
  traced->layout = layout_in_buffer(own);
  if (trace->is_dry && !traced->dry_layout) traced->dry_layout = tensor_layout(own, &trace->status);
  return own;
}

static int add_constant(const Tensor *dense) {
  uint64_t hash = hash_constant(dense);
  int local = trace_find(&trace->constants, hash);
  if (local >= 0 && same_constant(trace->function->locals.items[local].constant, dense)) return local;
  if ((trace->constant_bytes += tensor_bytes(dense)) > PT_MAX_CONSTANT_BYTES) {
    fail(&trace->status, TF_FAILED_PRECONDITION, "it makes more than %d MiB of tensors from data",
         PT_MAX_CONSTANT_BYTES >> 20);
  }
  Tensor *constant = add_values(-1, true) ? tensor_detach(dense, &trace->status) : NULL;
  if (constant) constant->mark = 0;
  local = constant ? function_add_constant(trace->function, constant, &trace->status) : 0;
  release(constant);
  if (!add_values(-1, false)) return 0;
  trace_remember(&trace->constants, hash, local);
  return local;
}

static bool is_one_element_repeated(const Tensor *value) {
  bool repeats = !value->dense;
  for (int i = 0; i < value->rank; i++) repeats &= value->strides[i] == 0 || value->shape[i] == 1;
  return repeats;
}

// A function's constants are dense, so that they can be stored.
static int constant_local(const Tensor *value) {
  if (buffer_is_exposed(value->buffer) || dtype_is_opaque(value->dtype)) {
    fail(&trace->status, TF_FAILED_PRECONDITION, "it makes a tensor over memory that another library can write to");
    return 0;
  }
  const Observer *watching = observer;
  observer = NULL;
  Frame frame;
  frame_open(&frame, NULL, NULL, NULL, &trace->status);
  bool repeats = is_one_element_repeated(value);
  Tensor *dense = repeats ? frame_view(&frame, value, 0, 0, NULL, NULL) : frame_readable(&frame, (Tensor *)value);
  Tensor *shape = repeats ? frame_shape(&frame, value) : NULL;
  int local = is_tracing() ? add_constant(dense) : 0;
  if (repeats && is_tracing()) {
    Instruction broadcast = {DO_OP, .op = &op_table[OP_BroadcastTo], .attrs = (Attr[OP_MAX_ATTRS]){{.i = 0}},
                             .input_count = 2, 1};
    local = trace_emit(broadcast, (int[]){local, add_constant(shape)}, false);
  }
  frame_close(&frame);
  observer = watching;
  return local;
}

int trace_local_of(const Tensor *value) {
  if (!is_tracing()) return 0;
  int local = value->form == TENSOR_VALUE ? mark_number(&trace->marks, value) : -1;
  // An op that is given a tensor without its elements reads only the dtype and shape.
  if (value->form != TENSOR_VALUE) {
    static const int64_t no_strides[MAX_RANK];
    Tensor *zero = tensor_zeros(&host_device, value->dtype, 0, NULL, &trace->status);
    Tensor *zeros =
        zero ? tensor_over(zero->buffer, zero->data, zero->dtype, value->rank, value->shape, no_strides, &trace->status)
             : NULL;
    local = zeros ? constant_local(zeros) : 0;
    release(zeros);
    release(zero);
    return local;
  }
  if (local >= 0 && trace->values.items[local].layout == layout_in_buffer(value)) return local;
  if (local < 0 || !trace->values.items[local].varies) return constant_local(value);
  fail(&trace->status, TF_FAILED_PRECONDITION, "it views a tensor in a way that no op describes");
  return 0;
}
