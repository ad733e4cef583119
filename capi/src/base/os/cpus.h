// The CPUs that this process may keep busy, and which of them a thread runs on. A system that cannot pin threads only
// counts the CPUs.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// It is small, since each thread keeps one. Zeroed, it equals no thread's affinity.
typedef struct {
  int count;
  uint32_t mask[32];  // all zero on a machine with more CPUs than this has bits
} CpuSet;

// The CPUs that this thread may run on, of which there is at least one.
void get_affinity(CpuSet *cpus);
// An empty mask changes nothing.
void set_affinity(const CpuSet *cpus);

// The CPU time that the process may use, in whole CPUs. INT_MAX when there is no limit.
int cpu_quota(void);

// The CPU that this thread is on, or -1 if that is unknown.
int current_cpu(void);

// Calls `function` with this thread confined to the CPU that it is on.
void run_on_one_cpu(void (*function)(void *arg), void *arg);

// Moves this thread to another CPU if it is on `cpu`. The kernel tends to wake a thread on its waker's CPU, and on a
// busy machine leaves it there, where the two only take turns.
void leave_cpu(int cpu);
