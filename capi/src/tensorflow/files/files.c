#include "tensorflow/files/files.h"

#include <stdarg.h>
#include <string.h>

#include "base/blocking.h"
#include "base/os/folder.h"
#include "base/os/paths.h"
#include "core/strings.h"

static _Thread_local const char *only_folder;

void confine_files(const char *folder) { only_folder = folder; }

// By name alone: a link within the folder belongs to the model, as it does in a download cache.
static bool lies_within(const char *path, const char *folder) {
  size_t length = strlen(folder);
  if (strncmp(path, folder, length) != 0 || !is_path_separator(path[length])) return false;
  for (const char *dots = path + length; (dots = strstr(dots, "..")); dots++) {
    if (is_path_separator(dots[-1]) && is_path_separator(dots[2])) return false;
  }
  return true;
}

bool check_may_write(const char *path, Status *status) {
  return !only_folder || fail(status, TF_PERMISSION_DENIED, "%s: a model cannot write files while it loads", path);
}

const char *format_path(Frame *frame, const char *format, ...) {
  if (!status_ok(frame->status)) return NULL;
  va_list arguments;
  va_start(arguments, format);
  size_t room = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *path = frame_array(frame, room, 1);
  va_start(arguments, format);
  if (path) vsnprintf(path, room, format, arguments);
  va_end(arguments);
  return path;
}

const char *path_in(Frame *frame, Tensor *tensor) {
  if (!(tensor = frame_readable(frame, tensor))) return NULL;
  const TF_TString *cell = (const TF_TString *)tensor->data;
  if (tensor->size != 1) {
    invalid(frame->status, "a path must be one string, not a tensor of shape %s", SHAPE_OF(tensor));
  } else if (string_size(cell) > INT16_MAX || memchr(string_data(cell), 0, string_size(cell))) {
    invalid(frame->status, "a path is too long, or holds a zero byte");
  }
  return status_ok(frame->status) ? format_path(frame, "%.*s", (int)string_size(cell), string_data(cell)) : NULL;
}

FILE *open_for_reading(const char *path, int64_t *bytes, Status *status) {
  before_blocking();
  bool may_read = !only_folder || lies_within(path, only_folder) ||
                  fail(status, TF_PERMISSION_DENIED, "a model can read only its own folder while it loads");
  FILE *file = may_read ? file_open(path, bytes, status) : NULL;
  if (!file) fail_within(status, path);
  return file;
}

bool read_whole_file(Frame *frame, const char *path, Wire *contents) {
  int64_t bytes;
  FILE *file = status_ok(frame->status) ? open_for_reading(path, &bytes, frame->status) : NULL;
  if (!file) return false;
  void *data = frame_array(frame, bytes, 1);
  bool ok = data && file_read(file, data, bytes, frame->status);
  fclose(file);
  if (ok) *contents = wire_over(data, bytes);
  return ok || fail_within(frame->status, path);
}

bool write_whole_file(const char *path, bool (*write)(FILE *draft, void *arg), void *arg, Status *status) {
  before_blocking();
  return check_may_write(path, status) && make_folders_for(path, status) &&
         (file_replace(path, write, arg, status) || fail_within(status, path));
}
