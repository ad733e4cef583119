// How many threads an op may use.
#pragma once

#include "base/os/cpus.h"

enum { MAX_THREADS = 256 };

// The most threads that a parallel_for from this thread would use, the caller included.
int parallel_threads(void);

// Sets the process's thread count. 0 restores the default: PYTENSOR_NUM_THREADS, TF_NUM_INTRAOP_THREADS or
// OMP_NUM_THREADS, or else as many as the cgroup quota and the calling thread's CPU affinity allow.
void parallel_set_threads(int n);

// Caps the threads used by this thread's calls (0 for no cap) and returns the previous cap.
int parallel_limit_this_thread(int n);

// The CPUs that this thread may run on. To spare each op a system call, they are read again only after some
// milliseconds, or after forget_own_cpus.
const CpuSet *own_cpus(void);
void forget_own_cpus(void);
