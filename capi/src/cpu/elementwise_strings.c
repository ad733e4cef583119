// The element-wise ops that take strings.
#include <string.h>

#include "base/memory.h"
#include "core/strings.h"
#include "cpu/elementwise.h"
#include "cpu/iterator.h"

static bool strings_equal(const TF_TString *x, const TF_TString *y) {
  return string_size(x) == string_size(y) && memcmp(string_data(x), string_data(y), string_size(x)) == 0;
}

static bool assign(TF_TString *cell, const char *data, size_t size, Status *status) {
  return string_assign(cell, data, size) || fail_no_memory(status, size);
}

static bool concatenate(TF_TString *cell, const TF_TString *x, const TF_TString *y, Status *status) {
  size_t size = string_size(x) + string_size(y);
  char *joined = scratch_array(size + 1, 1, status);
  if (!joined) return false;
  memcpy(joined, string_data(x), string_size(x));
  memcpy(joined + string_size(x), string_data(y), string_size(y));
  bool assigned = assign(cell, joined, size, status);
  scratch_free(joined);
  return assigned;
}

// `at` holds the output's element and then the inputs'.
static bool compute(Variant variant, char *const *at, Status *status) {
  if (variant == VARIANT_select) {
    const TF_TString *chosen = (TF_TString *)(*at[1] ? at[2] : at[3]);
    return assign((TF_TString *)at[0], string_data(chosen), string_size(chosen), status);
  }
  const TF_TString *x = (TF_TString *)at[1], *y = (TF_TString *)at[2];
  if (variant == VARIANT_add) return concatenate((TF_TString *)at[0], x, y, status);
  *(bool *)at[0] = strings_equal(x, y) == (variant == VARIANT_equal);
  return true;
}

bool string_elementwise(Call *call) {
  const Tensor *out = call->out[0];
  Iterator it;
  iterator_init(&it, out->rank, out->shape);
  iterator_add(&it, out);
  for (int i = 0; i < call->input_count; i++) iterator_add(&it, call->in[i]);
  iterator_merge(&it);
  Panel panel;
  for (panel_seek(&panel, &it, 0, it.size); panel_next(&panel, &it, 1);) {
    if (!compute(call->op->variant, panel.at, call->status)) return false;
  }
  return true;
}
