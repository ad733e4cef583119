#include <inttypes.h>

#include "cpu/copy.h"
#include "ops.h"

bool check_rows_kernel(Call *call) {
  const Tensor *rows = call->in[0];
  int64_t height = ATTR(call, height).i;
  for (int64_t i = 0; i < rows->size; i++) {
    int64_t row = load_int(rows->dtype, rows->data + i * dtype_size(rows->dtype));
    if (row >= 0 && row < height) continue;
    return fail_because(call->status, PT_CAUSE_INDEX,
                        "rows[%" PRId64 "] is %" PRId64 ", which is not in [0, %" PRId64 ")", i, row, height);
  }
  return copy_tensor(call->out[0], rows, call->status);
}
