// What base/os promises on every system.
#include <locale.h>
#include <time.h>

#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/os/futex.h"
#include "base/os/numbers.h"
#include "base/os/thread.h"
#include "system.h"

static Status status;

static bool write_text(FILE *draft, void *text) { return text && file_write(draft, text, strlen(text), &status); }

static bool holds(const char *path, const char *text) {
  int64_t bytes;
  char found[64] = "";
  FILE *file = file_open(path, &bytes, &status);
  if (!file) return false;
  CHECK(bytes < (int64_t)sizeof found && file_read(file, found, bytes, &status) && fclose(file) == 0);
  return strcmp(found, text) == 0;
}

// The path is longer than Windows's usual limit, and in none of its code pages.
static void test_files_with_a_long_unicode_path(void) {
  char root[PATH_BYTES], path[PATH_BYTES] = "", moved[PATH_BYTES + 8];
  enter_new_folder(root);
  for (int i = 0; i < 12; i++) strcat(path, "Ελλάδα, 日本 and 🙂 in a name/");
  strcat(path, "file");
  CHECK(!holds(path, "") && status.code == TF_NOT_FOUND);
  CHECK(make_folders_for(path, &status) && make_folders_for(path, &status));
  CHECK(file_replace(path, write_text, "old\n\x1a.", &status) && holds(path, "old\n\x1a."));
  CHECK(file_replace(path, write_text, "new", &status) && holds(path, "new"));
  CHECK(!file_replace(path, write_text, NULL, &status) && holds(path, "new"));
  CHECK(!file_create(path, &status) && holds(path, "new"));

  snprintf(moved, sizeof moved, "%s/a/b", path);
  CHECK(!make_folders_for(moved, &status));
  CHECK(!holds(".", "") && strstr(status.message, "not a regular file"));

  snprintf(moved, sizeof moved, "%s.moved", path);
  CHECK(file_replace(moved, write_text, "in the way", &status) && move_file(path, moved, &status));
  CHECK(holds(moved, "new") && !holds(path, "new"));
  remove_path(moved);
  for (size_t length; (length = folder_length(path)); remove_path(path)) path[length - 1] = '\0';
  leave_empty_folder(root);
}

static atomic_uint endings;

static void count_ending(void *amount) {
  endings += (uintptr_t)amount;
  futex_wake_all(&endings);
}

static void set_another_hook(void *amount) {
  static ThreadExitHook later = {.run = count_ending};
  CHECK(thread_at_exit(&later, amount));
}

static void *fill_the_stack_and_end(void *unused) {
  volatile char stack[THREAD_STACK_BYTES * 3 / 4];
  for (int i = sizeof stack - 1; i >= 0; i -= 1024) stack[i] = 1;
  static ThreadExitHook first = {.run = set_another_hook};
  CHECK(thread_at_exit(&first, (void *)1) && thread_at_exit(&first, (void *)7));
  return NULL;
}

static void test_a_thread_runs_its_hooks(void) {
  CHECK(thread_start(fill_the_stack_and_end, NULL));
  while (!endings) futex_wait_masked(&endings, 0, 1);
  CHECK(endings == 7);
}

static void test_waits_and_clocks(void) {
  atomic_uint word = 1;
  futex_wait_masked(&word, 0, 1);
  futex_wait_for(&word, 1, 1);
  int64_t start = clock_ns(), coarse_start = coarse_clock_ns();
  thread_sleep(60 * NS_PER_MS);
  CHECK(clock_ns() - start > 40 * NS_PER_MS && coarse_clock_ns() - coarse_start > 20 * NS_PER_MS);
  CHECK(llabs(calendar_ns() / NS_PER_SECOND - time(NULL)) < 30);
}

// Under a decimal comma, if the system has a locale with one.
static void test_plain_numbers(void) {
  setlocale(LC_NUMERIC, HAS_POSIX ? "de_DE.UTF-8" : "German");
  char before[8], plain[8], after[8];
  volatile double half = 0.5;
  snprintf(before, sizeof before, "%.1f", half);
  NumberStyle style;
  use_plain_numbers(&style);
  snprintf(plain, sizeof plain, "%.1f", half);
  CHECK(strcmp(plain, "0.5") == 0 && strtod("0.25", NULL) == 0.25);
  restore_numbers(&style);
  snprintf(after, sizeof after, "%.1f", half);
  CHECK(strcmp(before, after) == 0);
}

int main(void) {
  limit_seconds(60);
  test_files_with_a_long_unicode_path();
  test_a_thread_runs_its_hooks();
  test_waits_and_clocks();
  test_plain_numbers();
}
