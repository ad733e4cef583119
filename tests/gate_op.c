// A user op with which tests hold an executor's queue: Gate copies its input once the int at the address `flag` is set,
// or once `microseconds` have passed.
#include <pytensor.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { NAP_MICROSECONDS = 1000 };

static void shape_rule(const PT_UserCall *call, TF_Status *status) {
  (void)status;
  call->outputs[0] = call->inputs[0];
}

static void kernel(const PT_UserCall *call, TF_Status *status) {
  atomic_int never = 0, *flag = call->attrs[0].i ? (atomic_int *)call->attrs[0].i : &never;
  for (int64_t left = call->attrs[1].i; left > 0 && !*flag; left -= NAP_MICROSECONDS) usleep(NAP_MICROSECONDS);
  if (flag != &never && !*flag) TF_SetStatus(status, TF_DEADLINE_EXCEEDED, "nothing opened the gate");
  const PT_Operand *x = &call->inputs[0];
  memcpy(call->outputs[0].data, x->data, (size_t)x->num_elements * TF_DataTypeSize(x->dtype));
}

static const PT_UserOp gate = {
    .name = "Gate",
    .inputs = (const PT_UserArg[]){{.name = "x"}},
    .num_inputs = 1,
    .outputs = (const PT_UserArg[]){{.name = "y"}},
    .num_outputs = 1,
    .types = (const TF_DataType[]){TF_FLOAT, TF_INT64, TF_BOOL},
    .num_types = 3,
    .attrs = (const PT_Attr[]){{.name = "flag", .type = TF_ATTR_INT, .is_set = true, .i = 0},
                               {.name = "microseconds", .type = TF_ATTR_INT, .is_set = true, .i = 20000000}},
    .num_attrs = 2,
    .shape_rule = shape_rule,
    .kernel = kernel,
};

__attribute__((constructor)) static void register_gate(void) { PT_RegisterOp(&gate, NULL); }
