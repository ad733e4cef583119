// The other forms of non-maximum suppression, over NonMaxSuppressionV3.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ops.h"

// Of any score. The threshold is an input, or else an attribute.
bool compose_older_suppression(Call *call) {
  Frame *frame = call->frame;
  Tensor **in = call->in;
  Tensor *overlap = call->input_count > 3 ? in[3] : frame_scalar(frame, TF_FLOAT, ATTR(call, iou_threshold).f);
  Tensor *lowest = frame_scalar_like(frame, overlap, -INFINITY);
  return call_return(call, 0, op_NonMaxSuppressionV3(frame, in[0], in[1], in[2], overlap, lowest));
}

static bool read_positive(Call *call, int index, int64_t *value) {
  return read_int(call, index, value) && (*value > 0 || invalid(call->status, "%s must be positive, but is %" PRId64,
                                                                call_input_name(call, index), *value));
}

bool combined_suppression_rule(Call *call) {
  if (!expect_rank(call, 0, 4) || !expect_rank(call, 1, 3)) return false;
  const int64_t *scores = call->in[1]->shape;
  int64_t variants = call->in[0]->shape[2] == 1 ? 1 : scores[2], per_class, total;
  if (!expect_shape(call, 0, 4, (int64_t[]){scores[0], scores[1], variants, 4})) return false;
  for (int i = 2; i < call->input_count; i++) {
    if (!expect_rank(call, i, 0)) return false;
  }
  if (!read_positive(call, 2, &per_class) || !read_positive(call, 3, &total)) return false;
  if (ATTR(call, pad_per_class).i) total = min_i64(total, per_class * min_i64(scores[2], total));
  int64_t shape[] = {scores[0], total, 4};
  return call_output(call, 0, 3, shape) && call_output(call, 1, 2, shape) && call_output(call, 2, 2, shape) &&
         call_output(call, 3, 1, shape);
}

typedef struct {
  float score, label;
  const float *box;
} Detection;

static int best_first(const void *first, const void *second) {
  const Detection *a = first, *b = second;
  if (a->score != b->score) return a->score > b->score ? -1 : 1;
  if (a->label != b->label) return a->label < b->label ? -1 : 1;
  return (a->box > b->box) - (a->box < b->box);
}

// Returns how many it found.
static int64_t detect_class(Call *call, int64_t image, int64_t label, Detection *found) {
  const Tensor *all_boxes = call->in[0], *all_scores = call->in[1];
  int64_t count = all_scores->shape[1], classes = all_scores->shape[2], box_step = 4 * all_boxes->shape[2];
  int64_t first_box = image * count * box_step + (box_step > 4 ? 4 * label : 0),
          first_score = image * count * classes + label;
  Frame frame;
  frame_open_within(&frame, call->frame);
  Tensor *boxes = frame_view(&frame, all_boxes, first_box, 2, (int64_t[]){count, 4}, (int64_t[]){box_step, 1});
  Tensor *scores = frame_view(&frame, all_scores, first_score, 1, &count, &classes);
  const Tensor *picks = op_NonMaxSuppressionV3(&frame, boxes, scores, call->in[2], call->in[4], call->in[5]);
  int64_t picked = picks ? picks->size : 0;
  for (int64_t i = 0; i < picked; i++) {
    int64_t pick = ((const int32_t *)picks->data)[i];
    found[i] = (Detection){((const float *)scores->data)[pick * classes], (float)label,
                           (const float *)boxes->data + pick * box_step};
  }
  frame_close(&frame);
  return picked;
}

static void return_detections(Call *call, int64_t image, const Detection *found, int64_t count) {
  int64_t room = call->out[1]->shape[1], kept = min_i64(count, room);
  bool clips = ATTR(call, clip_boxes).i;
  for (int64_t i = 0, at = image * room; i < kept; i++, at++) {
    for (int edge = 0; edge < 4; edge++) {
      float place = found[i].box[edge];
      ((float *)call->out[0]->data)[4 * at + edge] = clips && place < 0 ? 0 : clips && place > 1 ? 1 : place;
    }
    ((float *)call->out[1]->data)[at] = found[i].score;
    ((float *)call->out[2]->data)[at] = found[i].label;
  }
  ((int32_t *)call->out[3]->data)[image] = (int32_t)kept;
}

bool combined_suppression_kernel(Call *call) {
  for (int i = 0; i < call->output_count; i++) memset(call->out[i]->data, 0, tensor_bytes(call->out[i]));
  if (call->in[1]->size == 0) return true;
  const int64_t *shape = call->in[1]->shape, per_class = min_i64(*(const int32_t *)call->in[2]->data, shape[1]);
  Detection *found = frame_array(call->frame, per_class * shape[2], sizeof *found);
  for (int64_t image = 0; status_ok(call->status) && image < shape[0]; image++) {
    int64_t count = 0;
    for (int64_t label = 0; label < shape[2]; label++) count += detect_class(call, image, label, found + count);
    qsort(found, count, sizeof *found, best_first);
    return_detections(call, image, found, count);
  }
  return status_ok(call->status);
}
