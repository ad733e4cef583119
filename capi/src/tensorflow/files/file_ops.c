// Whole files as strings, and the time of day.
#include "base/os/clock.h"
#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/files/files.h"

bool read_file_kernel(Call *call) {
  Wire contents;
  return expect_rank(call, 0, 0) && read_whole_file(call->frame, path_in(call->frame, call->in[0]), &contents) &&
         set_string(call->out[0], 0, contents, call->status);
}

static bool write_contents(FILE *draft, void *arg) {
  Call *call = arg;
  Wire contents = string_at(call->in[1], 0);
  return file_write(draft, contents.at, wire_left(contents), call->status);
}

bool write_file_kernel(Call *call) {
  const char *path = expect_rank(call, 0, 0) && expect_rank(call, 1, 0) ? path_in(call->frame, call->in[0]) : NULL;
  return path && write_whole_file(path, write_contents, call, call->status);
}

bool timestamp_kernel(Call *call) {
  store_double(TF_DOUBLE, call->out[0]->data, (double)calendar_ns() / NS_PER_SECOND);
  return true;
}
