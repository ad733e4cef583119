#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/stat.h>

#include "base/blocking.h"
#include "base/os/linux/cgroups.h"
#include "base/os/thread.h"
#include "base/threads/parallel.h"
#include "check.h"
#include "child.h"

typedef struct {
  int64_t count, grain;
  char *visits;
} Cover;

static void visit(void *arg, int64_t begin, int64_t end) {
  Cover *cover = arg;
  CHECK(0 <= begin && begin < end && end <= cover->count);
  CHECK(begin % cover->grain == 0 && (end % cover->grain == 0 || end == cover->count));
  for (int64_t i = begin; i < end; i++) cover->visits[i]++;
}

static void check_cover(int64_t count, int64_t grain) {
  Cover cover = {count, grain, calloc(count + 1, 1)};
  parallel_for(count, grain, visit, &cover);
  for (int64_t i = 0; i < count; i++) CHECK(cover.visits[i] == 1);
  free(cover.visits);
}

static void test_each_index_is_visited_once(void) {
  const int64_t counts[] = {0, 1, 2, 7, 8, 9, 1000, 65535, 65536, 200001};
  for (int threads = 1; threads <= 5; threads++) {
    parallel_set_threads(threads);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
      check_cover(counts[i], 1);
      check_cover(counts[i], 8);
    }
  }
}

// A pass is cut in its own way only just after another job.
static void test_passes_visit_each_index_once(void) {
  for (int threads = 1; threads <= 5; threads++) {
    parallel_set_threads(threads);
    for (int64_t count = 1; count < 100000; count = 3 * count + 1) {
      for (int64_t item_bytes = 0; item_bytes < 100000; item_bytes = 10 * item_bytes + 4) {
        Cover cover = {count, 1, calloc(count, 1)};
        check_cover(2, 1);
        parallel_pass(count, 4000, item_bytes, visit, &cover);
        for (int64_t i = 0; i < count; i++) CHECK(cover.visits[i] == 1);
        free(cover.visits);
      }
    }
  }
}

static void add_length(void *total, int64_t begin, int64_t end) { *(_Atomic int64_t *)total += end - begin; }

static void test_counts_are_64_bit(void) {
  _Atomic int64_t total = 0;
  parallel_for(INT64_C(1) << 50, 3, add_length, &total);
  CHECK(total == INT64_C(1) << 50);
}

static void cover_inside(void *unused, int64_t begin, int64_t end) {
  (void)unused;
  for (int64_t i = begin; i < end; i++) check_cover(100, 3);
}

static void *run_nested_jobs(void *rounds) {
  for (intptr_t i = 0; i < (intptr_t)rounds; i++) parallel_for(5, 1, cover_inside, NULL);
  return NULL;
}

static void test_nested_and_concurrent_calls(void) {
  pthread_t other;
  CHECK(pthread_create(&other, NULL, run_nested_jobs, (void *)2000) == 0);
  run_nested_jobs((void *)2000);
  pthread_join(other, NULL);
}

static int callers_thread;

// Returns only when three threads are inside at once. Workers then linger, which puts the caller to sleep.
static void meet(void *arg, int64_t begin, int64_t end) {
  atomic_int *arrived = arg;
  CHECK(end == begin + 1);
  for (++*arrived; *arrived < 3;) usleep(100);
  if (thread_id() == callers_thread) return;
#if HAS_POSIX
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  CHECK(sigismember(&blocked, SIGINT));
#endif
  usleep(2000);
}

static void test_workers_wake_and_join_in(void) {
  callers_thread = thread_id();
  parallel_set_threads(3);
  for (int round = 0; round < 3; round++) {
    atomic_int arrived = 0;
    parallel_for(3, 1, meet, &arrived);
    usleep(5000);
  }
}

static void count_threads(void *arg, int64_t begin, int64_t end) {
  static _Thread_local bool counted;
  if (!counted) ++*(atomic_int *)arg;
  counted = true;
  usleep(100 * (end - begin));
}

static void test_thread_cap(void) {
  parallel_set_threads(5);
  CHECK(parallel_limit_this_thread(2) == 0 && parallel_threads() == 2);
  atomic_int used = 0;
  parallel_for(100, 1, count_threads, &used);
  CHECK(used <= 2);
  CHECK(parallel_limit_this_thread(0) == 2 && parallel_threads() == 5);
}

static atomic_int blockings;
static void count_blocking(void) { blockings++; }

static void test_only_large_jobs_announce_blocking(void) {
  set_blocking_hook(count_blocking);
  check_cover(8, 8);
  CHECK(blockings == 0);
  check_cover(9, 8);
  CHECK(blockings == 1);
  set_blocking_hook(NULL);
}

static void test_threads_follow_the_environment(void) {
  set_variable("PYTENSOR_NUM_THREADS", "7");
  parallel_set_threads(0);
  CHECK(parallel_threads() == 7);
}

#if HAS_LINUX_CALLS
static void test_threads_follow_the_affinity(void) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
  setenv("PYTENSOR_NUM_THREADS", "many", 1);
  unsetenv("TF_NUM_INTRAOP_THREADS");
  unsetenv("OMP_NUM_THREADS");
  parallel_set_threads(0);
  CHECK(parallel_threads() == 1);
}

static void test_threads_that_cannot_start(void) {
  pthread_attr_t attributes;
  CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, (size_t)1 << 60) == 0);
  CHECK(pthread_setattr_default_np(&attributes) == 0);
  parallel_set_threads(4);
  check_cover(1000, 1);
}

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void test_cgroup_quotas(void) {
  char folder[PATH_BYTES];
  enter_new_folder(folder);
  CHECK(mkdir("a", 0700) == 0 && mkdir("cpu", 0700) == 0);
  write_file("groups", "0::/a/missing\n");
  write_file("a/cpu.max", "max 100000\n");
  CHECK(cgroup_cpus("groups", ".") == INT_MAX);
  write_file("a/cpu.max", "250000 100000\n");
  CHECK(cgroup_cpus("groups", ".") == 3);

  write_file("groups", "3:memory:/a\n2:cpu:/host/container\n");
  write_file("cpu/cpu.cfs_period_us", "100000\n");
  write_file("cpu/cpu.cfs_quota_us", "-1\n");
  CHECK(cgroup_cpus("groups", ".") == INT_MAX);
  write_file("cpu/cpu.cfs_quota_us", "50000\n");
  CHECK(cgroup_cpus("groups", ".") == 1);

  const char *made[] = {"groups", "a/cpu.max", "a", "cpu/cpu.cfs_period_us", "cpu/cpu.cfs_quota_us", "cpu", folder};
  for (size_t i = 0; i < sizeof made / sizeof *made; i++) CHECK(remove(made[i]) == 0);
}
#endif

// The jobs go on while the process forks, and while it exits.
static void test_fork_and_exit_during_jobs(void) {
  pthread_t other;
  CHECK(pthread_create(&other, NULL, run_nested_jobs, (void *)INTPTR_MAX) == 0);
  pthread_detach(other);
#if CAN_FORK_BESIDE_THREADS
  for (int i = 0; i < 3; i++) CHECK(succeeds_in_child(test_workers_wake_and_join_in));
#endif
}

int main(void) {
  limit_seconds(60);
#if HAS_LINUX_CALLS
  CHECK(succeeds_in_child(test_threads_follow_the_affinity));
  CHECK(succeeds_in_child(test_cgroup_quotas));
  CHECK(succeeds_in_child(test_threads_that_cannot_start));
#endif
  test_threads_follow_the_environment();
  test_each_index_is_visited_once();
  test_passes_visit_each_index_once();
  test_counts_are_64_bit();
  test_nested_and_concurrent_calls();
  test_workers_wake_and_join_in();
  test_thread_cap();
  test_only_large_jobs_announce_blocking();
  test_fork_and_exit_during_jobs();
  return 0;
}
