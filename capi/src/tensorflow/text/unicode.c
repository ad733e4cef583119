// UTF-8 to code points and back.
#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/sparse/row_splits.h"

enum { LAST_CODE_POINT = 0x10ffff, NO_CODE_POINT = -1 };

static bool check_options(Call *call, Attr encoding) {
  if (strcasecmp(encoding.text, "UTF-8") != 0 && strcasecmp(encoding.text, "UTF8") != 0)
    return fail(call->status, TF_UNIMPLEMENTED, "encoding '%.50s' is not supported: only UTF-8 is", encoding.text);
  return (uint64_t)ATTR(call, replacement_char).i <= LAST_CODE_POINT ||
         invalid(call->status, "replacement_char is not a code point");
}

// What stands for a faulty character, if anything does.
static int32_t replacement(Call *call) {
  const char *errors = ATTR(call, errors).text;
  if (strcmp(errors, "strict") == 0) invalid(call->status, "the input is not valid Unicode");
  return strcmp(errors, "replace") == 0 ? ATTR(call, replacement_char).i : NO_CODE_POINT;
}

// Takes a character, or else the longest run of bytes that could have started one.
static int32_t take_code_point(Wire *text) {
  int first = *text->at++, more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1, code = first & 0x3f >> more;
  if (first < 0x80) return first;
  if (first < 0xc2 || first > 0xf4) return NO_CODE_POINT;
  // The second byte's range rules out long forms, surrogates, and what lies past the last code point.
  int low = first == 0xe0   ? 0xa0
            : first == 0xf0 ? 0x90
                            : 0x80,
      high = first == 0xed   ? 0x9f
             : first == 0xf4 ? 0x8f
                             : 0xbf;
  for (; more > 0; more--, low = 0x80, high = 0xbf) {
    if (text->at == text->end || *text->at < low || *text->at > high) return NO_CODE_POINT;
    code = code << 6 | (*text->at++ & 0x3f);
  }
  return code;
}

// Counts a string's code points, and stores them unless `codes` is NULL.
static int64_t decode(Call *call, Wire text, int32_t *codes) {
  int32_t first_allowed = ATTR(call, replace_control_characters).i ? ' ' : 0;
  int64_t count = 0;
  while (text.at < text.end) {
    int32_t code = take_code_point(&text);
    if (code < first_allowed && (code = replacement(call)) == NO_CODE_POINT) continue;
    if (codes) codes[count] = code;
    count++;
  }
  return count;
}

bool unicode_decode_kernel(Call *call) {
  const Tensor *x = call->in[0];
  int64_t *splits = check_options(call, ATTR(call, input_encoding)) ? new_splits(call->frame, x->size) : NULL;
  for (int64_t i = 0; splits && i < x->size; i++) splits[i + 1] = splits[i] + decode(call, string_at(x, i), NULL);
  if (!splits || !ints_output(call, 0, splits, x->size + 1) || !vector_output(call, 1, splits[x->size])) return false;
  for (int64_t i = 0; i < x->size; i++) decode(call, string_at(x, i), (int32_t *)call->out[1]->data + splits[i]);
  return true;
}

static void add_code_point(Text *text, int32_t code) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  char bytes[4] = {more ? 0xff80 >> more | code >> 6 * more : code};
  for (int i = 1; i <= more; i++) bytes[i] = 0x80 | (code >> 6 * (more - i) & 0x3f);
  text_append(text, bytes, more + 1);
}

bool unicode_encode_kernel(Call *call) {
  RowSplits splits;
  if (!check_options(call, ATTR(call, output_encoding)) || !expect_rank(call, 0, 1) ||
      !read_row_splits(call, 1, call->in[0]->size, &splits) || !vector_output(call, 0, splits.rows)) {
    return false;
  }
  Text text = {.status = call->status};
  for (int64_t row = 0; status_ok(call->status) && row < splits.rows; row++) {
    for (int64_t i = splits.at[row]; i < splits.at[row + 1]; i++) {
      int32_t code = int_at(call->in[0], i);
      if (code < 0 || code > LAST_CODE_POINT || (code >= 0xd800 && code <= 0xdfff)) code = replacement(call);
      if (code != NO_CODE_POINT) add_code_point(&text, code);
    }
    take_string(call->out[0], row, &text);
  }
  text_free(&text);
  return status_ok(call->status);
}
