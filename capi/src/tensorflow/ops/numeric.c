// TensorFlow's later versions of the engine's numeric ops, and a few that only it has.
#include <string.h>

#include "tensorflow/ops/helpers.h"

// FusedBatchNorm tells a volume by its rank.
static const char *plane_format(const Call *call) { return ATTR(call, data_format).text[1] == 'C' ? "NCHW" : "NHWC"; }

bool mixed_batch_norm_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor **in = call->in, *results[6];
  DType dtype = ATTR(call, U).i;
  if (!op_FusedBatchNorm(frame, converted_to(frame, in[0], dtype), in[1], in[2], in[3], in[4], ATTR(call, epsilon).f,
                         ATTR(call, exponential_avg_factor).f, plane_format(call), ATTR(call, is_training).i,
                         results)) {
    return false;
  }
  results[0] = converted_to(frame, results[0], in[0]->dtype);
  results[5] = frame_scalar(frame, dtype, 0);
  return return_all(call, results);
}

bool mixed_batch_norm_grad_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *in[3], *results[5];
  for (int i = 0; i < 3; i++) in[i] = converted_to(frame, call->in[i], ATTR(call, U).i);
  if (!op_FusedBatchNormGrad(frame, in[0], in[1], in[2], call->in[3], call->in[4], ATTR(call, epsilon).f,
                             plane_format(call), ATTR(call, is_training).i, results)) {
    return false;
  }
  results[0] = converted_to(frame, results[0], call->in[0]->dtype);
  return return_all(call, results);
}

bool max_pool_v2_compose(Call *call) {
  Tensor **in = call->in;
  Shape window, steps;
  if (!read_ints(call, call->input_count - 2, &window) || !read_ints(call, call->input_count - 1, &steps)) return false;
  Ints ksize = {window.dims, window.rank}, strides = {steps.dims, steps.rank}, none = {NULL, 0};
  const char *padding = ATTR(call, padding).text, *format = ATTR(call, data_format).text;
  return call_return(call, 0,
                     call->op == &op_table[OP_MaxPoolV2]
                         ? op_MaxPool(call->frame, in[0], ksize, strides, padding, none, format)
                         : op_MaxPoolGrad(call->frame, in[0], in[1], in[2], ksize, strides, padding, none, format));
}

Tensor *truncated(Frame *frame, Tensor *x) { return dtype_is_float(x->dtype) ? op_Trunc(frame, x) : x; }

static bool holds_any(Frame *frame, Tensor *flags) {
  const Tensor *any = frame_readable(frame, op_ReduceAny(frame, flags, (Ints){0}, true, false));
  return any && *any->data;
}

bool check_numerics_kernel(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  memcpy(call->out[0]->data, x->data, tensor_bytes(x));
  if (!holds_any(frame, op_LogicalNot(frame, op_IsFinite(frame, x)))) return status_ok(call->status);
  bool has_nan = holds_any(frame, op_IsNan(frame, x)), has_infinity = holds_any(frame, op_IsInf(frame, x));
  return status_ok(call->status) && invalid(call->status, "%s : Tensor had %s values", ATTR(call, message).text,
                                            has_nan && has_infinity ? "Inf and NaN"
                                            : has_nan               ? "NaN"
                                                                    : "Inf");
}

bool in_top_k_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *scores = call->in[0];
  if (!expect_rank(call, 0, 2) || !expect_shape(call, 1, 1, scores->shape) || !expect_rank(call, 2, 0)) return false;
  Tensor *targets = op_ExpandDims(frame, converted_to(frame, call->in[1], TF_INT64), frame_int(frame, 1));
  Tensor *own = op_IndexGather(frame, scores, &targets, 1, 1, 0, true, "skip");
  Tensor *better = op_ReduceSum(frame, converted_to(frame, op_Greater(frame, scores, own), TF_INT64), INTS(1), false,
                                false, TF_INT64);
  Tensor *is_target = op_Equal(frame, targets, count_up(frame, scores->shape[1]), true);
  Tensor *is_valid = op_LogicalAnd(frame, op_ReduceAny(frame, is_target, INTS(1), false, false),
                                   op_ReduceAll(frame, op_IsFinite(frame, scores), INTS(1), false, false));
  return call_return(
      call, 0, op_LogicalAnd(frame, is_valid, op_Less(frame, better, converted_to(frame, call->in[2], TF_INT64))));
}

static bool read_lengths(Frame *frame, Tensor *given, int rank, int64_t *lengths) {
  if (!dims_equal(given->rank, given->shape, 1, &(int64_t){rank})) {
    return invalid(frame->status, "fft_length must have shape [%d], but has shape %s", rank, SHAPE_OF(given));
  }
  if (!(given = frame_readable(frame, given))) return false;
  for (int i = 0; i < rank; i++) {
    if ((lengths[i] = ((const int32_t *)given->data)[i]) < 0) return invalid(frame->status, "fft_length is negative");
  }
  return true;
}

Tensor *real_spectrum(Frame *frame, Tensor *x, Tensor *fft_length, int64_t rank, DType dtype) {
  int64_t lengths[3];
  if (!read_lengths(frame, fft_length, rank, lengths)) return NULL;
  x = op_RealToSpectrum(frame, x, dtype, lengths[rank - 1], "one");
  for (int i = 0; i < rank - 1; i++) x = op_FourierTransform(frame, x, i - rank, lengths[i], false, "one");
  return x;
}

Tensor *real_signal(Frame *frame, Tensor *x, Tensor *fft_length, int64_t rank, DType dtype) {
  int64_t lengths[3];
  if (!read_lengths(frame, fft_length, rank, lengths)) return NULL;
  for (int i = 0; i < rank - 1; i++) x = op_FourierTransform(frame, x, i - rank, lengths[i], true, "length");
  return op_SpectrumToReal(frame, x, dtype, lengths[rank - 1], "length");
}
