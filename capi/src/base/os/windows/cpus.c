// Affinity is the whole process's here, and the system places its threads.
#include "base/os/cpus.h"

#include <limits.h>

#include "base/os/windows/win32.h"

// A mask covers one group of up to 64 CPUs. A process that is not confined may use every group, from Windows 11.
void get_affinity(CpuSet *cpus) {
  DWORD_PTR allowed, present;
  bool is_confined = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present;
  int count = is_confined ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  *cpus = (CpuSet){.count = count > 0 ? count : 1};
}

// A container's limit is its job's share of the machine, in hundredths of a percent.
int cpu_quota(void) {
  enum { CAPPED = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP, WHOLE = 10000 };
  JOBOBJECT_CPU_RATE_CONTROL_INFORMATION limit = {0};
  QueryInformationJobObject(NULL, JobObjectCpuRateControlInformation, &limit, sizeof limit, NULL);
  if ((limit.ControlFlags & CAPPED) != CAPPED || !limit.CpuRate) return INT_MAX;
  return (limit.CpuRate * GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) + WHOLE - 1) / WHOLE;
}

void set_affinity(const CpuSet *cpus) {}
int current_cpu(void) { return -1; }
void run_on_one_cpu(void (*function)(void *arg), void *arg) { function(arg); }
void leave_cpu(int cpu) {}
