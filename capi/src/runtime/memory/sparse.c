#include "runtime/memory/sparse.h"

#include "op_functions.h"
#include "runtime/memory/storage.h"

typedef struct {
  Object object;
  Lock lock;
  Tensor *rows;    // NULL once it is dense
  Tensor *values;  // an alias, so that they can be scaled in place
  bool is_merged;
} Sparse;

static void destroy_sparse(Object *object) {
  release(((Sparse *)object)->rows);
  release(((Sparse *)object)->values);
}

// Gives it other contents, which mean the same. NULL `rows` make it dense.
static bool hold(Sparse *sparse, Tensor *rows, Tensor *values, Status *status) {
  Tensor *constant = values ? tensor_detach(values, status) : NULL;
  Tensor *alias = constant ? alias_of_copy(constant, status) : NULL;
  release(constant);
  if (!alias) return false;
  destroy_sparse(&sparse->object);
  sparse->rows = retain(rows);
  sparse->values = alias;
  return true;
}

bool check_sparse_parts(const Tensor *rows, const Tensor *values, Status *status) {
  if (!dtype_is_integer(rows->dtype) || !dtype_is_inexact(values->dtype)) {
    return fail_because(status, PT_CAUSE_DTYPE, "rows must be integers and values floating or complex, not %s and %s",
                        dtype_name(rows->dtype), dtype_name(values->dtype));
  }
  if (rows->rank == 1 && values->rank > 0 && values->shape[0] == rows->size) return true;
  return invalid(status, "rows must be a vector with one entry for each row of values, but their shapes are %s and %s",
                 SHAPE_OF(rows), SHAPE_OF(values));
}

static Tensor *as_int64(Frame *frame, Tensor *rows) {
  return !rows || rows->dtype == TF_INT64 ? rows : op_Cast(frame, rows, TF_INT64, false);
}

static Tensor *on_host(Frame *frame, Tensor *x) {
  return x->device->interface->host_memory ? x : frame_readable(frame, x);
}

static Shape with_height(const Tensor *x, int64_t height) {
  Shape shape;
  shape_set(&shape, x->rank, x->shape);
  shape.dims[0] = height;
  return shape;
}

Tensor *sparse_new(Frame *frame, Tensor *rows, Tensor *values, int64_t height) {
  Status *status = frame->status;
  if (!rows || !values || !check_sparse_parts(rows, values, status)) return NULL;
  if (!(values = on_host(frame, values))) return NULL;
  rows = frame_to_device(frame, as_int64(frame, rows), values->device);
  if (!rows || !(rows = frame_own(frame, tensor_snapshot(rows, status)))) return NULL;

  Shape whole = with_height(values, height);
  Tensor *layout = frame_view(frame, values, 0, whole.rank, whole.dims, NULL);
  Sparse *sparse = layout ? frame_own(frame, object_new_zeroed(sizeof *sparse, destroy_sparse, status)) : NULL;
  if (!sparse || !hold(sparse, rows, values, status)) return NULL;
  layout->mark = 0;
  return frame_own(frame, tensor_clone_as(layout, TENSOR_SPARSE, sparse, status));
}

Tensor *sparse_gather_gradient(Frame *frame, const Tensor *table, Tensor *indices, Tensor *grad) {
  Shape shape = with_height(table, indices->size);
  Tensor *rows = as_int64(frame, reshaped(frame, indices, 1, &indices->size));
  rows = op_FloorMod(frame, rows, frame_int(frame, table->shape[0]));
  return sparse_new(frame, rows, reshaped(frame, grad, shape.rank, shape.dims), table->shape[0]);
}

Tensor *sparse_contents(const Tensor *tensor, Tensor **rows) {
  Sparse *sparse = (Sparse *)tensor->payload;
  lock_acquire(&sparse->lock);
  *rows = retain(sparse->rows);
  Tensor *values = retain(sparse->values);
  lock_release(&sparse->lock);
  return UNLIKELY(observer) ? observer->sparse_read(tensor, rows, values) : values;
}

Tensor *sparse_parts(Frame *frame, Tensor *tensor, Tensor **rows) {
  *rows = NULL;
  if (!tensor || tensor->form == TENSOR_VALUE) return tensor;
  if (tensor->form == TENSOR_SPARSE) {
    tensor = frame_own(frame, sparse_contents(tensor, rows));
    *rows = frame_own(frame, *rows);
  }
  return status_ok(frame->status) ? frame_own(frame, stored_value(tensor, frame->status)) : NULL;
}

static Tensor *scatter_rows(Frame *frame, Tensor *table, Tensor *rows, Tensor *values, bool accumulate) {
  return op_IndexScatter(frame, table, &rows, 1, values, 0, 0, false, "strict", accumulate);
}

static Tensor *spread(Frame *frame, Tensor *rows, Tensor *values, int64_t height) {
  if (!rows || !values) return NULL;
  Shape shape = with_height(values, height);
  return scatter_rows(frame, zeros_view(frame, values->dtype, shape.rank, shape.dims), rows, values, true);
}

Tensor *merge_repeated_rows(Frame *frame, Tensor **rows, Tensor *values) {
  Tensor *given = *rows, *sorted = op_Sort(frame, given, 0, false), *runs[2];
  if (!op_Runs(frame, sorted, runs)) return NULL;
  *rows = op_GatherV2(frame, sorted, runs[0], frame_int(frame, 0), 0);
  return spread(frame, op_SearchSorted(frame, *rows, given, "left"), values, runs[0]->size);
}

Tensor *sparse_to_dense(Frame *frame, Tensor *tensor) {
  Tensor *rows, *values = sparse_parts(frame, tensor, &rows);
  return rows ? spread(frame, rows, values, tensor->shape[0]) : values;
}

Tensor *sparse_or_value(Frame *frame, Tensor *tensor) {
  Tensor *rows, *values = sparse_parts(frame, tensor, &rows);
  if (!values) return NULL;
  return rows ? sparse_new(frame, rows, values, tensor->shape[0])
              : frame_own(frame, tensor_snapshot(values, frame->status));
}

Tensor *sparse_to_device(Frame *frame, Tensor *tensor, const Device *device) {
  if (tensor->form != TENSOR_SPARSE) return frame_to_device(frame, tensor, device);
  Tensor *rows, *values = sparse_parts(frame, tensor, &rows);
  if (!rows || !device->interface->host_memory) return frame_to_device(frame, sparse_to_dense(frame, tensor), device);
  return sparse_new(frame, rows, frame_to_device(frame, values, device), tensor->shape[0]);
}

// A long sum must not outgrow the table. So each row of the table gets one entry, in which those that are not listed
// name one that is, and add zero to it.
static Tensor *no_larger_than_table(Frame *frame, Tensor *rows, Tensor *values, int64_t height) {
  if (!rows || rows->size <= height) return sparse_new(frame, rows, values, height);
  Tensor *listed =
      op_BroadcastTo(frame, op_Min(frame, rows, frame_int(frame, 0), false), frame_ints(frame, &height, 1));
  return sparse_new(frame, scatter_rows(frame, listed, rows, rows, false), spread(frame, rows, values, height), height);
}

Tensor *sparse_add(Frame *frame, Tensor *a, Tensor *b) {
  Tensor *rows[2], *values[] = {sparse_parts(frame, a, &rows[0]), sparse_parts(frame, b, &rows[1])};
  if (!values[0] || !values[1]) return NULL;
  if (!rows[0] && !rows[1]) return op_AddV2(frame, values[0], values[1]);
  if (rows[0] && rows[1]) {
    Tensor *axis = frame_int(frame, 0), *all_rows = op_ConcatV2(frame, rows, 2, axis);
    return no_larger_than_table(frame, all_rows, op_ConcatV2(frame, values, 2, axis), a->shape[0]);
  }
  int few = rows[1] != NULL;
  return scatter_rows(frame, values[!few], rows[few], values[few], true);
}

// For the callers that have no frame. They may have no status either, which a frame needs: gives the one that it uses.
static Status *open_plain_frame(Frame *frame, Status *status, Status *spare) {
  if (!status) status_reset(status = spare);
  frame_open(frame, NULL, NULL, NULL, status);
  return status;
}

Tensor *sparse_read(const Tensor *tensor, Status *status) {
  Frame frame;
  Status unread;
  open_plain_frame(&frame, status, &unread);
  Tensor *whole = retain(sparse_to_dense(&frame, (Tensor *)tensor));
  frame_close(&frame);
  if (whole) tensor_take_identity(whole, tensor);
  return whole;
}

typedef enum { AS_MERGED_ROWS, AS_DENSE } Storing;

static bool store_as(const Tensor *tensor, Storing storing, Status *status) {
  Sparse *sparse = (Sparse *)tensor->payload;
  Frame frame;
  Status unread;
  OBSERVE(stop, "it merges the rows of a sparse gradient, or writes to it");
  status = open_plain_frame(&frame, status, &unread);
  lock_acquire(&sparse->lock);
  Tensor *rows = sparse->rows;
  bool changes = rows && (storing == AS_DENSE || !sparse->is_merged);
  Tensor *values = changes ? frame_own(&frame, stored_value(sparse->values, status)) : NULL;
  if (values && storing == AS_DENSE) {
    hold(sparse, NULL, spread(&frame, rows, values, tensor->shape[0]), status);
  } else if (values) {
    values = merge_repeated_rows(&frame, &rows, values);
    sparse->is_merged = hold(sparse, rows, values, status);
  }
  lock_release(&sparse->lock);
  frame_close(&frame);
  return status_ok(status);
}

bool sparse_merge(const Tensor *tensor, Status *status) { return store_as(tensor, AS_MERGED_ROWS, status); }

Tensor *sparse_make_dense(const Tensor *tensor, Status *status) {
  // Once it is dense, its alias never changes.
  Tensor *dense = store_as(tensor, AS_DENSE, status) ? tensor_clone(((Sparse *)tensor->payload)->values, status) : NULL;
  if (dense) tensor_take_identity(dense, tensor);
  return dense;
}
