// OpenBLAS (with 32-bit indices), loaded on first use and kept apart from any copy that the program uses.
#pragma once

#include <stdbool.h>

#include "base/status.h"

// Names the library to load, unless one is loaded already. The search goes: PYTENSOR_OPENBLAS, this path, the installed
// copy, then libscipy_openblas.so and libopenblas.so.0 wherever the dynamic loader finds them.
void blas_set_path(const char *path);

// Whether OpenBLAS loads and computes on the calling thread alone. A copy that the program had loaded before
// us keeps the program's thread count, so it may serve blas_enter although this is false.
bool blas_is_serial(void);

// Every call into OpenBLAS goes between these two, which hold off exit and fork, and limit the number of
// callers. Do not nest them, directly or through parallel_for. blas_enter fails, needing no blas_leave, when
// the library is missing, memory is short, or the process is exiting.
bool blas_enter(Status *status);
void blas_leave(void);

// A function by its plain name, such as "cblas_sgemm" or "LAPACKE_dgetrf_work", or NULL if there is none.
// Call it after blas_enter or blas_is_serial has succeeded; the address stays valid.
void *blas_symbol(const char *name);
