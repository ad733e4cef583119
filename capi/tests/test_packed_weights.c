// A function that keeps its weight in panels gives the bits of the eager product.
#include <pthread.h>

#include "functions.h"

static void test_products_keep_their_bits(void) {
  // Whole panels and a part of one, several blocks of terms and of columns, and a sum that is cut into slices.
  static const int64_t sizes[][3] = {{97, 130, 128}, {50, 601, 533}, {97, 2100, 40}, {200, 40, 1100}};
  for (int i = 0; i < COUNT_OF(sizes); i++) {
    TFE_TensorHandle *x = wavy_matrix(sizes[i][0], sizes[i][1]), *expected;
    PT_Function *function = recorded_product(x, wavy_matrix(sizes[i][1], sizes[i][2]), &expected);
    for (int threads = 1; threads <= 4; threads++) {
      PT_SetNumThreads(threads, status);
      CHECK(gives_matrix(function, x, expected));
    }
    CHECK(is_described_with(function, "packing its weight once"));
    PT_DeleteFunction(function);
  }
}

enum { THREADS = 8, CALLS = 6, WRITES = 3 };
static TFE_TensorHandle *input, *product;

static void *call_often(void *function) {
  status = TF_NewStatus();
  for (int i = 0; i < CALLS; i++) CHECK(gives_matrix(function, input, product));
  drop_tensors();
  TF_DeleteStatus(status);
  return NULL;
}

static void test_threads_see_each_write(void) {
  TFE_TensorHandle *weight = wavy_matrix(130, 150);
  PT_Function *function = recorded_product(input = wavy_matrix(100, 130), weight, &product);
  for (int write = 0; write < WRITES; write++) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, call_often, function) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    EXECUTE("AddV2", IN_PLACE, WORD(slice(weight, write, 100, 1)), WORD(floats(1)));
    CHECK(!gives_matrix(function, input, product));
    product = apply("MatMul", input, weight);
    CHECK_OK();
  }
  CHECK(is_described_with(function, "packing its weight once"));
  PT_DeleteFunction(function);
}

int main(void) {
  open_context();
  test_products_keep_their_bits();
  test_threads_see_each_write();
  close_context();
}
