#include "ops/math/fourier.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "ops.h"

static int64_t spectrum_length(int64_t length) { return length / 2 + 1; }
static int64_t last_dim(const Tensor *tensor) { return tensor->shape[tensor->rank - 1]; }

static double scale_for(const char *divisor, int64_t length) {
  if (strcmp(divisor, "one") == 0) return 1;
  return 1 / (strcmp(divisor, "root") == 0 ? sqrt((double)length) : (double)length);
}

static bool plan_transform(Call *call, FourierKind kind, int64_t axis, bool inverse) {
  const Tensor *input = call->in[0];
  FourierPlan *plan = CALL_PLAN(call, FourierPlan);
  if (!expect_min_rank(call, 0, 1) || !normalize_axis(axis, input->rank, &plan->axis, call->status)) return false;
  DType output_dtype = call_output_dtype(call, 0);
  if (dtype_real(input->dtype) != dtype_real(output_dtype)) {
    return fail_because(call->status, PT_CAUSE_DTYPE, "Treal and Tcomplex must have the same precision, not %s and %s",
                        dtype_name(input->dtype), dtype_name(output_dtype));
  }
  int64_t length = ATTR(call, length).i, given = input->shape[plan->axis];
  if (length == -1) length = kind == SPECTRUM_TO_REAL ? 2 * max_i64(given - 1, 0) : given;
  if (length == 0 && kind != COMPLEX_TO_COMPLEX) {
    return invalid(call->status, "a real signal needs at least 1 sample, and the length is 0 for input %s",
                   SHAPE_OF(input));
  }
  plan->kind = kind;
  plan->length = length;
  plan->input_length = kind == SPECTRUM_TO_REAL ? spectrum_length(length) : length;
  plan->inverse = inverse;
  plan->scale = scale_for(ATTR(call, divisor).text, length);
  Shape shape;
  shape_set(&shape, input->rank, input->shape);
  shape.dims[plan->axis] = kind == REAL_TO_SPECTRUM ? spectrum_length(length) : length;
  return call_output(call, 0, shape.rank, shape.dims);
}

bool fourier_rule(Call *call) {
  return plan_transform(call, COMPLEX_TO_COMPLEX, ATTR(call, axis).i, ATTR(call, inverse).i);
}

bool real_to_spectrum_rule(Call *call) { return plan_transform(call, REAL_TO_SPECTRUM, -1, false); }
bool spectrum_to_real_rule(Call *call) { return plan_transform(call, SPECTRUM_TO_REAL, -1, true); }

Tensor *fit_length(Frame *frame, Tensor *tensor, int axis, int64_t length) {
  if (!tensor || tensor->shape[axis] == length) return tensor;
  Shape shape;
  shape_set(&shape, tensor->rank, tensor->shape);
  if (length < tensor->shape[axis]) {
    int64_t origin[MAX_RANK] = {0};
    shape.dims[axis] = length;
    return op_Slice(frame, tensor, frame_ints(frame, origin, shape.rank), frame_ints(frame, shape.dims, shape.rank));
  }
  shape.dims[axis] = length - tensor->shape[axis];
  Tensor *parts[] = {tensor, frame_zeros(frame, tensor->dtype, shape.rank, shape.dims)};
  return op_ConcatV2(frame, parts, COUNT_OF(parts), frame_int(frame, axis));
}

Tensor *fit_to_input(Frame *frame, Tensor *grad, Tensor *input, int64_t axis) {
  if (axis < 0) axis += input->rank;
  return fit_length(frame, grad, (int)axis, input->shape[axis]);
}

// Multiplies by `factor` each frequency that also stands for its negative.
static Tensor *scale_paired(Frame *frame, Tensor *spectrum, int64_t length, double factor) {
  if (!spectrum) return NULL;
  int64_t count = spectrum_length(length);
  Tensor *weights = frame_zeros(frame, spectrum->dtype, 1, &count);
  if (!weights) return NULL;
  for (int64_t k = 0; k < count; k++) {
    store_double(weights->dtype, weights->data + k * dtype_size(weights->dtype),
                 k == 0 || 2 * k == length ? 1 : factor);
  }
  return op_Mul(frame, spectrum, weights);
}

Tensor *real_to_spectrum_gradient(Frame *frame, Tensor *grad, Tensor *input, int64_t length, const char *divisor) {
  if (length == -1) length = last_dim(input);
  Tensor *signal = op_SpectrumToReal(frame, scale_paired(frame, grad, length, 0.5), input->dtype, length, divisor);
  return fit_to_input(frame, signal, input, -1);
}

Tensor *spectrum_to_real_gradient(Frame *frame, Tensor *grad, Tensor *input, const char *divisor) {
  Tensor *spectrum = op_RealToSpectrum(frame, grad, input->dtype, -1, divisor);
  return fit_to_input(frame, scale_paired(frame, spectrum, last_dim(grad), 2), input, -1);
}

static bool read_fft_length(Call *call, int64_t *length) {
  if (!read_int(call, 1, length)) return false;
  return *length > 0 || invalid(call->status, "fft_length must be positive, not %" PRId64, *length);
}

bool compose_rfft(Call *call) {
  int64_t length;
  return read_fft_length(call, &length) &&
         call_return(call, 0, op_RealToSpectrum(call->frame, call->in[0], call_output_dtype(call, 0), length, "one"));
}

bool compose_irfft(Call *call) {
  int64_t length;
  return read_fft_length(call, &length) &&
         call_return(call, 0,
                     op_SpectrumToReal(call->frame, call->in[0], call_output_dtype(call, 0), length, "length"));
}
