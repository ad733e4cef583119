#include "cpu/linear/lapack.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/lock.h"
#include "base/memory.h"
#include "cpu/copy.h"
#include "cpu/linear/blas.h"

enum {
  PRECISIONS = 4,
  // The blocked methods take up to two panels of 64 columns, and a small triangular factor.
  BLOCK_COLUMNS = 130,
  BLOCK_FACTOR = 65 * 64,
};

// For real and for complex matrices.
static const char *const routine_names[ROUTINE_COUNT][2] = {
    [POTRF] = {"potrf", "potrf"}, [GEQRF] = {"geqrf", "geqrf"}, [ORGQR] = {"orgqr", "ungqr"},
    [GESDD] = {"gesdd", "gesdd"}, [SYEVD] = {"syevd", "heevd"}, [GEEV] = {"geev", "geev"},
};

static struct {
  Lock lock;
  atomic_bool found;
  void *routines[PRECISIONS][ROUTINE_COUNT];
} library;

static bool look_up_routines(Status *status) {
  for (int precision = 0; precision < PRECISIONS; precision++) {
    for (int routine = 0; routine < ROUTINE_COUNT; routine++) {
      char name[16];
      snprintf(name, sizeof name, "%c%s_", "sdcz"[precision], routine_names[routine][precision / 2]);
      if (!(library.routines[precision][routine] = blas_symbol(name))) {
        return fail(status, TF_FAILED_PRECONDITION, "this OpenBLAS was built without LAPACK: it has no %s", name);
      }
    }
  }
  return true;
}

static bool find_routines(Status *status) {
  if (library.found) return true;
  if (!blas_enter(status)) return false;
  lock_acquire(&library.lock);
  if (!library.found) library.found = look_up_routines(status);
  lock_release(&library.lock);
  blas_leave();
  return library.found;
}

static bool too_large(const Call *call) {
  return fail(call->status, TF_UNIMPLEMENTED, "%s %s is too large for LAPACK's 32-bit indices",
              call_input_name(call, 0), SHAPE_OF(call->in[0]));
}

static bool items_fit(const Tensor *stack, int batch_rank) {
  double elements = 1;
  for (int axis = batch_rank; axis < stack->rank; axis++) elements *= (double)max_i64(stack->shape[axis], 1);
  return elements <= INT_MAX;
}

// The solvers' one output has the inputs' broadcast dimensions. The other ops have one input.
static int batch_rank_of_call(const Call *call) {
  return batch_rank_of(call->input_count > 1 ? call->out[0] : call->in[0]);
}

bool lapack_init(Lapack *lapack, Call *call) {
  const Tensor *input = call->in[0];
  if (!items_fit(input, batch_rank_of(input))) return too_large(call);
  for (int i = 0; i < call->output_count; i++) {
    if (!items_fit(call->out[i], batch_rank_of_call(call))) return too_large(call);
  }
  DType real = dtype_real(input->dtype);
  *lapack = (Lapack){
      .call = call,
      .dtype = input->dtype,
      .is_complex = input->dtype != real,
      .size = dtype_size(input->dtype),
      .real_size = dtype_size(real),
      .m = (int)rows_of(input),
      .n = (int)columns_of(input),
      .k = (int)min_i64(rows_of(input), columns_of(input)),
      .calls_routines = true,
      .routines = library.routines[2 * (input->dtype != real) + (real == TF_DOUBLE)],
  };
  return true;
}

void lapack_reserve(Lapack *lapack, int64_t count, int item_bytes) {
  size_t *start = &lapack->region_starts[lapack->region_count++];
  // OpenBLAS's vector kernels may read a little past the end of an array.
  start[1] = start[0] + (divide_up(count * item_bytes, MEMORY_ALIGNMENT) + 1) * MEMORY_ALIGNMENT;
}

void lapack_reserve_matrix(Lapack *lapack, int64_t rows, int64_t columns) {
  lapack_reserve(lapack, rows * (lapack->calls_routines ? columns : padded_stride(lapack->dtype, columns)),
                 lapack->size);
}

bool lapack_reserve_work(Lapack *lapack, int64_t least) {
  int64_t count = least + (int64_t)BLOCK_COLUMNS * lapack->k + BLOCK_FACTOR;
  if (count > INT_MAX) return too_large(lapack->call);
  lapack->work_count = (int)count;
  lapack_reserve(lapack, count, lapack->size);
  return true;
}

static bool run_problem(const void *arg, const BatchItem *item) {
  const Lapack *lapack = arg;
  Problem problem = {.item = item};
  for (int i = 0; i < lapack->region_count; i++) problem.regions[i] = item->workspace + lapack->region_starts[i];
  return lapack->task(lapack, &problem);
}

bool lapack_run(Lapack *lapack, bool (*task)(const Lapack *, const Problem *), double passes) {
  Call *call = lapack->call;
  if (lapack->calls_routines && !find_routines(call->status)) return false;
  int batch_rank = batch_rank_of_call(call);
  Iterator items;
  iterator_init(&items, batch_rank, call->out[0]->shape);
  for (int i = 0; i < call->input_count; i++) batch_add(&items, call->in[i], batch_rank_of(call->in[i]));
  for (int i = 0; i < call->output_count; i++) batch_add(&items, call->out[i], call->out[i]->size ? batch_rank : 0);
  lapack->task = task;
  double elements = (double)lapack->m * lapack->n;
  Batch batch = {
      .task = run_problem,
      .arg = lapack,
      .item_nanoseconds = 100 + passes * elements * (4 + lapack->k / 16.0),
      .threads_itself = !lapack->calls_routines,
      .calls_blas = lapack->calls_routines,
      .workspace_bytes = lapack->region_starts[lapack->region_count],
  };
  return batch_run(&batch, &items, call->status);
}

void load_matrix(const Lapack *lapack, const Problem *problem, int input, void *to) {
  const Tensor *stack = lapack->call->in[input];
  const int64_t *strides = &stack->strides[stack->rank - 2];
  int size = lapack->size;
  copy_block(to, (Steps){rows_of(stack) * size, size}, problem->item->at[input],
             (Steps){strides[1] * size, strides[0] * size}, columns_of(stack), rows_of(stack), size);
}

char *output_of(const Lapack *lapack, const Problem *problem, int output) {
  return problem->item->at[lapack->call->input_count + output];
}

void store_matrix(const Lapack *lapack, const Problem *problem, int output, const void *from, int leading) {
  const Tensor *stack = lapack->call->out[output];
  int size = dtype_size(stack->dtype);
  copy_block(output_of(lapack, problem, output), (Steps){columns_of(stack) * size, size}, from,
             (Steps){size, (int64_t)leading * size}, rows_of(stack), columns_of(stack), size);
}

Padded load_padded(const Lapack *lapack, const Problem *problem, int input, bool transposes, void *to) {
  const Tensor *stack = lapack->call->in[input];
  int rows = stack->rank - 2 + transposes, columns = stack->rank - 1 - transposes;
  return padded_copy(lapack->dtype, to, stack->shape[rows], stack->shape[columns], problem->item->at[input],
                     stack->strides[rows], stack->strides[columns]);
}

void store_padded(const Lapack *lapack, const Problem *problem, int output, bool transposes, Padded from) {
  if (transposes) {
    store_matrix(lapack, problem, output, from.data, (int)from.stride);
    return;
  }
  int size = lapack->size;
  copy_block(output_of(lapack, problem, output), (Steps){from.columns * size, size}, from.data,
             (Steps){from.stride * size, size}, from.rows, from.columns, size);
}

void conjugate(const Lapack *lapack, void *numbers, int64_t count) {
  if (lapack->real_size == sizeof(float)) {
    for (float *part = numbers; count-- > 0; part += 2) part[1] = -part[1];
  } else {
    for (double *part = numbers; count-- > 0; part += 2) part[1] = -part[1];
  }
}

void set_identity(const Lapack *lapack, void *matrix, int order) {
  memset(matrix, 0, (size_t)order * order * lapack->size);
  for (int64_t i = 0; i < order; i++) store_double(lapack->dtype, (char *)matrix + i * (order + 1) * lapack->size, 1);
}

bool reject_matrix(const Lapack *lapack, const Problem *problem, const char *complaint) {
  const Call *call = lapack->call;
  int batch_rank = batch_rank_of_call(call);
  if (batch_rank == 0) return fail_because(problem->item->status, PT_CAUSE_LINALG, "the matrix %s", complaint);
  int64_t index[MAX_RANK], rest = problem->item->index;
  for (int axis = batch_rank - 1; axis >= 0; axis--) {
    index[axis] = rest % call->out[0]->shape[axis];
    rest /= call->out[0]->shape[axis];
  }
  return fail_because(problem->item->status, PT_CAUSE_LINALG, "the matrix at %s %s", dims_text(batch_rank, index).text,
                      complaint);
}
