// Matching by Pike's method: all the ways through the pattern advance together, in order of preference, so that a
// search takes time linear in the text.
#include <string.h>

#include "base/memory.h"
#include "base/threads/parallel.h"
#include "core/text.h"
#include "cpu/copy.h"
#include "ops.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/text/regex.h"

typedef struct {
  int step;
  const char *bounds[2 * REGEX_GROUPS];
} Path;

typedef struct {
  const Regex *regex;
  const char *begin, *end;
  int64_t *visited, round;  // the last round that reached each step
  Path *current, *next;
  int next_count;
  int rune;           // the next character, or beyond MAX_RUNE at the end
  const char *after;  // where it ends
  int bounds_bytes;   // of the groups that the pattern has
  bool is_whole;      // only a match of the whole text counts
} Search;

static bool is_word(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

static bool anchor_holds(const Search *s, int escape, const char *at) {
  if (escape == 'A' || escape == 'z') return at == (escape == 'A' ? s->begin : s->end);
  return ((at > s->begin && is_word(at[-1])) != (at < s->end && is_word(*at))) == (escape == 'b');
}

static bool class_has(const RegexStep *class, int rune) {
  bool found = false;
  for (int i = 1; i <= class->a; i++) found |= rune >= class[i].a && rune <= class[i].b;
  return rune <= MAX_RUNE && found != class->b;
}

// Queues every step that `index` leads to without taking a character, and that the next character suits.
static void follow(Search *s, Path *path, int index, const char *at) {
  while (s->visited[index] != s->round) {
    s->visited[index] = s->round;
    RegexStep step = s->regex->steps[index];
    if (step.kind == STEP_FORK) {
      follow(s, path, index + step.a, at);
      index += step.b;
    } else if (step.kind == STEP_JUMP) {
      index += step.a;
    } else if (step.kind == STEP_ANCHOR) {
      index += anchor_holds(s, step.a, at);
    } else if (step.kind == STEP_SAVE) {
      const char *earlier = path->bounds[step.a];
      path->bounds[step.a] = at;
      follow(s, path, index + 1, at);
      path->bounds[step.a] = earlier;
    } else if (step.kind == STEP_MATCH || class_has(&s->regex->steps[index], s->rune)) {
      Path *queued = &s->next[s->next_count++];
      queued->step = index;
      copy_bytes((char *)queued->bounds, (const char *)path->bounds, s->bounds_bytes);
    }
  }
}

static void begin_round(Search *s, const char *at) {
  s->round++;
  s->next_count = 0;
  s->after = at;
  s->rune = at == s->end ? MAX_RUNE + 1 : next_rune(&s->after, s->end);
}

// The first match at `at` or after it.
static bool find(Search *s, const char *at, Path *match) {
  bool found = false;
  Path fresh = {0};
  begin_round(s, at);
  for (bool last = false; !last && (!found || s->next_count);) {
    if (!found && (!s->is_whole || at == s->begin)) follow(s, &fresh, 0, at);
    Path *paths = s->next;
    int count = s->next_count;
    s->next = s->current;
    s->current = paths;
    last = at == s->end;
    begin_round(s, at = s->after);
    for (int i = 0; i < count; i++) {
      const RegexStep *step = &s->regex->steps[paths[i].step];
      if (step->kind != STEP_MATCH) {
        follow(s, &paths[i], paths[i].step + 1 + step->a, at);
      } else if (last || !s->is_whole) {
        *match = paths[i];
        found = true;
        break;
      }
    }
  }
  return found;
}

static bool check_rewrite(Attr rewrite, int groups, Status *status) {
  for (int i = 0; i < rewrite.count; i++) {
    if (rewrite.text[i] != '\\' || rewrite.text[++i] == '\\') continue;
    int group = rewrite.text[i] - '0';
    if (group < 0 || group >= min_i64(groups, REGEX_GROUPS)) {
      return invalid(status, "rewrite has \\%.1s, which is not one of the pattern's groups", rewrite.text + i);
    }
  }
  return true;
}

static void add_rewrite(Text *text, Attr rewrite, const Path *match) {
  for (int i = 0; i < rewrite.count; i++) {
    if (rewrite.text[i] != '\\' || rewrite.text[++i] == '\\') {
      text_append(text, rewrite.text + i, 1);
      continue;
    }
    const char *const *bounds = &match->bounds[2 * (rewrite.text[i] - '0')];
    if (bounds[0]) text_append(text, bounds[0], bounds[1] - bounds[0]);
  }
}

static bool replace(Search *s, Attr rewrite, bool everywhere, TF_TString *output, Status *status) {
  Text text = {.status = status};
  const char *at = s->begin, *last_end = NULL;
  for (Path match; (!last_end || everywhere) && find(s, at, &match);) {
    if (match.bounds[1] != last_end) {
      text_append(&text, at, match.bounds[0] - at);
      add_rewrite(&text, rewrite, &match);
      at = last_end = match.bounds[1];
    } else if (at < s->end) {  // an empty match right after another does not count
      next_rune(&at, s->end);
      text_append(&text, last_end, at - last_end);
    } else {
      break;
    }
  }
  text_append(&text, at, s->end - at);
  return text_finish(&text, output);
}

// A string that the op takes as its input at `index`, or else as `attr`.
static bool read_text(Call *call, int index, Attr attr, Attr *text) {
  *text = attr;
  if (attr.is_set) return true;
  if (!expect_rank(call, index, 0)) return false;
  Wire given = string_at(call->in[index], 0);
  if (wire_left(given) > INT32_MAX) return invalid(call->status, "%s is too long", call_input_name(call, index));
  char *copy = frame_array(call->frame, wire_left(given) + 1, 1);
  if (!copy) return false;
  copy[wire_left(given)] = '\0';
  *text = (Attr){.text = memcpy(copy, given.at, wire_left(given)), .count = wire_left(given)};
  return true;
}

// Each string is matched as a whole, or with a rewrite, has its matches replaced.
typedef struct {
  const Call *call;
  const Regex *regex;
  Attr rewrite;
  atomic_bool out_of_memory;
} Job;

static void search_strings(void *arg, int64_t begin, int64_t end) {
  Job *job = arg;
  const Regex *regex = job->regex;
  const TF_TString *inputs = (const TF_TString *)job->call->in[0]->data;
  char *outputs = job->call->out[0]->data;
  bool everywhere = ATTR(job->call, replace_global).i;
  Status status = {0};
  Path *paths = scratch_array(regex->count, 2 * sizeof(Path) + sizeof(int64_t), &status);
  Search s = {.regex = regex, .is_whole = job->call->out[0]->dtype == TF_BOOL};
  s.bounds_bytes = 2 * min_i64(regex->groups, REGEX_GROUPS) * sizeof(const char *);
  if (paths) {
    s.current = paths, s.next = paths + regex->count;
    s.visited = memset(paths + 2 * regex->count, 0, regex->count * sizeof(int64_t));
  }
  for (int64_t i = begin; status_ok(&status) && i < end; i++) {
    s.begin = string_data(&inputs[i]);
    s.end = s.begin + string_size(&inputs[i]);
    if (s.is_whole) {
      outputs[i] = find(&s, s.begin, &(Path){0});
    } else {
      replace(&s, job->rewrite, everywhere, (TF_TString *)outputs + i, &status);
    }
  }
  scratch_free(paths);
  if (!status_ok(&status)) atomic_store(&job->out_of_memory, true);
}

static bool search(Call *call, bool replaces) {
  enum { GRAIN_STRINGS = 64 };
  Regex *regex = frame_array(call->frame, 1, sizeof *regex);
  Job job = {.call = call, .regex = regex};
  Attr pattern;
  if (!regex || !read_text(call, 1, ATTR(call, pattern), &pattern) ||
      !regex_compile(regex, pattern.text, pattern.count, call->status) || !same_shape_rule(call)) {
    return false;
  }
  if (replaces && !(read_text(call, 2, ATTR(call, rewrite), &job.rewrite) &&
                    check_rewrite(job.rewrite, regex->groups, call->status)))
    return false;
  parallel_for(call->in[0]->size, GRAIN_STRINGS, search_strings, &job);
  return !atomic_load(&job.out_of_memory) || fail(call->status, TF_RESOURCE_EXHAUSTED, "out of memory for a search");
}

bool regex_replace_kernel(Call *call) { return search(call, true); }
bool regex_full_match_kernel(Call *call) { return search(call, false); }
