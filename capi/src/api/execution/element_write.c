#include "api/execution/element_write.h"

#include <string.h>

#include "api/execution/operands.h"
#include "api/tensors/index.h"
#include "base/handle.h"
#include "ops/arrays/slices.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/shared_history.h"
#include "runtime/memory/storage.h"

// The words are a handle, a literal vector of two words and the spec, and a literal number of two.
enum { SPEC_START = 3, WORDS_BESIDE_SPEC = 5 };

static bool has_literal_spec_and_number(const int64_t *words, int count) {
  return count >= WORDS_BESIDE_SPEC && !is_literal(words[0]) && words[1] == PT_LITERAL_INTS &&
         words[2] == count - WORDS_BESIDE_SPEC && words[2] % 3 == 0 &&
         (words[count - 2] == PT_LITERAL_INT || words[count - 2] == PT_LITERAL_DOUBLE_BITS);
}

bool write_element(const Frame *frame, const int64_t *words, int word_count) {
  if (observer || frame->interceptor || frame->device || profile_is_running()) return false;
  if (!has_literal_spec_and_number(words, word_count)) return false;
  Tensor *alias = handle_acquire(HANDLE_TENSOR, (const TFE_TensorHandle *)words[0], NULL);
  Region region;
  _Alignas(16) char element[16];
  bool applies = alias && is_plain_alias(alias, frame->recording) && words[2] == 3 * alias->rank &&
                 index_region(alias, (const IndexItem *)(words + SPEC_START), alias->rank, &region, NULL) &&
                 region.rank == 0 && store_literal(words + word_count - 2, alias->dtype, element, NULL) &&
                 check_unrecorded_write(frame->recording, alias, NULL);
  Tensor *target = applies ? storage_begin_write(alias, frame->status) : NULL;
  if (target) {
    memcpy(target->data + region.offset * dtype_size(target->dtype), element, dtype_size(target->dtype));
    storage_end_write(alias, target);
  }
  release(alias);
  return applies;
}
