#include "cpu/conversion.h"

#include "cpu/simd/move.h"

// How many elements go through all the steps together.
enum { BATCH = 256 };

static void add_step(Conversion *conversion, ElementLoop *cast, ConvertLoop half) {
  conversion->steps[conversion->step_count].cast = cast;
  conversion->steps[conversion->step_count++].half = half;
}

static void add_cast(Conversion *conversion, DType from, DType to) {
  if (from == to) return;
  if (dtype_is_half(from)) {
    add_step(conversion, NULL, widen_table()->widen[from]);
    from = TF_FLOAT;
  }
  if (from != (dtype_is_half(to) ? TF_FLOAT : to)) add_step(conversion, element_loops()->casts[from][to], NULL);
  if (dtype_is_half(to)) add_step(conversion, NULL, widen_table()->narrow[to]);
}

void conversion_init(Conversion *conversion, DType from, DType through, DType to) {
  conversion->step_count = 0;
  conversion->from_bytes = dtype_size(from);
  conversion->to_bytes = dtype_size(to);
  add_cast(conversion, from, through);
  add_cast(conversion, through, to);
}

static void take_step(const Conversion *conversion, int step, void *to, const void *from, int64_t count) {
  if (conversion->steps[step].cast) {
    conversion->steps[step].cast(to, &from, count);
  } else {
    conversion->steps[step].half(to, from, count);
  }
}

void run_conversion(const Conversion *conversion, char *to, const char *from, int64_t count) {
  int last = conversion->step_count - 1;
  if (last == 0) return take_step(conversion, 0, to, from, count);
  _Alignas(64) char between[2][BATCH * MAX_ITEM_BYTES];
  for (int64_t done = 0; done < count; done += BATCH) {
    const char *source = from + done * conversion->from_bytes;
    for (int step = 0; step <= last; step++) {
      char *target = step == last ? to + done * conversion->to_bytes : between[step % 2];
      take_step(conversion, step, target, source, min_i64(BATCH, count - done));
      source = target;
    }
  }
}
