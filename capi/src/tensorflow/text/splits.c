// Splits each string of a vector into tokens, which make a sparse matrix.
#include "base/containers/array.h"
#include "ops.h"
#include "tensorflow/data/elements.h"

typedef struct {
  Wire text;
  int64_t row, column;
} Token;

typedef struct {
  Call *call;
  Wire separator;
  ARRAY(Token) tokens;
  int64_t row, column, widest;
} Splitter;

static void add_token(Splitter *s, const uint8_t *begin, const uint8_t *end) {
  Token *token = status_ok(s->call->status) ? ARRAY_APPEND(&s->tokens, 1, s->call->status) : NULL;
  if (token) *token = (Token){{begin, end}, s->row, s->column};
  s->widest = max_i64(s->widest, ++s->column);
}

static void split_at_any_byte(Splitter *s, Wire text) {
  bool keeps_empty = !ATTR(s->call, skip_empty).i && wire_left(text);
  if (!wire_left(s->separator)) {
    for (; text.at < text.end; text.at++) add_token(s, text.at, text.at + 1);
    return;
  }
  for (const uint8_t *at = text.at;; text.at = ++at) {
    while (at < text.end && !memchr(s->separator.at, *at, wire_left(s->separator))) at++;
    if (keeps_empty || at > text.at) add_token(s, text.at, at);
    if (at == text.end) return;
  }
}

static void split_at_separator(Splitter *s, Wire text) {
  int64_t most = ATTR(s->call, maxsplit).i;
  size_t length = wire_left(s->separator);
  for (const uint8_t *at; s->column != most && (at = memmem(text.at, wire_left(text), s->separator.at, length));) {
    add_token(s, text.at, at);
    text.at = at + length;
  }
  add_token(s, text.at, text.end);
}

static void split_at_spaces(Splitter *s, Wire text) {
  int64_t most = ATTR(s->call, maxsplit).i;
  while (most != 0) {
    while (text.at < text.end && is_ascii_space(*text.at)) text.at++;
    if (s->column == most) break;
    if (text.at == text.end) return;
    const uint8_t *begin = text.at;
    while (text.at < text.end && !is_ascii_space(*text.at)) text.at++;
    add_token(s, begin, text.at);
  }
  add_token(s, text.at, text.end);
}

static bool split_all(Call *call, void (*split)(Splitter *s, Wire text)) {
  if (!expect_rank(call, 0, 1) || !expect_rank(call, 1, 0)) return false;
  Splitter s = {.call = call, .separator = string_at(call->in[1], 0)};
  for (; s.row < call->in[0]->size; s.row++, s.column = 0) split(&s, string_at(call->in[0], s.row));
  bool ok = matrix_output(call, 0, s.tokens.count, 2) && vector_output(call, 1, s.tokens.count) &&
            ints_output(call, 2, (int64_t[]){s.row, s.widest}, 2);
  for (int64_t i = 0; ok && i < s.tokens.count; i++) {
    const Token *token = &s.tokens.items[i];
    set_int(call->out[0], 2 * i, token->row);
    set_int(call->out[0], 2 * i + 1, token->column);
    ok = set_string(call->out[1], i, token->text, call->status);
  }
  ARRAY_FREE(&s.tokens);
  return ok;
}

static void split_as_python_does(Splitter *s, Wire text) {
  (wire_left(s->separator) ? split_at_separator : split_at_spaces)(s, text);
}

bool string_split_kernel(Call *call) { return split_all(call, split_at_any_byte); }
bool string_split_v2_kernel(Call *call) { return split_all(call, split_as_python_does); }
