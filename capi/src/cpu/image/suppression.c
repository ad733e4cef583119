// Non-maximum suppression. Candidates wait in a heap, and each is compared only with the picks that it has
// not met.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/blocking.h"
#include "ops.h"

enum { MANY_BOXES = 256 };

typedef struct {
  float top, left, bottom, right;
  double area;  // which may be beyond the range of a float
} Box;

typedef struct {
  float score;
  int32_t index, picks_met;
} Candidate;

typedef struct {
  int64_t most;
  float overlap, score, sigma;
} Limits;

static float smaller(float a, float b) { return b < a ? b : a; }
static float larger(float a, float b) { return a < b ? b : a; }

// Any two opposite corners give the box.
static Box box_of(const float *corners) {
  Box box = {smaller(corners[0], corners[2]), smaller(corners[1], corners[3]), larger(corners[0], corners[2]),
             larger(corners[1], corners[3]), 0};
  box.area = ((double)box.bottom - box.top) * ((double)box.right - box.left);
  return box;
}

static float intersection_over_union(Box a, Box b) {
  if (a.area <= 0 || b.area <= 0) return 0;
  double height = (double)smaller(a.bottom, b.bottom) - larger(a.top, b.top);
  double width = (double)smaller(a.right, b.right) - larger(a.left, b.left);
  double shared = (height < 0 ? 0 : height) * (width < 0 ? 0 : width);
  return (float)(shared / (a.area + b.area - shared));
}

static bool precedes(Candidate a, Candidate b) {
  return a.score > b.score || (a.score == b.score && a.index < b.index);
}

static void sift_down(Candidate *heap, int64_t count, int64_t at) {
  Candidate moving = heap[at];
  for (int64_t child; (child = 2 * at + 1) < count; at = child) {
    if (child + 1 < count && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], moving)) break;
    heap[at] = heap[child];
  }
  heap[at] = moving;
}

// Lowers the candidate's score for its overlaps with new picks. False once it is out of the running.
static bool meet_picks(Candidate *candidate, Box box, const Box *picked, int32_t picks, const Limits *limits) {
  float decay = limits->sigma > 0 ? -0.5f / limits->sigma : 0;
  for (int32_t i = picks - 1; i >= candidate->picks_met; i--) {
    float overlap = intersection_over_union(box, picked[i]);
    if (limits->sigma == 0 && overlap > limits->overlap) return false;
    if (decay != 0 && overlap != 0) candidate->score *= expf(decay * overlap * overlap);
    if (!(candidate->score > limits->score)) return false;
  }
  candidate->picks_met = picks;
  return true;
}

static int32_t pick_boxes(const Tensor *boxes, const Tensor *scores, const Limits *limits, Candidate *heap,
                          Candidate *picks, Box *picked) {
  int32_t waiting = 0, count = 0;
  for (int32_t i = 0; i < scores->size; i++) {
    float score = ((const float *)scores->data)[i];
    if (score > limits->score) heap[waiting++] = (Candidate){score, i, 0};
  }
  for (int32_t i = waiting / 2 - 1; i >= 0; i--) sift_down(heap, waiting, i);
  while (waiting > 0 && count < limits->most) {
    float score = heap->score;
    Box box = box_of((const float *)boxes->data + 4 * (int64_t)heap->index);
    bool survives = meet_picks(heap, box, picked, count, limits), is_best = survives && heap->score == score;
    if (is_best) {
      picks[count] = *heap;
      picked[count++] = box;
    }
    if (is_best || !survives) *heap = heap[--waiting];
    sift_down(heap, waiting, 0);
  }
  return count;
}

static bool read_limits(Call *call, Limits *limits) {
  double values[3] = {0};
  if (!expect_rank(call, 2, 0) || !read_int(call, 2, &limits->most)) return false;
  for (int i = 3; i < call->input_count; i++) {
    if (!expect_rank(call, i, 0) || !read_double(call, i, &values[i - 3])) return false;
  }
  *limits = (Limits){limits->most, (float)values[0], (float)values[1], (float)values[2]};
  if (limits->most < 0) return invalid(call->status, "max_output_size is negative: %" PRId64, limits->most);
  if (!(values[0] >= 0 && values[0] <= 1)) {
    return invalid(call->status, "iou_threshold must be in [0, 1], but is %g", values[0]);
  }
  return values[2] >= 0 || invalid(call->status, "soft_nms_sigma must not be negative, but is %g", values[2]);
}

// The outputs are the indices, then the scores if there are three, and last the count if there are two or
// more.
static bool return_picks(Call *call, const Candidate *picks, int32_t count, int64_t length) {
  int vectors = call->output_count == 3 ? 2 : 1;
  for (int i = 0; i < vectors; i++) {
    if (!call_output(call, i, 1, &length)) return false;
    memset(call->out[i]->data, 0, tensor_bytes(call->out[i]));
  }
  for (int64_t i = 0; i < count; i++) {
    ((int32_t *)call->out[0]->data)[i] = picks[i].index;
    if (vectors == 1) continue;
    Tensor *scores = call->out[1];
    store_double(scores->dtype, scores->data + i * dtype_size(scores->dtype), picks[i].score);
  }
  if (call->output_count == 1) return true;
  if (!call_output(call, vectors, 0, NULL)) return false;
  *(int32_t *)call->out[vectors]->data = count;
  return true;
}

bool suppression_kernel(Call *call) {
  Frame *frame = call->frame;
  int64_t count = call->in[1]->size;
  Limits limits;
  if (!expect_rank(call, 1, 1) || !expect_shape(call, 0, 2, (int64_t[]){count, 4}) || !read_limits(call, &limits)) {
    return false;
  }
  if (count > INT32_MAX) return invalid(call->status, "%" PRId64 " boxes are too many for int32 indices", count);
  if (count > MANY_BOXES) before_blocking();
  const Tensor *boxes = op_Cast(frame, call->in[0], TF_FLOAT, false);
  const Tensor *scores = op_Cast(frame, call->in[1], TF_FLOAT, false);
  Candidate *heap = frame_array(frame, count, sizeof *heap);
  Candidate *picks = frame_array(frame, min_i64(count, limits.most), sizeof *picks);
  Box *picked = frame_array(frame, min_i64(count, limits.most), sizeof *picked);
  if (!status_ok(call->status)) return false;
  int32_t found = pick_boxes(boxes, scores, &limits, heap, picks, picked);
  return return_picks(call, picks, found, ATTR(call, pad_to_max_output_size).i ? limits.most : found);
}
