#include "autograd/gathered_parts.h"

#include <string.h>

#include "op_functions.h"

// A pass over the whole input costs little beside a gather of more than this share of it.
enum { LARGEST_SHARE = 16 };

// As IndexGather's attributes describe it.
typedef struct {
  int axis, depth, batch_dims;
  bool along;
} Gather;

static bool describe(Frame *frame, const Step *step, Gather *gather) {
  bool is_tensorflows = step->op == &op_table[OP_GatherV2];
  if (!is_tensorflows && strstr(ATTR(step, bounds).text, "skip")) return false;
  const Tensor *given = is_tensorflows ? frame_readable(frame, step->in[2]) : NULL;
  if (is_tensorflows && !given) return false;
  int64_t axis = given ? load_int(given->dtype, given->data) : ATTR(step, axis).i;
  int rank = step->in[0]->rank, batch_dims = (int)ATTR(step, batch_dims).i;
  *gather = (Gather){
      .axis = (int)(axis + rank) % rank,
      .depth = is_tensorflows ? 1 : step->input_count - 1,
      .batch_dims = batch_dims < 0 ? batch_dims + step->in[1]->rank : batch_dims,
      .along = !is_tensorflows && ATTR(step, along).i,
  };
  return true;
}

bool gathers_part(Frame *frame, const Step *step) {
  if (step->op != &op_table[OP_IndexGather] && step->op != &op_table[OP_GatherV2]) return false;
  if (step->out[0]->size >= step->in[0]->size / LARGEST_SHARE) return false;
  Gather gather;
  return describe(frame, step, &gather) && (gather.axis > 0 || gather.depth > 1 || gather.along);
}

// The coordinates along one axis of the input, in a shape that broadcasts to the output's.
static Tensor *coordinates(Frame *frame, const Step *step, Gather gather, int axis) {
  int rank = step->out[0]->rank, growth = rank - step->in[0]->rank;
  int64_t dims[MAX_RANK];
  for (int i = 0; i < rank; i++) dims[i] = 1;
  Tensor *length = frame_int(frame, step->in[0]->shape[axis]);
  if (axis < gather.axis || axis >= gather.axis + gather.depth) {
    dims[axis < gather.axis ? axis : axis + growth] = step->in[0]->shape[axis];
    return reshaped(frame, op_Range(frame, frame_int(frame, 0), length, frame_int(frame, 1)), rank, dims);
  }
  Tensor *indices = step->in[1 + axis - gather.axis];
  int picks_rank = growth + gather.depth + gather.batch_dims;
  for (int i = 0; i < indices->rank; i++) {
    int pick = i + picks_rank - indices->rank;
    dims[gather.along               ? i
         : pick < gather.batch_dims ? pick
                                    : pick - gather.batch_dims + gather.axis] = indices->shape[i];
  }
  if (indices->dtype != TF_INT64) indices = op_Cast(frame, indices, TF_INT64, false);
  return reshaped(frame, op_FloorMod(frame, indices, length), rank, dims);
}

Tensor *gathered_positions(Frame *frame, const Step *step) {
  Gather gather;
  if (!describe(frame, step, &gather)) return NULL;
  Tensor *positions = coordinates(frame, step, gather, 0);
  for (int axis = 1; axis < step->in[0]->rank; axis++) {
    positions = op_Mul(frame, positions, frame_int(frame, step->in[0]->shape[axis]));
    positions = op_AddV2(frame, positions, coordinates(frame, step, gather, axis));
  }
  return positions;
}

static Tensor *joined(Frame *frame, Tensor *const *parts, int count) {
  Tensor **vectors = frame_array(frame, count, sizeof *vectors);
  for (int i = 0; vectors && i < count; i++) vectors[i] = reshaped(frame, parts[i], 1, &parts[i]->size);
  return !vectors ? NULL : count == 1 ? vectors[0] : op_ConcatV2(frame, vectors, count, frame_int(frame, 0));
}

Tensor *add_gathered_parts(Frame *frame, Tensor *total, Tensor *const *positions, Tensor *const *values, int count) {
  if (!total) return NULL;
  Tensor *places = joined(frame, positions, count), *flat = reshaped(frame, total, 1, &total->size);
  flat = op_IndexScatter(frame, flat, &places, 1, joined(frame, values, count), 0, 0, false, "strict", true);
  return reshaped(frame, flat, total->rank, total->shape);
}
