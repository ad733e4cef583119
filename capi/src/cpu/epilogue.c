#include "cpu/epilogue.h"

#include "cpu/fusion/fusion.h"
#include "cpu/simd/finish_loops.h"

static Runs runs_of(const Epilogue *epilogue, void *tile, int64_t rows, int64_t columns, int64_t row_stride) {
  int64_t first = (float *)tile - epilogue->result;
  return columns == row_stride ? (Runs){first, 1, rows * columns, 0} : (Runs){first, rows, columns, row_stride};
}

bool run_rest_of_epilogue(const Epilogue *epilogue, void *tile, int64_t rows, int64_t columns, int64_t row_stride) {
  return !epilogue || !epilogue->rest ||
         fusion_run_over(epilogue->rest, epilogue->blocks, (char *)epilogue->result,
                         runs_of(epilogue, tile, rows, columns, row_stride));
}

bool run_epilogue(const Epilogue *epilogue, void *tile, int64_t rows, int64_t columns, int64_t row_stride) {
  if (!epilogue) return true;
  Runs runs = runs_of(epilogue, tile, rows, columns, row_stride);
  for (int64_t i = 0, at = runs.first; i < runs.count && !finish_is_empty(&epilogue->finish); i++, at += runs.step) {
    finish_loops()->in_place(epilogue->result, epilogue->width, at, at + runs.length, &epilogue->finish);
  }
  return run_rest_of_epilogue(epilogue, tile, rows, columns, row_stride);
}
