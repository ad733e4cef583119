// Regular expressions over UTF-8, with RE2's syntax and its choice of match. POSIX's would not do: they prefer the
// longest match, have no lazy repetition, and depend on the locale.
#pragma once

#include "base/common.h"
#include "base/status.h"

enum { REGEX_MAX_STEPS = 4096, REGEX_GROUPS = 10, MAX_RUNE = 0x10ffff };

typedef enum {
  STEP_CLASS,   // takes a character that is in one of the `a` ranges that follow, or with `b` set, in none
  STEP_RANGE,   // from `a` to `b`
  STEP_FORK,    // goes on `a` steps ahead, and failing that, `b`
  STEP_JUMP,    // goes on `a` steps ahead
  STEP_SAVE,    // notes the position as bound `a` of the match
  STEP_ANCHOR,  // goes on only where the escape `a` holds: A, z, b or B
  STEP_MATCH,
} StepKind;

// Distances are relative, so that steps can be moved and copied.
typedef struct {
  StepKind kind;
  int a, b;
} RegexStep;

typedef struct {
  int count, groups;  // the whole match is group 0
  RegexStep steps[REGEX_MAX_STEPS];
} Regex;

bool regex_compile(Regex *regex, const char *pattern, int size, Status *status);

// Takes one character. A byte that starts none is itself plus MAX_RUNE, which nothing matches.
static inline int next_rune(const char **at, const char *end) {
  int first = (uint8_t)*(*at)++, more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1, rune = first & 0x3f >> more;
  if (first < 0x80) return first;
  if (first < 0xc2 || first > 0xf4 || end - *at < more) return MAX_RUNE + first;
  for (int i = 0; i < more; i++) {
    if (((*at)[i] & 0xc0) != 0x80) return MAX_RUNE + first;
    rune = rune << 6 | ((*at)[i] & 0x3f);
  }
  *at += more;
  return rune;
}
