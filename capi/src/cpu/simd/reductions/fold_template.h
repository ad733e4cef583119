// The reducer's loops for one real dtype. The includer defines ITEM, MASK (a signed integer of its size),
// LOWEST, HIGHEST, NAME(name), and for a float X86(name). `fold` is a constant wherever these are inlined.

#define VECTOR NAME(Vector)
#define MASKS NAME(Masks)
#define LANES (SIMD_BYTES / (int)sizeof(ITEM))
#define STRETCH (FOLD_STRETCH_VECTORS * LANES)
#define IS_FLOAT ((ITEM)0.5 != 0)

typedef ITEM VECTOR __attribute__((vector_size(SIMD_BYTES), aligned(1), may_alias));
typedef MASK MASKS __attribute__((vector_size(SIMD_BYTES)));

ALWAYS_INLINE bool NAME(is_nan)(ITEM x) { return IS_FLOAT && __builtin_isnan((double)x); }

ALWAYS_INLINE MASKS NAME(nan_lanes)(VECTOR x) {
  VECTOR same = x;
  return (MASKS)(x != same);
}

ALWAYS_INLINE ITEM NAME(identity)(Fold fold) {
  return fold == FOLD_SUM ? 0 : fold == FOLD_PROD ? 1 : fold == FOLD_MAX ? LOWEST : HIGHEST;
}

ALWAYS_INLINE VECTOR NAME(load)(const ITEM *x) { return *(const VECTOR *)x; }
ALWAYS_INLINE VECTOR NAME(identities)(Fold fold) { return (VECTOR){0} + NAME(identity)(fold); }

ALWAYS_INLINE VECTOR NAME(select)(MASKS mask, VECTOR yes, VECTOR no) {
  return (VECTOR)((mask & (MASKS)yes) | (~mask & (MASKS)no));
}

ALWAYS_INLINE MASKS NAME(lane_numbers)(void) {
  MASKS numbers = {0};
  UNROLL for (int j = 0; j < LANES; j++) numbers[j] = (MASK)j;
  return numbers;
}

ALWAYS_INLINE VECTOR NAME(combine)(Fold fold, VECTOR a, VECTOR b) {
  if (fold == FOLD_SUM) return a + b;
  if (fold == FOLD_PROD) return a * b;
#if defined(X86) && defined(__SSE2__)
  // These give their second operand if either is NaN. A lane of all ones is a NaN too.
  VECTOR extreme = fold == FOLD_MAX ? X86(max)(b, a) : X86(min)(b, a);
  return (VECTOR)((MASKS)extreme | NAME(nan_lanes)(b));
#else
  MASKS beats = (MASKS)(fold == FOLD_MAX ? b > a : b < a);
  return NAME(select)(beats | NAME(nan_lanes)(b), b, a);
#endif
}

ALWAYS_INLINE ITEM NAME(combine_items)(Fold fold, ITEM a, ITEM b) {
  if (fold == FOLD_SUM) return a + b;
  if (fold == FOLD_PROD) return a * b;
  // For floats, the compiler would branch on the data.
  if (IS_FLOAT) return NAME(combine)(fold, a - (VECTOR){0}, b - (VECTOR){0})[0];
  return fold == FOLD_MAX ? (b > a ? b : a) : (b < a ? b : a);
}

// Four vectors that lie `step` items apart.
ALWAYS_INLINE VECTOR NAME(combine_group)(Fold fold, const ITEM *x, int64_t step) {
  return NAME(combine)(fold, NAME(combine)(fold, NAME(load)(x), NAME(load)(x + step)),
                       NAME(combine)(fold, NAME(load)(x + 2 * step), NAME(load)(x + 3 * step)));
}

// Folds `blocks` times four stretches. It reads four distant stretches at once, which memory serves faster than one.
ALWAYS_INLINE VECTOR NAME(fold_streams)(Fold fold, VECTOR total, const ITEM *x, int64_t blocks) {
  KEEP_LOOP for (int64_t block = 0; block < blocks; block++, x += STRETCH) {
    VECTOR even = NAME(identities)(fold), odd = even;
    KEEP_LOOP for (int64_t j = 0; j < STRETCH; j += 2 * LANES) {
      even = NAME(combine)(fold, even, NAME(combine_group)(fold, x + j, blocks * STRETCH));
      odd = NAME(combine)(fold, odd, NAME(combine_group)(fold, x + j + LANES, blocks * STRETCH));
    }
    total = NAME(combine)(fold, total, NAME(combine)(fold, even, odd));
  }
  return total;
}

// Folds a row of at least LANES items onto `total`.
ALWAYS_INLINE VECTOR NAME(fold_to_lanes)(Fold fold, VECTOR total, const ITEM *x, int64_t count) {
  VECTOR other = NAME(identities)(fold);
  if (count >= 4 * STRETCH) {
    int64_t blocks = count / (4 * STRETCH);
    total = NAME(fold_streams)(fold, total, x, blocks);
    x += blocks * 4 * STRETCH;
    count -= blocks * 4 * STRETCH;
  }
  for (; count >= 8 * LANES; count -= 8 * LANES, x += 8 * LANES) {
    total = NAME(combine)(fold, total, NAME(combine_group)(fold, x, LANES));
    other = NAME(combine)(fold, other, NAME(combine_group)(fold, x + 4 * LANES, LANES));
  }
  KEEP_LOOP for (; count >= LANES; count -= LANES, x += LANES) total = NAME(combine)(fold, total, NAME(load)(x));
  if (count > 0) {
    MASKS unread = (MASKS)(NAME(lane_numbers)() >= (MASK)(LANES - count));
    other = NAME(combine)(fold, other, NAME(select)(unread, NAME(load)(x + count - LANES), NAME(identities)(fold)));
  }
  return NAME(combine)(fold, total, other);
}

ALWAYS_INLINE void NAME(into_lanes)(Fold fold, VECTOR *lanes, const char *x, int64_t count, bool resume) {
  *lanes = NAME(fold_to_lanes)(fold, resume ? *lanes : NAME(identities)(fold), (const ITEM *)x, count);
}

ALWAYS_INLINE VECTOR NAME(fold_halves)(Fold fold, VECTOR lanes, int half, int parts) {
  if (half >= LANES || half < parts) return lanes;
  VECTOR swapped = lanes;
  UNROLL for (int j = 0; j < LANES; j++) swapped[j] = lanes[j ^ half];
  return NAME(combine)(fold, lanes, swapped);
}

// Each of `a` and `b` holds several rows' lanes, 2 * half for each. This folds each row's upper half onto its lower.
ALWAYS_INLINE VECTOR NAME(fold_halves_of_two)(Fold fold, VECTOR a, VECTOR b, int half) {
  MASKS lower = {0};
  UNROLL for (int j = 0; j < LANES; j++) lower[j] = (MASK)(j / half * 2 * half + j % half);
  return NAME(combine)(fold, SHUFFLE_TWO(a, b, lower), SHUFFLE_TWO(a, b, lower + (MASK)half));
}

// What `rows` gives for LANES rows of a few vectors, whose lanes it folds together in fewer steps.
ALWAYS_INLINE VECTOR NAME(fold_square)(Fold fold, const char *in, int64_t count, int64_t row_step) {
  VECTOR lanes[LANES];
  if (count < 8 * LANES) {
    int64_t whole = count - count % LANES;
    MASKS unread = (MASKS)(NAME(lane_numbers)() >= (MASK)(LANES - count % LANES));
    VECTOR none = NAME(identities)(fold);
    UNROLL for (int r = 0; r < LANES; r++) lanes[r] = none;
    KEEP_LOOP for (int64_t j = 0; j < whole; j += LANES) {
      const char *x = in + j * sizeof(ITEM);
      UNROLL for (int r = 0; r < LANES; r++, x += row_step) lanes[r] =
          NAME(combine)(fold, lanes[r], *(const VECTOR *)x);
    }
    const char *x = in + (count - LANES) * sizeof(ITEM);
    if (whole < count) {
      UNROLL for (int r = 0; r < LANES; r++, x += row_step) {
        lanes[r] = NAME(combine)(fold, lanes[r], NAME(select)(unread, *(const VECTOR *)x, none));
      }
    }
  } else {
    VECTOR each[LANES];
    KEEP_LOOP for (int r = 0; r < LANES; r++) {
      each[r] = NAME(fold_to_lanes)(fold, NAME(identities)(fold), (const ITEM *)(in + r * row_step), count);
    }
    UNROLL for (int r = 0; r < LANES; r++) lanes[r] = each[r];
  }
  UNROLL for (int round = 1; round <= __builtin_ctz(LANES); round++) {
    int half = LANES >> round;
    UNROLL for (int r = 0; r < LANES / 2; r++) {
      if (r < half) lanes[r] = NAME(fold_halves_of_two)(fold, lanes[2 * r], lanes[2 * r + 1], half);
    }
  }
  return lanes[0];
}

// Adjacent rows of a length that is a constant, across which the compiler can vectorise.
ALWAYS_INLINE void NAME(add_tiny_rows)(ITEM *restrict totals, const ITEM *restrict x, int64_t rows, int count) {
  for (int64_t r = 0; r < rows; r++) {
    ITEM total = 0;
    UNROLL for (int j = 0; j < count; j++) total += x[r * count + j];
    totals[r] = total;
  }
}

// Short rows of floats, several at a time and each in its usual order. Returns how many of them it has folded.
ALWAYS_INLINE int64_t NAME(short_rows)(Fold fold, ITEM *totals, const char *in, int64_t rows, int64_t count,
                                       int64_t row_step) {
  enum { TOGETHER = 8 };
  int64_t done = 0;
  if (count >= LANES) {
    for (; count <= 16 * LANES && done + LANES <= rows; done += LANES) {
      *(VECTOR *)(totals + done) = NAME(fold_square)(fold, in + done * row_step, count, row_step);
    }
  } else if (fold == FOLD_SUM && ((count >= 2 && count <= 4) || count == 8) &&
             row_step == count * (int64_t)sizeof(ITEM)) {
    if (count == 2) NAME(add_tiny_rows)(totals, (const ITEM *)in, rows, 2);
    if (count == 3) NAME(add_tiny_rows)(totals, (const ITEM *)in, rows, 3);
    if (count == 4) NAME(add_tiny_rows)(totals, (const ITEM *)in, rows, 4);
    if (count == 8) NAME(add_tiny_rows)(totals, (const ITEM *)in, rows, 8);
    done = rows;
  } else {
    for (; done + TOGETHER <= rows; done += TOGETHER) {
      ITEM each[TOGETHER];
      UNROLL for (int r = 0; r < TOGETHER; r++) each[r] = NAME(identity)(fold);
      KEEP_LOOP for (int64_t j = 0; j < count; j++) {
        const char *x = in + done * row_step + j * sizeof(ITEM);
        UNROLL for (int r = 0; r < TOGETHER; r++) {
          each[r] = NAME(combine_items)(fold, each[r], *(const ITEM *)(x + r * row_step));
        }
      }
      UNROLL for (int r = 0; r < TOGETHER; r++) totals[done + r] = each[r];
    }
  }
  return done;
}

// An element is `parts` items, which are folded separately: 2 for the sum of complex numbers.
ALWAYS_INLINE void NAME(rows)(Fold fold, int parts, ITEM *totals, const char *in, int64_t rows, int64_t columns,
                              int64_t row_step) {
  int64_t count = columns * parts;
  if (IS_FLOAT && parts == 1 && fold != FOLD_PROD && rows > 1) {
    int64_t done = NAME(short_rows)(fold, totals, in, rows, count, row_step);
    totals += done, in += done * row_step, rows -= done;
  }
  for (; rows > 0 && count < LANES; rows--, in += row_step) {
    for (int part = 0; part < parts; part++) {
      ITEM total = NAME(identity)(fold);
      KEEP_LOOP for (int64_t j = part; j < count; j += parts) total =
          NAME(combine_items)(fold, total, ((const ITEM *)in)[j]);
      *totals++ = total;
    }
  }
  KEEP_LOOP for (; rows > 0; rows--, in += row_step) {
    VECTOR lanes = NAME(fold_to_lanes)(fold, NAME(identities)(fold), (const ITEM *)in, count);
    lanes = NAME(fold_halves)(fold, NAME(fold_halves)(fold, lanes, 32, parts), 16, parts);
    lanes = NAME(fold_halves)(fold, NAME(fold_halves)(fold, lanes, 8, parts), 4, parts);
    lanes = NAME(fold_halves)(fold, NAME(fold_halves)(fold, lanes, 2, parts), 1, parts);
    for (int part = 0; part < parts; part++) *totals++ = lanes[part];
  }
}

ALWAYS_INLINE void NAME(columns)(Fold fold, ITEM *totals, const ITEM *x, int64_t rows, int64_t columns,
                                 int64_t row_step, bool resume) {
  int64_t step = row_step / (int64_t)sizeof(ITEM), whole = columns - columns % LANES;
  int64_t grouped = rows - rows % FOLD_ROW_GROUP;
  // The last vector overlaps the one before it, and gives the same totals where it does.
  bool ragged = whole > 0 && whole < columns;
  VECTOR last = ragged && resume ? NAME(load)(totals + columns - LANES) : NAME(identities)(fold);
  for (int64_t j = 0; !resume && j < whole; j += LANES) *(VECTOR *)(totals + j) = NAME(identities)(fold);
  KEEP_LOOP for (int64_t r = 0; r < grouped; r += FOLD_ROW_GROUP) {
    for (int64_t j = 0; j < whole; j += LANES) {
      VECTOR group = NAME(combine_group)(fold, x + r * step + j, step);
      *(VECTOR *)(totals + j) = NAME(combine)(fold, NAME(load)(totals + j), group);
    }
    if (ragged) last = NAME(combine)(fold, last, NAME(combine_group)(fold, x + r * step + columns - LANES, step));
  }
  KEEP_LOOP for (int64_t r = grouped; r < rows; r++) {
    for (int64_t j = 0; j < whole; j += LANES) {
      *(VECTOR *)(totals + j) = NAME(combine)(fold, NAME(load)(totals + j), NAME(load)(x + r * step + j));
    }
    if (ragged) last = NAME(combine)(fold, last, NAME(load)(x + r * step + columns - LANES));
  }
  if (ragged) *(VECTOR *)(totals + columns - LANES) = last;
  if (whole > 0) return;
  // Columns that are too few for a vector, in the same order.
  KEEP_LOOP for (int64_t j = 0; j < columns; j++) {
    ITEM total = resume ? totals[j] : NAME(identity)(fold);
    const ITEM *item = x + j;
    KEEP_LOOP for (int64_t r = 0; r < grouped; r += FOLD_ROW_GROUP, item += FOLD_ROW_GROUP * step) {
      ITEM group = NAME(combine_items)(fold, NAME(combine_items)(fold, item[0], item[step]),
                                       NAME(combine_items)(fold, item[2 * step], item[3 * step]));
      total = NAME(combine_items)(fold, total, group);
    }
    KEEP_LOOP for (int64_t r = grouped; r < rows; r++, item += step) total = NAME(combine_items)(fold, total, *item);
    totals[j] = total;
  }
}

// A total is NaN exactly when its row holds one.
ALWAYS_INLINE MASKS NAME(matches)(const ITEM *x, VECTOR totals) {
  return (MASKS)(NAME(load)(x) == totals) | NAME(nan_lanes)(NAME(load)(x));
}

ALWAYS_INLINE int64_t NAME(find)(const ITEM *x, int64_t count, ITEM total) {
  VECTOR totals = total - (VECTOR){0};
  int64_t j = 0;
  for (; !NAME(is_nan)(total) && j + 4 * LANES <= count; j += 4 * LANES) {
    MASKS any = {0};
    UNROLL for (int k = 0; k < 4; k++) any |= (MASKS)(NAME(load)(x + j + k * LANES) == totals);
    if (first_set_byte((Bytes)any) < SIMD_BYTES) break;
  }
  for (; j < count && count >= LANES; j += LANES) {
    j = min_i64(j, count - LANES);
    int lane = first_set_byte((Bytes)NAME(matches)(x + j, totals)) / (int)sizeof(ITEM);
    if (lane < LANES) return j + lane;
  }
  int64_t first = 0;
  KEEP_LOOP for (int64_t i = count - 1; i >= j; i--) {
    first ^= (first ^ i) & -(int64_t)((x[i] == total) | NAME(is_nan)(x[i]));
  }
  return first;
}

static void NAME(find_in_rows)(int64_t *found, const void *totals, const char *x, int64_t rows, int64_t columns,
                               int64_t row_step) {
  for (int64_t r = 0; r < rows; r++)
    found[r] = NAME(find)((const ITEM *)(x + r * row_step), columns, ((const ITEM *)totals)[r]);
}

static void NAME(find_in_columns)(int64_t *found, const void *totals, const char *in, int64_t rows, int64_t columns,
                                  int64_t row_step, int64_t first_row) {
  const ITEM *x = (const ITEM *)in, *total = totals;
  int64_t step = row_step / (int64_t)sizeof(ITEM), whole = columns - columns % LANES;
  MASKS row_of[FOLD_TILE / LANES];
  for (int64_t j = 0; j < whole; j += LANES) row_of[j / LANES] = (MASKS){0} - 1;
  KEEP_LOOP for (int64_t r = rows - 1; r >= 0; r--) {
    for (int64_t j = 0; j < whole; j += LANES) {
      MASKS match = NAME(matches)(x + r * step + j, NAME(load)(total + j));
      row_of[j / LANES] = (match & (MASK)r) | (~match & row_of[j / LANES]);
    }
  }
  KEEP_LOOP for (int64_t j = 0; j < columns; j++) {
    int64_t row = j < whole ? ((const MASK *)row_of)[j] : -1;
    KEEP_LOOP for (int64_t r = j < whole ? -1 : rows - 1; r >= 0; r--) {
      ITEM item = x[r * step + j];
      row ^= (row ^ r) & -(int64_t)((item == total[j]) | NAME(is_nan)(item));
    }
    if (row >= 0) found[j] = first_row + row;
  }
}

#undef VECTOR
#undef MASKS
#undef LANES
#undef STRETCH
#undef IS_FLOAT
#undef ITEM
#undef MASK
#undef LOWEST
#undef HIGHEST
#undef NAME
#undef X86
