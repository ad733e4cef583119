// The kernel of every matrix product.
#include "ops/linear/products.h"

#include "base/threads/interrupt.h"
#include "base/threads/parallel.h"
#include "cpu/interruptible.h"
#include "cpu/linear/batch.h"
#include "cpu/linear/gemm.h"
#include "cpu/packer.h"
#include "cpu/simd/widen.h"
#include "ops.h"

enum {
  NARROWING_GRAIN = 1 << 15,
  RUN_NANOSECONDS = 1000,
  ITEM_COST = 640,  // of a product however small, in multiply-adds
};

typedef struct {
  ProductPlan plan;
  const void *panels;  // of the right factor, or NULL
  const Epilogue *epilogue;
} PackedPlan;

static Matrix matrix_of(const Tensor *factor, bool transpose) {
  const int64_t *last = &factor->strides[factor->rank - 1];
  if (factor->rank == 1) return (Matrix){factor->data, *last, *last};
  return transpose ? (Matrix){factor->data, last[0], last[-1]} : (Matrix){factor->data, last[-1], last[0]};
}

// Makes one tall product of the trailing batch axes along which only the left factor changes, where its
// strides allow. Returns how many batch axes are left.
static int fold_batches(Gemm *product, const Tensor *left, const Tensor *right, int batch_rank) {
  for (int from_end = 3; batch_rank > 0; from_end++, batch_rank--) {
    int axis = left->rank - from_end, right_axis = right->rank - from_end;
    if (right_axis >= 0 && right->shape[right_axis] != 1) break;
    if (axis < 0 || left->shape[axis] == 1) continue;
    if (product->m == 1) product->a.row_stride = left->strides[axis];
    if (left->strides[axis] != product->m * product->a.row_stride) break;
    product->m *= left->shape[axis];
  }
  return batch_rank;
}

static bool multiply_run(const void *arg, const BatchItem *run) {
  Gemm product = *(const Gemm *)arg;
  if (should_stop(run->count * ITEM_COST)) return false;
  for (int64_t i = 0; i < run->count; i++) {
    product.a.data = run->at[0] + i * run->steps[0];
    product.b.data = run->at[1] + i * run->steps[1];
    product.c = run->at[2] + i * run->steps[2];
    if (!gemm(&product, run->status)) return false;
  }
  return true;
}

static Gemm first_product(const ProductPlan *plan, Tensor *const factors[2], const Tensor *bias, Tensor *out) {
  return (Gemm){
      .dtype = factors[1]->dtype,
      .m = plan->m,
      .n = plan->n,
      .k = plan->k,
      .a = matrix_of(factors[0], plan->transpose[0]),
      .b = matrix_of(factors[1], plan->transpose[1]),
      .c = out->data,
      .c_row_stride = plan->n,
      .bias = bias ? bias->data : NULL,
  };
}

static bool multiply(const ProductPlan *plan, Tensor *const factors[2], const Tensor *bias, const void *panels,
                     const Epilogue *epilogue, Tensor *out, Status *status) {
  Gemm product = first_product(plan, factors, bias, out);
  product.epilogue = epilogue;
  int batch_rank = fold_batches(&product, factors[0], factors[1], plan->batch_rank);
  if (batch_rank == 0) return panels ? gemm_with_panels(&product, panels, status) : gemm(&product, status);

  Iterator items;
  iterator_init(&items, batch_rank, out->shape);
  int folded = plan->batch_rank - batch_rank;
  for (int i = 0; i < 2; i++) batch_add(&items, factors[i], (int)max_i64(factors[i]->rank - 2 - folded, 0));
  batch_add(&items, out, batch_rank);
  double work = (double)max_i64(product.m, 4) * (double)product.n * (double)product.k;
  Batch batch = {.task = multiply_run, .arg = &product, .item_nanoseconds = 20 + work / 32, .threads_itself = true};
  batch.longest_run = (int64_t)(RUN_NANOSECONDS / batch.item_nanoseconds);
  return batch_run(&batch, &items, status);
}

// An input as gemm takes it. NULL on failure.
static Tensor *prepare_input(Call *call, int index, bool widen) {
  const ProductPlan *plan = CALL_PLAN(call, ProductPlan);
  Tensor *input = widen ? op_Cast(call->frame, call->in[index], TF_FLOAT, false) : call->in[index];
  if (index == 2) return input && input->dense ? input : frame_readable(call->frame, input);
  return plan->conjugate && plan->transpose[index] ? op_Conj(call->frame, input) : input;
}

typedef struct {
  Tensor *to;
  const float *from;
} Narrowing;

static void narrow_range(void *arg, int64_t begin, int64_t end) {
  const Narrowing *job = arg;
  widen_table()->narrow[job->to->dtype]((uint16_t *)job->to->data + begin, job->from + begin, end - begin);
}

// The sums are in float32. gemm reads its right factor as it is, so a matrix that meets a column goes there.
static bool multiply_halves(Call *call) {
  ProductPlan plan = *CALL_PLAN(call, ProductPlan);
  bool swap = plan.n == 1 && call->input_count == 2;
  if (swap) {
    plan = (ProductPlan){{!plan.transpose[1], !plan.transpose[0]}, false, plan.batch_rank, 1, plan.m, plan.k};
  }
  Tensor *out = call->out[0], *factors[] = {prepare_input(call, swap, true), call->in[!swap]};
  Tensor *bias = call->input_count > 2 ? prepare_input(call, 2, true) : NULL;
  Tensor *wide = frame_own(call->frame, tensor_new(out->device, TF_FLOAT, out->rank, out->shape, call->status));
  if (!status_ok(call->status) || !multiply(&plan, factors, bias, NULL, NULL, wide, call->status)) return false;
  parallel_for(out->size, NARROWING_GRAIN, narrow_range, &(Narrowing){out, (const float *)wide->data});
  return true;
}

static bool compute_product(Call *call) {
  if (dtype_is_half(call->out[0]->dtype)) return multiply_halves(call);
  Tensor *inputs[3] = {NULL};
  for (int i = 0; i < call->input_count; i++) {
    if (!(inputs[i] = prepare_input(call, i, false))) return false;
  }
  const PackedPlan *packed = CALL_PLAN(call, PackedPlan);
  return multiply(&packed->plan, inputs, inputs[2], packed->panels, packed->epilogue, call->out[0], call->status);
}

static bool product_with_panels(Call *call, const void *panels, const Epilogue *epilogue) {
  CALL_PLAN(call, PackedPlan)->panels = panels;
  CALL_PLAN(call, PackedPlan)->epilogue = epilogue;
  return run_interruptibly(call, compute_product);
}

bool product_kernel(Call *call) { return product_with_panels(call, NULL, NULL); }

static int64_t right_factor_bytes(Call *call) {
  const ProductPlan *plan = CALL_PLAN(call, ProductPlan);
  Gemm product = first_product(plan, call->in, NULL, call->out[0]);
  bool is_one_product = fold_batches(&product, call->in[0], call->in[1], plan->batch_rank) == 0;
  return is_one_product && product.m <= MOST_ROWS_FOR_PACKING ? gemm_packed_bytes(&product) : 0;
}

static void pack_right_factor(Call *call, void *panels) {
  Gemm product = first_product(CALL_PLAN(call, ProductPlan), call->in, NULL, call->out[0]);
  gemm_pack(&product, panels);
}

const Packer product_packer = {right_factor_bytes, pack_right_factor, product_with_panels};
