#include "cpu/simd/finish_loops.h"

#define T float
#define NAME(name) name##_f32
#define LANES ((int)(SIMD_BYTES / sizeof(T)))
#include "cpu/simd/finish_template.h"

ALWAYS_INLINE void finish_vector(float *result, const Finish *finish, int64_t at, int64_t column, int count) {
  store_f32(result + at, finished_f32(load_f32(result + at, count), finish, at, column, count), count);
}

static void in_place(float *result, int64_t width, int64_t at, int64_t end, const Finish *shared) {
  const Finish finish = *shared;
  bool has_columns = finish.scale || finish.bias;
  for (int64_t column = has_columns ? at % width : 0; at < end; column = 0) {
    int64_t stop = has_columns ? min_i64(end, at + width - column) : end;
    for (; at + LANES <= stop; at += LANES, column += LANES) finish_vector(result, &finish, at, column, LANES);
    if (at < stop) finish_vector(result, &finish, at, column, stop - at);
    at = stop;
  }
}

const FinishLoops SIMD_TABLE(finish_loops) = {in_place};
