// The loop of the matrix exponential, whose length depends on the matrices.
#include <inttypes.h>

#include "cpu/copy.h"
#include "ops.h"

// Enough to undo the scaling of any finite matrix.
enum { MOST_SQUARINGS = 2048 };

bool repeated_square_kernel(Call *call) {
  Tensor *counts = call->in[1];
  int64_t most = 0;
  for (int64_t i = 0; i < counts->size; i++) {
    int64_t count = ((const int64_t *)counts->data)[i];
    if (count < 0 || count > MOST_SQUARINGS) {
      return invalid(call->status, "count must be from 0 to %d, not %" PRId64, MOST_SQUARINGS, count);
    }
    most = max_i64(most, count);
  }
  Tensor *power = call->out[0];
  bool ok = copy_tensor(power, call->in[0], call->status);
  for (int64_t done = 0; ok && done < most; done++) {
    Frame turn;
    frame_open_within(&turn, call->frame);
    Tensor *is_due = op_Greater(&turn, counts, frame_int(&turn, done));
    Tensor *next = frame_readable(&turn, op_SelectV2(&turn, is_due, op_MatrixProduct(&turn, power, power), power));
    ok = next && copy_tensor(power, next, call->status);
    frame_close(&turn);
  }
  return ok;
}
