#include "tensorflow/tables/vocabulary.h"

#include <inttypes.h>

#include "tensorflow/data/elements.h"
#include "tensorflow/files/files.h"
#include "tensorflow/text/numbers.h"

enum { WHOLE_LINE = -2, LINE_NUMBER = -1 };

// Takes what comes before the next `delimiter`, and that too.
static Wire take_until(Wire *rest, uint8_t delimiter) {
  const uint8_t *found = rest->at == rest->end ? NULL : memchr(rest->at, delimiter, wire_left(*rest));
  Wire taken = {rest->at, found ? found : rest->end};
  rest->at = found ? found + 1 : rest->end;
  return taken;
}

static bool read_column(Call *call, Wire line, int64_t column, Tensor *into, int64_t row) {
  if (column == LINE_NUMBER) {
    if (!dtype_is_integer(into->dtype)) return invalid(call->status, "a line number is no %s", dtype_name(into->dtype));
    set_int(into, row, (uint64_t)row + ATTR(call, offset).i);
    return true;
  }
  Wire field = line;
  for (int64_t i = 0; i <= column; i++) {
    if (i > 0 && field.end == line.end) return invalid(call->status, "it has no column %" PRId64, column);
    field = take_until(&line, *ATTR(call, delimiter).text);
  }
  if (into->dtype == TF_STRING) return set_string(into, row, field, call->status);
  return parse_number(field, into->dtype, element_at(into, row), call->status);
}

bool read_vocabulary(Call *call, DType key_dtype, DType value_dtype, Tensor **keys, Tensor **values) {
  Frame *frame = call->frame;
  Wire text;
  if (ATTR(call, delimiter).count != 1) return invalid(call->status, "delimiter must be one byte");
  const char *path = path_in(frame, call->in[1]);
  if (!read_whole_file(frame, path, &text)) return false;
  int64_t lines = 0, wanted = ATTR(call, vocab_size).i;
  for (Wire rest = text; wire_left(rest) && lines != wanted; lines++) take_until(&rest, '\n');
  if (lines < wanted) {
    return invalid(call->status, "%s: vocab_size is %" PRId64 ", but it has %" PRId64 " lines", path, wanted, lines);
  }
  *keys = frame_own(frame, tensor_new(&host_device, key_dtype, 1, &lines, call->status));
  *values = *keys ? frame_own(frame, tensor_new(&host_device, value_dtype, 1, &lines, call->status)) : NULL;
  for (int64_t row = 0; *values && row < lines; row++) {
    Wire line = take_until(&text, '\n');
    if (wire_left(line) && line.end[-1] == '\r') line.end--;
    if ((wire_left(line) || invalid(call->status, "it is empty")) &&
        read_column(call, line, ATTR(call, key_index).i, *keys, row) &&
        read_column(call, line, ATTR(call, value_index).i, *values, row)) {
      continue;
    }
    Status cause = *call->status;
    return fail(call->status, cause.code, "%s, line %" PRId64 ": %s", path, row + 1, cause.message);
  }
  return *values;
}
