#include <inttypes.h>

#include "base/os/folder.h"
#include "base/os/paths.h"
#include "ops.h"
#include "tensorflow/checkpoints/bundle.h"

static Wire string_at(const Tensor *strings, int64_t index) {
  const TF_TString *cell = (const TF_TString *)strings->data + index;
  return wire_over(string_data(cell), string_size(cell));
}

// An input that has one string for each tensor.
static const Tensor *read_labels(Call *call, int index, int count) {
  const Tensor *labels = frame_readable(call->frame, call->in[index]);
  if (!labels || labels->size == count) return labels;
  invalid(call->status, "%s has %" PRId64 " strings, for %d tensors", call_input_name(call, index), labels->size,
          count);
  return NULL;
}

bool restore_compose(Call *call) {
  const char *prefix = path_in(call->frame, call->in[0]);
  const Tensor *names = read_labels(call, 1, call->output_count), *slices = read_labels(call, 2, call->output_count);
  if (!status_ok(call->status)) return false;
  BundleReader reader;
  bool ok = bundle_open(&reader, call->frame, prefix);
  for (int i = 0; ok && i < call->output_count; i++) {
    TensorSlice slice;
    Wire text = string_at(slices, i);
    ok = (!wire_left(text) || slice_from_text(text, &slice, call->status)) &&
         call_return(
             call, i,
             bundle_read(&reader, string_at(names, i), call_output_dtype(call, i), wire_left(text) ? &slice : NULL));
  }
  bundle_close(&reader);
  return ok;
}

bool save_compose(Call *call) {
  Frame *frame = call->frame;
  int count = call->input_count - 3;
  const char *prefix = path_in(frame, call->in[0]);
  const Tensor *names = read_labels(call, 1, count), *slices = read_labels(call, 2, count);
  SavedTensor *tensors = frame_array(frame, count, sizeof *tensors);
  for (int i = 0; status_ok(call->status) && i < count; i++)
    tensors[i] = (SavedTensor){string_at(names, i), string_at(slices, i), frame_readable(frame, call->in[3 + i])};
  return status_ok(call->status) && bundle_write(frame, prefix, tensors, count);
}

// One that is not empty stays.
static void remove_folder_of(Frame *frame, const char *prefix) {
  int length = folder_length(prefix);
  const char *folder = length ? format_path(frame, "%.*s", length, prefix) : NULL;
  if (folder) remove_path(folder);
}

bool merge_checkpoints_compose(Call *call) {
  Frame *frame = call->frame;
  const Tensor *given = expect_rank(call, 0, 1) ? frame_readable(frame, call->in[0]) : NULL;
  const char *merged = path_in(frame, call->in[1]);
  const char **prefixes = merged ? frame_array(frame, given->size, sizeof *prefixes) : NULL;
  int count = 0;
  for (int64_t i = 0; status_ok(call->status) && i < given->size; i++) {
    prefixes[count] = path_in(frame, frame_view(frame, given, i, 0, NULL, NULL));
    count += prefixes[count] && (!ATTR(call, allow_missing_files).i || bundle_exists(frame, prefixes[count]));
  }
  if (status_ok(call->status) && count == 0) return invalid(call->status, "there is no checkpoint to merge");
  if (!status_ok(call->status) || !bundle_merge(frame, prefixes, count, merged)) return false;
  for (int i = 0; ATTR(call, delete_old_dirs).i && i < count; i++) remove_folder_of(frame, prefixes[i]);
  return status_ok(call->status);
}

bool sharded_name_rule(Call *call) {
  for (int i = 0; i < call->input_count; i++) {
    if (!expect_rank(call, i, 0)) return false;
  }
  return call_output(call, 0, 0, NULL);
}

bool sharded_name_kernel(Call *call) {
  Text text = {.status = call->status};
  const TF_TString *base = (const TF_TString *)call->in[0]->data;
  text_append(&text, string_data(base), string_size(base));
  if (call->input_count == 3) text_format(&text, "-%05d", *(int32_t *)call->in[1]->data);
  if (call->input_count == 2) text_add(&text, "-?????");
  text_format(&text, "-of-%05d", *(int32_t *)call->in[call->input_count - 1]->data);
  return text_finish(&text, (TF_TString *)call->out[0]->data);
}
