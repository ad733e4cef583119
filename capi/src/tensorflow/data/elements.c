#include "tensorflow/data/elements.h"

#include "base/memory.h"
#include "cpu/copy.h"
#include "ops.h"

Wire without_outer_spaces(Wire text) {
  while (text.at != text.end && is_ascii_space(*text.at)) text.at++;
  while (text.at != text.end && is_ascii_space(text.end[-1])) text.end--;
  return text;
}

bool set_string(Tensor *x, int64_t index, Wire bytes, Status *status) {
  return string_assign((TF_TString *)x->data + index, (const char *)bytes.at, wire_left(bytes)) ||
         fail_no_memory(status, wire_left(bytes));
}

bool take_string(Tensor *x, int64_t index, Text *text) {
  Wire bytes = wire_over(text->data, text->size);
  text->size = 0;
  return status_ok(text->status) && set_string(x, index, bytes, text->status);
}

bool copy_run(Tensor *to, int64_t to_index, const Tensor *from, int64_t from_index, int64_t count, Status *status) {
  return count == 0 || copy_elements(to->dtype, element_at(to, to_index), element_at(from, from_index), count) ||
         fail(status, TF_RESOURCE_EXHAUSTED, "out of memory for a string");
}

Tensor *shaped_output(Call *call, int index, int rank, const int64_t *shape) {
  return call_output(call, index, rank, shape) ? call->out[index] : NULL;
}

bool ints_output(Call *call, int index, const int64_t *values, int64_t count) {
  Tensor *output = vector_output(call, index, count);
  for (int64_t i = 0; output && i < count; i++) {
    if (!int_fits(output->dtype, values[i])) {
      return invalid(call->status, "there are too many values to count in %s", dtype_name(output->dtype));
    }
    set_int(output, i, values[i]);
  }
  return output;
}

bool shape_extend(Shape *shape, int rank, const int64_t *dims, Status *status) {
  if (shape->rank + rank > MAX_RANK) return invalid(status, "the result would have more than %d axes", MAX_RANK);
  for (int i = 0; i < rank; i++) shape->dims[shape->rank++] = dims[i];
  return true;
}

bool map_strings(Call *call, void (*edit)(const Call *call, Wire input, Text *output)) {
  Text text = {.status = call->status};
  for (int64_t i = 0; status_ok(call->status) && i < call->in[0]->size; i++) {
    edit(call, string_at(call->in[0], i), &text);
    take_string(call->out[0], i, &text);
  }
  text_free(&text);
  return status_ok(call->status);
}

bool one_value_rule(Call *call) { return call_output(call, 0, 0, NULL); }
