#include "base/os/cpus.h"

#include <sched.h>
#include <string.h>

#include "base/os/linux/cgroups.h"

int cpu_quota(void) { return cgroup_cpus("/proc/self/cgroup", "/sys/fs/cgroup"); }

void get_affinity(CpuSet *cpus) {
  cpu_set_t mask[8];  // room for the kernel's limit of 8192 CPUs
  *cpus = (CpuSet){.count = 1};
  if (sched_getaffinity(0, sizeof mask, mask) != 0) return;
  cpus->count = CPU_COUNT_S(sizeof mask, mask);
  if (CPU_COUNT_S(sizeof cpus->mask, mask) == cpus->count) memcpy(cpus->mask, mask, sizeof cpus->mask);
}

void set_affinity(const CpuSet *cpus) {
  cpu_set_t mask;
  _Static_assert(sizeof mask == sizeof cpus->mask, "a CpuSet holds one cpu_set_t");
  memcpy(&mask, cpus->mask, sizeof mask);
  sched_setaffinity(0, sizeof mask, &mask);
}

int current_cpu(void) { return sched_getcpu(); }

void run_on_one_cpu(void (*function)(void *arg), void *arg) {
  cpu_set_t allowed[8], current[8];
  CPU_ZERO_S(sizeof current, current);
  CPU_SET_S(sched_getcpu(), sizeof current, current);
  bool pinned =
      sched_getaffinity(0, sizeof allowed, allowed) == 0 && sched_setaffinity(0, sizeof current, current) == 0;
  function(arg);
  if (pinned) sched_setaffinity(0, sizeof allowed, allowed);
}

void leave_cpu(int cpu) {
  cpu_set_t allowed, others;
  if (sched_getcpu() != cpu || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  others = allowed;
  CPU_CLR(cpu, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
}
