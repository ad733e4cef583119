// The kernel of every matrix product.
#include "ops/linear/products.h"

#include "base/threads/interrupt.h"
#include "cpu/interruptible.h"
#include "cpu/linear/batch.h"
#include "cpu/linear/gemm.h"
#include "cpu/packer.h"
#include "ops.h"

enum {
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

typedef struct {
  Gemm g;
  DType a_dtype, c_dtype;
} Product;

static bool multiply_one(const Product *product, Status *status) {
  return dtype_is_half(product->a_dtype) ? gemm_halves(&product->g, product->a_dtype, product->c_dtype, status)
                                         : gemm(&product->g, status);
}

static bool multiply_run(const void *arg, const BatchItem *run) {
  Product product = *(const Product *)arg;
  if (should_stop(run->count * ITEM_COST)) return false;
  for (int64_t i = 0; i < run->count; i++) {
    product.g.a.data = run->at[0] + i * run->steps[0];
    product.g.b.data = run->at[1] + i * run->steps[1];
    product.g.c = run->at[2] + i * run->steps[2];
    if (!multiply_one(&product, run->status)) return false;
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

static bool multiply(const PackedPlan *packed, Tensor *const inputs[3], Tensor *out, Status *status) {
  const ProductPlan *plan = &packed->plan;
  Tensor *const *factors = inputs;
  Product product = {first_product(plan, factors, inputs[2], out), factors[0]->dtype, out->dtype};
  Gemm *g = &product.g;
  g->epilogue = packed->epilogue;
  int batch_rank = fold_batches(g, factors[0], factors[1], plan->batch_rank);
  if (batch_rank == 0) {
    return packed->panels ? gemm_with_panels(g, packed->panels, status) : multiply_one(&product, status);
  }

  Iterator items;
  iterator_init(&items, batch_rank, out->shape);
  int folded = plan->batch_rank - batch_rank;
  for (int i = 0; i < 2; i++) batch_add(&items, factors[i], (int)max_i64(factors[i]->rank - 2 - folded, 0));
  batch_add(&items, out, batch_rank);
  double work = (double)max_i64(g->m, 4) * (double)g->n * (double)g->k;
  Batch batch = {.task = multiply_run, .arg = &product, .item_nanoseconds = 20 + work / 32, .threads_itself = true};
  batch.longest_run = (int64_t)(RUN_NANOSECONDS / batch.item_nanoseconds);
  return batch_run(&batch, &items, status);
}

// An input as gemm takes it. NULL on failure.
static Tensor *prepare_input(Call *call, int index) {
  const ProductPlan *plan = CALL_PLAN(call, ProductPlan);
  Tensor *input = call->in[index];
  if (index < 2) return plan->conjugate && plan->transpose[index] ? op_Conj(call->frame, input) : input;
  if (dtype_is_half(input->dtype)) input = op_Cast(call->frame, input, TF_FLOAT, false);
  return input && input->dense ? input : frame_readable(call->frame, input);
}

static bool compute_product(Call *call) {
  Tensor *inputs[3] = {NULL};
  for (int i = 0; i < call->input_count; i++) {
    if (!(inputs[i] = prepare_input(call, i))) return false;
  }
  const PackedPlan *packed = CALL_PLAN(call, PackedPlan);
  const ProductPlan *plan = &packed->plan;
  if (plan->n != 1 || inputs[2] || !dtype_is_half(inputs[0]->dtype)) {
    return multiply(packed, inputs, call->out[0], call->status);
  }
  // gemm reads 16-bit floats as they are only on the right, so a matrix that meets a column goes there.
  PackedPlan swapped = *packed;
  swapped.plan =
      (ProductPlan){{!plan->transpose[1], !plan->transpose[0]}, false, plan->batch_rank, 1, plan->m, plan->k};
  return multiply(&swapped, (Tensor *[]){inputs[1], inputs[0], NULL}, call->out[0], call->status);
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
  bool widens_a = dtype_is_half(call->in[0]->dtype);
  return is_one_product && !widens_a && product.m <= MOST_ROWS_FOR_PACKING ? gemm_packed_bytes(&product) : 0;
}

static void pack_right_factor(Call *call, void *panels) {
  Gemm product = first_product(CALL_PLAN(call, ProductPlan), call->in, NULL, call->out[0]);
  gemm_pack(&product, panels);
}

const Packer product_packer = {right_factor_bytes, pack_right_factor, product_with_panels};
