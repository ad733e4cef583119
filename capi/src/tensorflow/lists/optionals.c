// An optional is a variant that holds some tensors, or none. A branch hands its gradient what it computed in these.
#include "function/plans/plan.h"
#include "ops.h"
#include "tensorflow/lists/payloads.h"

enum { MAX_NESTING = 64 };

typedef struct {
  Payload payload;
  int count, nesting;
  Tensor *components[];
} Optional;

static void destroy_optional(Object *object) {
  Optional *optional = (Optional *)object;
  for (int i = 0; i < optional->count; i++) release(optional->components[i]);
}

static const Optional *as_optional(const Tensor *x) {
  const Payload *payload = payload_of(x);
  return payload && payload->object.destroy == destroy_optional ? (const Optional *)payload : NULL;
}

static const Optional *read_optional(Call *call) {
  const Optional *optional = as_optional(call->in[0]);
  if (!optional) invalid(call->status, "the variant holds no optional");
  return optional;
}

bool optional_new_compose(Call *call) {
  Frame *frame = call->frame;
  size_t bytes = sizeof(Optional) + call->input_count * sizeof(Tensor *);
  Optional *optional = frame_own(frame, object_new_zeroed(bytes, destroy_optional, call->status));
  if (!optional) return false;
  for (int i = 0; i < call->input_count; i++) {
    Tensor *x = frame_own(frame, tensor_snapshot(call->in[i], call->status));
    if (!x) return false;
    const Optional *inner = as_optional(x);
    if (inner) optional->nesting = (int)max_i64(optional->nesting, inner->nesting + 1);
    if (optional->nesting >= MAX_NESTING) return invalid(call->status, "optionals nest at most %d deep", MAX_NESTING);
    optional->payload.is_followed |= holds_followed(x);
    if (!(optional->components[optional->count++] = payload_keep(frame, &optional->payload, x))) return false;
  }
  return call_return(call, 0, variant_new(frame, &optional->payload));
}

bool optional_has_value_compose(Call *call) {
  const Optional *optional = read_optional(call);
  return optional && call_return(call, 0, frame_scalar(call->frame, TF_BOOL, optional->count > 0));
}

bool optional_get_value_compose(Call *call) {
  const Optional *optional = read_optional(call);
  if (!optional) return false;
  if (optional->count != call->output_count)
    return invalid(call->status, "the optional holds %d tensors, not %d", optional->count, call->output_count);
  last_shapes_may_vary = true;
  for (int i = 0; i < optional->count; i++) {
    Tensor *x = optional->components[i];
    if (x->dtype != call_output_dtype(call, i)) {
      return fail_because(call->status, PT_CAUSE_DTYPE, "tensor %d of the optional is %s, not %s", i,
                          dtype_name(x->dtype), dtype_name(call_output_dtype(call, i)));
    }
    if (!call_return(call, i, op_Identity(call->frame, x))) return false;
  }
  return true;
}
