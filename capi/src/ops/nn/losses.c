#include "ops.h"

bool mean_cross_entropy(Call *call) {
  Frame *frame = call->frame;
  Tensor *logits = call->in[0], *labels = call->in[1], *results[2];
  bool are_classes = dtype_is_integer(labels->dtype);
  if (!are_classes && !expect_shape(call, 1, logits->rank, logits->shape)) return false;
  // One row's loss may be too large for a float16, though the mean is not.
  if (logits->dtype == TF_HALF && !(logits = op_Cast(frame, logits, TF_FLOAT, false))) return false;
  DType dtype = !are_classes ? logits->dtype : labels->dtype == TF_INT32 ? TF_INT32 : TF_INT64;
  if (labels->dtype != dtype) labels = op_Cast(frame, labels, dtype, false);
  bool ok = are_classes ? op_SparseSoftmaxCrossEntropyWithLogits(frame, logits, labels, results)
                        : op_SoftmaxCrossEntropyWithLogits(frame, logits, labels, results);
  if (!ok) return false;
  int64_t axes[MAX_RANK];
  for (int i = 0; i < results[0]->rank; i++) axes[i] = i;
  Tensor *mean = op_Mean(frame, results[0], frame_ints(frame, axes, results[0]->rank), false);
  return call_return(call, 0, logits == call->in[0] ? mean : op_Cast(frame, mean, TF_HALF, false));
}
