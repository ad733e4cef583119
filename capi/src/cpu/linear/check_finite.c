// For results that have no NaN of their own to give, such as a rank.
#include <math.h>

#include "cpu/copy.h"
#include "ops.h"

bool check_finite_kernel(Call *call) {
  const Tensor *x = call->in[0];
  for (int64_t i = 0; i < x->size; i++) {
    if (isfinite(load_double(x->dtype, x->data + i * dtype_size(x->dtype)))) continue;
    return fail_because(call->status, PT_CAUSE_LINALG, "a matrix holds an infinity or a NaN");
  }
  return copy_tensor(call->out[0], x, call->status);
}
