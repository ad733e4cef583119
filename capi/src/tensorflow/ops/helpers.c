#include "tensorflow/ops/helpers.h"

Tensor *converted_to(Frame *frame, Tensor *x, DType dtype) {
  return !x || x->dtype == dtype ? x : op_Cast(frame, x, dtype, false);
}

Tensor *widened(Frame *frame, Tensor *x) { return x && dtype_is_half(x->dtype) ? converted_to(frame, x, TF_FLOAT) : x; }

Tensor *conjugate_if_complex(Frame *frame, Tensor *x) { return dtype_is_complex(x->dtype) ? op_Conj(frame, x) : x; }

Tensor *as_rows(Frame *frame, Tensor *x, const Tensor *indices) {
  if (!x) return NULL;
  if (indices->rank > x->rank || !dims_equal(indices->rank, indices->shape, indices->rank, x->shape)) {
    invalid(frame->status, "the shape %s does not start with that of its indices, %s", SHAPE_OF(x), SHAPE_OF(indices));
    return NULL;
  }
  int64_t dims[MAX_RANK + 1] = {indices->size};
  int rank = 1;
  for (int i = indices->rank; i < x->rank; i++) dims[rank++] = x->shape[i];
  return reshaped(frame, x, rank, dims);
}

Tensor *checked_rows(Frame *frame, Tensor *indices, int64_t count) {
  return op_CheckRows(frame, converted_to(frame, indices, TF_INT64), count);
}

void share_attrs(const Call *call, const OpDef *op, Attr attrs[OP_MAX_ATTRS]) {
  for (int i = 0; i < op->attr_count; i++) {
    attrs[i] = op->attrs[i].inferred ? (Attr){0} : *attr_lookup(call->op, call->attrs, op->attrs[i].key);
  }
}
