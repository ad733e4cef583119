// Fuzzes a parser. Each input is a mutation of a seed or of an earlier input that was accepted, and lies in a block
// of exactly its size, so that AddressSanitizer sees any read past it.
#pragma once

#include "eager.h"
#include "random.h"

enum { MAX_BYTES = 500, CORPUS = 256 };

typedef struct {
  size_t length;
  char bytes[MAX_BYTES];
} Input;

#define SEED(text) {sizeof(text) - 1, text}

static inline void splice(Input *input, size_t at, size_t removed, const char *added, size_t count) {
  if (input->length - removed + count > MAX_BYTES) return;
  memmove(input->bytes + at + count, input->bytes + at + removed, input->length - at - removed);
  memcpy(input->bytes + at, added, count);
  input->length += count - removed;
}

static inline void mutate(Input *input, const Input *other) {
  static const char edges[] = {0, 1, 0x7f, (char)0x80, (char)0xff};
  size_t at = below(input->length + 1), rest = input->length - at, from = below(other->length + 1);
  size_t count = below(other->length - from + 1), one = min_i64(rest, 1);
  switch (below(7)) {
    case 0: splice(input, at, below(2) * one, &(char){(char)below(256)}, 1); break;
    case 1: splice(input, at, below(2) * one, &edges[below(sizeof edges)], 1); break;
    case 2: splice(input, at, one, &(char){(char)(one ? input->bytes[at] + below(3) - 1 : 0)}, 1); break;
    case 3: splice(input, at, below(rest + 1), "", 0); break;
    case 4: splice(input, at, below(2) * one, other->bytes + from, min_i64(count, 1)); break;
    case 5: splice(input, at, below(rest + 1), other->bytes + from, count); break;
    default:
      for (int copies = below(40); copies > 0; copies--) splice(input, at, 0, other->bytes + from, min_i64(count, 3));
  }
}

// `parse` leaves its verdict in `status`. With `is_text`, a NUL follows the input.
static inline void fuzz(void (*parse)(const char *, size_t), bool is_text, const Input *seeds, int seed_count,
                        int rounds) {
  static Input corpus[CORPUS];
  memcpy(corpus, seeds, seed_count * sizeof *seeds);
  int count = seed_count, accepted = 0, refused = 0;
  for (int round = 0; round < with_effort(rounds); round++) {
    Input input = round < seed_count ? seeds[round] : corpus[below(below(2) ? count : seed_count)];
    for (int changes = round < seed_count ? 0 : 1 + below(3); changes > 0; changes--)
      mutate(&input, &corpus[below(count)]);
    char *exact = calloc(input.length + is_text, 1);
    parse(memcpy(exact, input.bytes, input.length), input.length);
    free(exact);
    if (TF_GetCode(status) == TF_OK) {
      corpus[count < CORPUS ? count++ : seed_count + below(CORPUS - seed_count)] = input;
      accepted++;
    } else {
      CHECK(TF_GetCode(status) != TF_INTERNAL && *TF_Message(status));
      refused++;
    }
  }
  CHECK(accepted > seed_count && refused > 0);
}
