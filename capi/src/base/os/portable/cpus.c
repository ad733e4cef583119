// POSIX has no affinity and no quota: any thread may run on any CPU.
#include "base/os/cpus.h"

#include <limits.h>
#include <unistd.h>

#include "base/common.h"

void get_affinity(CpuSet *cpus) { *cpus = (CpuSet){.count = max_i64(sysconf(_SC_NPROCESSORS_ONLN), 1)}; }
void set_affinity(const CpuSet *cpus) {}
int cpu_quota(void) { return INT_MAX; }
int current_cpu(void) { return -1; }
void run_on_one_cpu(void (*function)(void *arg), void *arg) { function(arg); }
void leave_cpu(int cpu) {}
