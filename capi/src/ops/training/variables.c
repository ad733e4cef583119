#include "ops/training/variables.h"

#include <stdio.h>
#include <string.h>

#include "ops.h"
#include "runtime/memory/write.h"
#include "runtime/scheduling/context.h"

// NULL for an anonymous resource.
static bool read_name(Call *call, char **name) {
  Attr container = ATTR(call, container), shared_name = ATTR(call, shared_name);
  *name = NULL;
  if (!shared_name.text || strcmp(shared_name.text, ANONYMOUS_NAME) == 0) return true;
  if (!(*name = frame_array(call->frame, (int64_t)container.count + shared_name.count + sizeof "/", 1))) return false;
  sprintf(*name, "%s/%s", container.text, shared_name.text);
  return true;
}

void *return_resource(Call *call, const ResourceKind *kind, bool is_shared) {
  Frame *frame = call->frame;
  char *name = NULL;
  if (is_shared && !read_name(call, &name)) return NULL;
  Resource *resource =
      name ? context_resource(frame->context, kind, name, call->status) : resource_of_kind(kind, NULL, call->status);
  return call_return(call, 0, resource_new(frame, frame_own(frame, resource))) ? resource : NULL;
}

bool var_handle(Call *call) {
  char *name;
  if (ATTR(call, allowed_devices).count) {
    return fail(call->status, TF_UNIMPLEMENTED, "attribute allowed_devices is not supported: it must be empty");
  }
  if (!read_name(call, &name)) return false;
  Ints shape = ATTR_INTS(call, shape);
  PT_HandleData declared = {.dtype = ATTR(call, dtype).i, .num_dims = shape.count};
  for (int i = 0; i < shape.count; i++) declared.dims[i] = shape.values[i];
  Frame *frame = call->frame;
  Variable *variable = name ? context_variable(frame->context, frame->device, &declared, name, call->status)
                            : variable_new(frame->device, &declared, NULL, call->status);
  return call_return(call, 0, resource_new(frame, frame_own(frame, variable)));
}

static bool is_initialised(Variable *variable) {
  Tensor *value = variable_read(variable, NULL);
  release(value);
  return value != NULL;
}

bool var_is_initialized(Call *call) {
  Variable *variable = variable_of(call->in[0], call->status);
  return variable && call_return(call, 0, frame_scalar(call->frame, TF_BOOL, is_initialised(variable)));
}

static Tensor *current_value(Call *call) {
  Variable *variable = variable_of(call->in[0], call->status);
  if (!variable) return NULL;
  if (variable->dtype == ATTR(call, dtype).i) return frame_own(call->frame, variable_read(variable, call->status));
  fail_because(call->status, PT_CAUSE_DTYPE, "cannot read a %s variable as %s", dtype_name(variable->dtype),
               dtype_name(ATTR(call, dtype).i));
  return NULL;
}

bool read_variable(Call *call) { return call_return(call, 0, op_Identity(call->frame, current_value(call))); }

bool resource_gather(Call *call) {
  Frame *frame = call->frame;
  int64_t batch_dims = ATTR(call, batch_dims).i;
  if (batch_dims < 0) batch_dims += call->in[1]->rank;
  return call_return(call, 0,
                     op_GatherV2(frame, current_value(call), call->in[1], frame_int(frame, batch_dims), batch_dims));
}

bool assign_variable(Call *call) {
  Variable *variable = variable_of(call->in[0], call->status);
  return variable && variable_assign(variable, call->in[1], ATTR(call, validate_shape).i, call->status);
}

static bool combine(Call *call, Write *write) {
  Variable *variable = variable_of(call->in[0], call->status);
  return variable && write_to_variable(call->frame, variable, write);
}

bool assign_add_variable(Call *call) { return combine(call, &WRITE_OF(AddV2, call->in[1])); }
bool assign_sub_variable(Call *call) { return combine(call, &WRITE_OF(Sub, call->in[1])); }

bool destroy_resource(Call *call) {
  Resource *other = resource_named_by(call->in[0], NULL, NULL);
  if (other) {
    context_forget_resource(call->frame->context, other);
    return true;
  }
  Variable *variable = variable_of(call->in[0], call->status);
  if (!variable) return false;
  if (!ATTR(call, ignore_lookup_error).i && !is_initialised(variable)) {
    return fail(call->status, TF_NOT_FOUND, "the variable is uninitialised, or has been destroyed");
  }
  variable_destroy(variable);
  context_forget_variable(call->frame->context, variable);
  return true;
}
