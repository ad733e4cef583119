// The CPUs that this process may keep busy, and which of them a thread runs on.
#pragma once

// The CPUs in the affinity mask, or the cgroup quota if that is less. At least 1.
int usable_cpus(void);

// The tightest CPU quota, rounded up, among the cgroups (v1 or v2) listed in the file `membership` and their
// ancestors, in the hierarchy mounted at `mount`. INT_MAX when there is none.
int cgroup_cpus(const char *membership, const char *mount);

// The CPU that this thread is on, or -1 if that is unknown.
int current_cpu(void);

// Calls `function` with this thread confined to the CPU that it is on.
void run_on_one_cpu(void (*function)(void *arg), void *arg);

// Moves this thread to another CPU if it is on `cpu`. The kernel tends to wake a thread on its waker's CPU, and on a
// busy machine leaves it there, where the two only take turns.
void leave_cpu(int cpu);
