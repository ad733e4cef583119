#include "tensorflow/data/buckets.h"

#include "ops.h"
#include "tensorflow/data/elements.h"

int64_t bucket_for(double value, const double *limits, int64_t count) {
  int64_t low = 0;
  for (int64_t high = count; low < high;) {
    int64_t middle = low + (high - low) / 2;
    if (value < limits[middle]) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

bool bucketize_rule(Call *call) {
  Attr limits = ATTR(call, boundaries);
  for (int i = 1; i < limits.count; i++) {
    if (limits.floats[i] < limits.floats[i - 1]) return invalid(call->status, "boundaries must be in ascending order");
  }
  return same_shape_rule(call);
}

bool bucketize_kernel(Call *call) {
  const Tensor *x = call->in[0];
  Attr limits = ATTR(call, boundaries);
  for (int64_t i = 0; i < x->size; i++) {
    set_int(call->out[0], i, bucket_for(load_double(x->dtype, element_at(x, i)), limits.floats, limits.count));
  }
  return true;
}
