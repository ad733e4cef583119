// SpaceToBatchND and BatchToSpaceND, in one pass: each position within a block is a strided copy between the space
// and a part of the batch.
#include <string.h>

#include "cpu/copy.h"
#include "ops.h"
#include "ops/arrays/copies.h"
#include "ops/arrays/slices.h"

static Region whole(const Tensor *x) {
  Region region = {.rank = x->rank};
  memcpy(region.shape, x->shape, x->rank * sizeof *x->shape);
  memcpy(region.strides, x->strides, x->rank * sizeof *x->strides);
  return region;
}

static Region narrowed(Region region, int axis, int64_t start, int64_t count, int64_t step) {
  if (count > 0) region.offset += start * region.strides[axis];
  if (count > 1) region.strides[axis] *= step;
  region.shape[axis] = count;
  return region;
}

static bool copy_into(Frame *frame, Tensor *to, Region region, const Tensor *from) {
  Tensor *target = region_view(frame, to, &region);
  return target && from && copy_tensor(target, from, frame->status);
}

// With a `zero` to pad with it copies from the space to the batch, and otherwise back.
static bool move_position(Frame *frame, const BlocksPlan *blocks, int64_t position, Tensor *space, Tensor *batch,
                          const Tensor *zero) {
  Region spaced = whole(space), grid = narrowed(whole(batch), 0, position * space->shape[0], space->shape[0], 1);
  for (int axis = blocks->shape.rank; axis >= 1; axis--) {
    int64_t block = blocks->shape.dims[axis - 1], cells = grid.shape[axis];
    // Cell i holds element i * block - shift of the space, if there is one.
    int64_t shift = blocks->margins[axis].before - position % block;
    int64_t first = divide_up(max_i64(shift, 0), block), end = divide_up(max_i64(shift + space->shape[axis], 0), block);
    position /= block;
    if (zero && !(copy_into(frame, batch, narrowed(grid, axis, 0, first, 1), zero) &&
                  copy_into(frame, batch, narrowed(grid, axis, end, cells - end, 1), zero))) {
      return false;
    }
    grid = narrowed(grid, axis, first, end - first, 1);
    spaced = narrowed(spaced, axis, first * block - shift, end - first, block);
  }
  return zero ? copy_into(frame, batch, grid, region_view(frame, space, &spaced))
              : copy_into(frame, space, spaced, region_view(frame, batch, &grid));
}

static bool move_positions(Call *call, Tensor *space, Tensor *batch, const Tensor *zero) {
  const BlocksPlan *blocks = CALL_PLAN(call, BlocksPlan);
  bool ok = true;
  for (int64_t position = 0; ok && position < blocks->size; position++) {
    Frame frame;
    frame_open_within(&frame, call->frame);
    ok = move_position(&frame, blocks, position, space, batch, zero);
    frame_close(&frame);
  }
  return ok;
}

bool space_to_batch_kernel(Call *call) {
  const Tensor *zero = frame_zeros(call->frame, call->in[0]->dtype, 0, NULL);
  return zero && move_positions(call, call->in[0], call->out[0], zero);
}

bool batch_to_space_kernel(Call *call) { return move_positions(call, call->out[0], call->in[0], NULL); }
