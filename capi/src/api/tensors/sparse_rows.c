// Sparse gradients.
#include "api/tensors/results.h"
#include "base/handle.h"
#include "ops.h"
#include "runtime/memory/sparse.h"
#include "runtime/memory/tensor_handles.h"
#include "runtime/scheduling/mode.h"

TFE_TensorHandle *PT_NewSelectedRows(const PT_Mode *mode, TFE_TensorHandle *rows_handle,
                                     TFE_TensorHandle *values_handle, int64_t height, TF_Status *status) {
  API_BEGIN(status);
  Frame frame;
  Tensor *rows = frame_open_in_mode(&frame, mode, status) ? frame_own(&frame, handle_value(rows_handle, status)) : NULL;
  Tensor *values = rows ? frame_own(&frame, handle_value(values_handle, status)) : NULL;
  if (values && frame.recording && recorder_follows_any(frame.recording, &values, 1)) {
    invalid(status, "no gradient flows through sparse rows, but their values need one: detach() them");
  }
  frame.recording = NULL;
  Tensor *sparse =
      status_ok(status) ? retain(sparse_new(&frame, op_CheckRows(&frame, rows, height), values, height)) : NULL;
  frame_close(&frame);
  return tensor_handle_new(sparse, status);
}

static bool lend_parts(TFE_TensorHandle *handle, bool merged, TFE_TensorHandle **rows_out,
                       TFE_TensorHandle **values_out, Status *status) {
  Tensor *tensor = handle_tensor(handle, status), *rows = NULL;
  bool is_sparse = tensor && tensor->form == TENSOR_SPARSE;
  Tensor *values = is_sparse && (!merged || sparse_merge(tensor, status)) ? sparse_contents(tensor, &rows) : NULL;
  Tensor *numbers = rows && rows_out ? alias_of_copy(rows, status) : NULL;
  if (rows_out) *rows_out = tensor_handle_new(numbers, status);
  if (values_out) {
    Tensor *shared = rows && status_ok(status) ? tensor_clone(values, status) : NULL;
    *values_out = tensor_handle_new(shared, status);
  }
  if (rows_out && !status_ok(status)) {
    handle_delete(HANDLE_TENSOR, *rows_out);
    *rows_out = NULL;
  }
  release(tensor);
  release(rows);
  release(values);
  return rows && status_ok(status);
}

bool PT_SelectedRows(TFE_TensorHandle *handle, TFE_TensorHandle **rows, TFE_TensorHandle **values, TF_Status *status) {
  API_BEGIN(status);
  return lend_parts(handle, rows || values, rows, values, status);
}

bool PT_UnmergedRows(TFE_TensorHandle *handle, TFE_TensorHandle **rows, TFE_TensorHandle **values, TF_Status *status) {
  API_BEGIN(status);
  return lend_parts(handle, false, rows, values, status);
}
