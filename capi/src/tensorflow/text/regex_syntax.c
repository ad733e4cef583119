// Compiles a pattern into steps, by recursive descent.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/text/regex.h"

enum { MAX_REPEATS = 1000, MAX_DEPTH = 100, NO_RUNE = -1 };

typedef struct {
  Regex *regex;
  const char *at, *end;  // the pattern is NUL-terminated too
  Status *status;
} Parser;

// Each has a name in brackets, or an escape, and its ranges as pairs of characters in order.
static const struct {
  const char *name, *ranges;
  char escape;
} classes[] = {
    {"alnum", "09AZaz", 0},    {"alpha", "AZaz", 0}, {"blank", "\t\t  ", 0},    {"digit", "09", 'd'},
    {"graph", "!~", 0},        {"lower", "az", 0},   {"print", " ~", 0},        {"punct", "!/:@[`{~", 0},
    {"space", "\t\r  ", 0},    {"upper", "AZ", 0},   {"word", "09AZ__az", 'w'}, {"xdigit", "09AFaf", 0},
    {NULL, "\t\n\f\r  ", 's'},
};

static void reject(Parser *p, TF_Code code, const char *reason) {
  if (status_ok(p->status)) fail(p->status, code, "pattern has %s", reason);
  p->at = p->end;
}

static void malformed(Parser *p, const char *reason) { reject(p, TF_INVALID_ARGUMENT, reason); }

static bool take(Parser *p, const char *text) {
  bool found = strncmp(p->at, text, strlen(text)) == 0;
  if (found) p->at += strlen(text);
  return found;
}

static void insert(Parser *p, int index, RegexStep step) {
  Regex *regex = p->regex;
  if (regex->count == REGEX_MAX_STEPS) {
    reject(p, TF_UNIMPLEMENTED, "too many parts, once its repetitions are written out");
    return;
  }
  memmove(&regex->steps[index + 1], &regex->steps[index], (regex->count++ - index) * sizeof step);
  regex->steps[index] = step;
}

static void emit(Parser *p, StepKind kind, int a, int b) { insert(p, p->regex->count, (RegexStep){kind, a, b}); }

static void emit_ranges(Parser *p, const char *ranges, bool negated) {
  int gap = 0;
  for (; *ranges; gap = ranges[1] + 1, ranges += 2) {
    emit(p, STEP_RANGE, negated ? gap : ranges[0], negated ? ranges[0] - 1 : ranges[1]);
  }
  if (negated) emit(p, STEP_RANGE, gap, MAX_RUNE);
}

static bool parse_named_class(Parser *p, bool in_brackets) {
  for (int i = 0; i < 2 * COUNT_OF(classes); i++) {
    bool negated = i % 2;
    char name[16], escape[] = {'\\', classes[i / 2].escape ^ (negated ? 0x20 : 0), 0};
    if (classes[i / 2].name) sprintf(name, "[:%s%s:]", negated ? "^" : "", classes[i / 2].name);
    if ((classes[i / 2].escape && take(p, escape)) || (in_brackets && classes[i / 2].name && take(p, name))) {
      emit_ranges(p, classes[i / 2].ranges, negated);
      return true;
    }
  }
  if (in_brackets && take(p, "[:")) reject(p, TF_UNIMPLEMENTED, "a named class that is not supported");
  return false;
}

static int parse_hexadecimal(Parser *p) {
  bool braced = take(p, "{");
  size_t count = strspn(p->at, "0123456789abcdefABCDEF");
  char digits[8] = "";
  if (braced ? count < 1 || count > 6 || p->at[count] != '}' : count < 2) return NO_RUNE;
  memcpy(digits, p->at, braced ? count : 2);
  p->at += braced ? count + 1 : 2;
  return strtol(digits, NULL, 16);
}

static int parse_rune(Parser *p) {
  static const char letters[] = "afnrtv", controls[] = "\a\f\n\r\t\v";
  bool escaped = take(p, "\\");
  int rune = p->at < p->end ? next_rune(&p->at, p->end) : NO_RUNE;
  if (escaped && ((rune >= '0' && rune <= '9') || ((rune | 0x20) >= 'a' && (rune | 0x20) <= 'z'))) {
    const char *letter = strchr(letters, rune);
    if (!letter && rune != 'x') reject(p, TF_UNIMPLEMENTED, "an escape that is not supported, such as \\p or \\1");
    rune = letter ? controls[letter - letters] : parse_hexadecimal(p);
  }
  if (rune == NO_RUNE || rune > MAX_RUNE) malformed(p, "an unfinished class or escape, or invalid UTF-8");
  return rune;
}

static void parse_class(Parser *p) {
  bool in_brackets = take(p, "[");
  int start = p->regex->count;
  emit(p, STEP_CLASS, 0, in_brackets && take(p, "^"));
  do {
    if (!in_brackets && take(p, ".")) {
      emit_ranges(p, "\n\n", true);
    } else if (!parse_named_class(p, in_brackets)) {
      int low = parse_rune(p),
          high = in_brackets && p->at[0] == '-' && p->at[1] != ']' && take(p, "-") ? parse_rune(p) : low;
      if (high < low) malformed(p, "a range that runs backwards");
      emit(p, STEP_RANGE, low, high);
    }
  } while (in_brackets && status_ok(p->status) && !take(p, "]"));
  if (status_ok(p->status)) p->regex->steps[start].a = p->regex->count - start - 1;
}

// Reads *, +, ? or a count in braces. No upper limit is -1. Other braces are ordinary characters.
static bool parse_counts(Parser *p, long *least, long *most) {
  *least = *p->at == '+';
  *most = *p->at == '?' ? 1 : -1;
  if (take(p, "*") || take(p, "+") || take(p, "?")) return true;
  if (p->at[0] != '{' || p->at[1] < '0' || p->at[1] > '9') return false;
  char *end;
  *least = *most = strtol(p->at + 1, &end, 10);
  if (*end == ',') *most = *++end >= '0' && *end <= '9' ? strtol(end, &end, 10) : -1;
  if (*end != '}') return false;
  p->at = end + 1;
  if (*least > MAX_REPEATS || *most > MAX_REPEATS || (*most >= 0 && *most < *least)) malformed(p, "a bad count");
  return true;
}

static RegexStep fork_step(int again, int leave, bool lazy) {
  return (RegexStep){STEP_FORK, lazy ? leave : again, lazy ? again : leave};
}

// Writes out the steps from `start` as often as they may occur.
static void repeat(Parser *p, int start, int least, int most, bool lazy) {
  Regex *regex = p->regex;
  int length = regex->count - start, copies = most >= 0 ? most : max_i64(least, 1);
  if (most == 0) regex->count = start;
  for (int i = length; status_ok(p->status) && i < copies * length; i++) {
    insert(p, regex->count, regex->steps[start + i % length]);
  }
  if (most < 0) insert(p, regex->count, fork_step(-length, 1, lazy));
  for (int i = copies - 1; status_ok(p->status) && i >= least; i--) {
    insert(p, start + i * length, fork_step(1, regex->count + 1 - (start + i * length), lazy));
  }
}

static void parse_group(Parser *p, bool captures, int depth);

static void parse_atom(Parser *p, int depth) {
  long least, most;
  if (parse_counts(p, &least, &most)) {
    malformed(p, "a repetition of nothing");
  } else if (take(p, "(")) {
    bool captures = !take(p, "?:");
    if (captures && take(p, "?")) reject(p, TF_UNIMPLEMENTED, "flags or a named group, which are not supported");
    if (depth == MAX_DEPTH) reject(p, TF_UNIMPLEMENTED, "groups that are nested too deeply");
    parse_group(p, captures, depth + 1);
    if (!take(p, ")")) malformed(p, "an unclosed group");
  } else if (take(p, "^") || take(p, "$")) {
    emit(p, STEP_ANCHOR, p->at[-1] == '^' ? 'A' : 'z', 0);
  } else if (take(p, "\\A") || take(p, "\\z") || take(p, "\\b") || take(p, "\\B")) {
    emit(p, STEP_ANCHOR, p->at[-1], 0);
  } else {
    parse_class(p);
  }
}

static void parse_sequence(Parser *p, int depth) {
  while (p->at < p->end && *p->at != '|' && *p->at != ')') {
    int start = p->regex->count;
    long least, most;
    parse_atom(p, depth);
    if (parse_counts(p, &least, &most) && status_ok(p->status)) repeat(p, start, least, most, take(p, "?"));
  }
}

static void parse_group(Parser *p, bool captures, int depth) {
  Regex *regex = p->regex;
  int group = captures ? regex->groups++ : REGEX_GROUPS;
  if (group < REGEX_GROUPS) emit(p, STEP_SAVE, 2 * group, 0);
  int start = regex->count;
  parse_sequence(p, depth);
  while (take(p, "|")) {
    insert(p, start, fork_step(1, regex->count - start + 2, false));
    int jump = regex->count;
    parse_sequence(p, depth);
    insert(p, jump, (RegexStep){STEP_JUMP, regex->count - jump + 1, 0});
  }
  if (group < REGEX_GROUPS) emit(p, STEP_SAVE, 2 * group + 1, 0);
}

bool regex_compile(Regex *regex, const char *pattern, int size, Status *status) {
  Parser parser = {regex, pattern, pattern + size, status};
  regex->count = regex->groups = 0;
  parse_group(&parser, true, 0);
  if (parser.at < parser.end) malformed(&parser, "an unopened group");
  emit(&parser, STEP_MATCH, 0, 0);
  return status_ok(status);
}
