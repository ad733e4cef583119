// Quicksort for one width of key. The includer defines KEY, HIGHEST and NAME(name). Long runs are partitioned a
// vector at a time, and short ones go through a bitonic network in registers.

#define VECTOR NAME(Vector)
#define LANES (SIMD_BYTES / (int)sizeof(KEY))
#define NETWORK_KEYS (16 * LANES)
#define BATCH (SIMD_BYTES == 32 ? 32 : 4 * LANES)
#define SHORT_ROW (LANES + 4)

typedef KEY VECTOR __attribute__((vector_size(SIMD_BYTES), aligned(sizeof(KEY)), may_alias));

ALWAYS_INLINE VECTOR NAME(lane_numbers)(void) {
  static const KEY numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return *(const VECTOR *)numbers;
}

// Leaves the smaller of each pair of lanes in `a`.
ALWAYS_INLINE void NAME(order)(VECTOR *a, VECTOR *b) {
#if SIMD_BYTES == 64
  __m512i x = (__m512i)*a, y = (__m512i)*b;
  *a = (VECTOR)(sizeof(KEY) == 4 ? _mm512_min_epi32(x, y) : _mm512_min_epi64(x, y));
  *b = (VECTOR)(sizeof(KEY) == 4 ? _mm512_max_epi32(x, y) : _mm512_max_epi64(x, y));
#else
#if SIMD_BYTES == 32
  if (sizeof(KEY) == 4) {
    __m256i smaller = _mm256_min_epi32((__m256i)*a, (__m256i)*b);
    *b = (VECTOR)_mm256_max_epi32((__m256i)*a, (__m256i)*b);
    *a = (VECTOR)smaller;
    return;
  }
#endif
  VECTOR change = (*a ^ *b) & (VECTOR)(*a > *b);
  *a ^= change;
  *b ^= change;
#endif
}

// The lanes of `a` whose number lacks `bit`, and the others of `b`.
ALWAYS_INLINE VECTOR NAME(blend)(VECTOR a, VECTOR b, int bit) {
  VECTOR lanes = NAME(lane_numbers)();
  return SHUFFLE_TWO(a, b, lanes + ((VECTOR)((lanes & bit) != 0) & LANES));
}

// One stage of the network orders each key i with key i ^ distance. Key i is lane i / rows of row i % rows, so most
// stages compare whole rows.
ALWAYS_INLINE void NAME(stage)(VECTOR *v, int rows, int distance) {
  int row_distance = distance % rows, lane_distance = distance / rows;
  VECTOR partners = NAME(lane_numbers)() ^ lane_distance;
  UNROLL for (int r = 0; r < rows; r++) {
    int other = r ^ row_distance;
    if (other < r) continue;
    if (lane_distance == 0) {
      NAME(order)(&v[r], &v[other]);
      continue;
    }
    int top_bit = 1 << (31 - __builtin_clz(lane_distance));
    VECTOR smaller = v[r], larger = SHUFFLE(v[other], partners);
    NAME(order)(&smaller, &larger);
    v[r] = NAME(blend)(smaller, larger, top_bit);
    if (other != r) v[other] = SHUFFLE(NAME(blend)(larger, smaller, top_bit), partners);
  }
}

// Sorts from LANES to rows * LANES keys.
ALWAYS_INLINE void NAME(network)(KEY *keys, int64_t count, int log_rows) {
  int rows = 1 << log_rows;
  VECTOR v[16], zipped[16], lanes = NAME(lane_numbers)();
  UNROLL for (int r = 0; r < rows; r++) {
    int64_t at = r < rows / 2 ? r * LANES : min_i64(r * LANES, count - LANES);
    VECTOR repeated = (VECTOR)(lanes < (KEY)(r * LANES - at));
    v[r] = (*(VECTOR *)(keys + at) & ~repeated) | (repeated & HIGHEST);
  }
  UNROLL for (int level = 1; level <= 8; level++) {
    if (1 << level > rows * LANES) continue;
    NAME(stage)(v, rows, (1 << level) - 1);
    UNROLL for (int bit = 6; bit >= 0; bit--) {
      if (bit <= level - 2) NAME(stage)(v, rows, 1 << bit);
    }
  }
  // Interleaving the two halves, once for each bit of a row's number, transposes.
  VECTOR interleaved = (lanes >> 1) + (lanes & 1) * LANES;
  UNROLL for (int round = 0; round < log_rows; round++) {
    UNROLL for (int r = 0; r < rows; r++) {
      zipped[r] = SHUFFLE_TWO(v[r / 2], v[(r + rows) / 2], interleaved + r % 2 * (LANES / 2));
    }
    UNROLL for (int r = 0; r < rows; r++) v[r] = zipped[r];
  }
  KEY sorted[NETWORK_KEYS];
  UNROLL for (int r = 0; r < rows; r++) * (VECTOR *)((r < rows / 2 ? keys : sorted) + r * LANES) = v[r];
  // The last vector overlaps the one before it, which may have gone straight to `keys`.
  if (rows > 1) *(VECTOR *)(sorted + (rows / 2 - 1) * LANES) = v[rows / 2 - 1];
  UNROLL for (int r = rows / 2; r < rows; r++) {
    int64_t at = min_i64(r * LANES, count - LANES);
    *(VECTOR *)(keys + at) = *(VECTOR *)(sorted + at);
  }
}

static void NAME(sort_short)(KEY *keys, int64_t count) {
  if (count > 8 * LANES) {
    NAME(network)(keys, count, 4);
  } else if (count > 4 * LANES) {
    NAME(network)(keys, count, 3);
  } else if (count > 2 * LANES) {
    NAME(network)(keys, count, 2);
  } else if (count > LANES) {
    NAME(network)(keys, count, 1);
  } else {
    // Insertion, without a branch on the keys.
    KEEP_LOOP for (int64_t i = 1; i < count; i++) {
      KEY carried = keys[i];
      KEEP_LOOP for (int64_t j = 0; j < i; j++) {
        KEY key = keys[j];
        keys[j] = key < carried ? key : carried;
        carried = key < carried ? carried : key;
      }
      keys[i] = carried;
    }
  }
}

// Writes a vector at both ends of the gap [*low, *high), so that its small keys extend one side and its large keys
// the other.
ALWAYS_INLINE void NAME(deal)(KEY **low, KEY **high, VECTOR keys, KEY pivot) {
  int large_words;
  keys = (VECTOR)move_last((Words)keys, (Words)(keys > pivot), &large_words);
  *(VECTOR *)*low = *(VECTOR *)(*high - LANES) = keys;
  *low = (KEY *)((int32_t *)*low + WORDS - large_words);
  *high = (KEY *)((int32_t *)*high - large_words);
}

// A batch from each end is set aside, which leaves room to deal into whichever end is read next.
static int64_t NAME(partition)(void *data, int64_t count, int64_t wide_pivot) {
  KEY *keys = data, *low = keys, *high = keys + count, pivot = (KEY)wide_pivot, aside[3 * BATCH];
  int64_t aside_count = count;
  if (count < 3 * BATCH) {
    memcpy(aside, keys, count * sizeof(KEY));
  } else {
    aside_count = 2 * BATCH + count % BATCH;
    memcpy(aside, high - BATCH, BATCH * sizeof(KEY));
    memcpy(aside + BATCH, low, 2 * BATCH * sizeof(KEY));
    for (KEY *unread = low + aside_count - BATCH, *unread_end = high - BATCH; unread < unread_end;) {
      const KEY *from = unread;
      if (high - unread_end < BATCH) {
        from = unread_end -= BATCH;
      } else {
        unread += BATCH;
      }
      VECTOR batch[BATCH / LANES];
      UNROLL for (int i = 0; i < BATCH / LANES; i++) batch[i] = ((const VECTOR *)from)[i];
      UNROLL for (int i = 0; i < BATCH / LANES; i++) NAME(deal)(&low, &high, batch[i], pivot);
    }
  }
  KEEP_LOOP for (int64_t whole = aside_count - aside_count % LANES; aside_count > whole;) {
    KEY key = *low = high[-1] = aside[--aside_count];
    low += key <= pivot;
    high -= key > pivot;
  }
  KEEP_LOOP for (int64_t i = 0; i < aside_count; i += LANES) NAME(deal)(&low, &high, *(VECTOR *)(aside + i), pivot);
  return low - keys;
}

ALWAYS_INLINE KEY NAME(median)(KEY a, KEY b, KEY c) {
  KEY smaller = a < b ? a : b, larger = a < b ? b : a, capped = larger < c ? larger : c;
  return smaller < capped ? capped : smaller;
}

// The median of a sample or, when few keys are wanted, a key just above those.
static KEY NAME(sample_pivot)(const KeyRun *run) {
  KEY sample[NETWORK_KEYS], *keys = run->keys;
  if (run->count <= 8 * NETWORK_KEYS && run->wanted >= run->count / 2) {
    int64_t step = run->count / 9;
    UNROLL for (int i = 0; i < 3; i++) sample[i] =
        NAME(median)(keys[i * step], keys[(i + 3) * step], keys[(i + 6) * step]);
    return NAME(median)(sample[0], sample[1], sample[2]);
  }
  int64_t size = run->count > 64 * NETWORK_KEYS ? NETWORK_KEYS : 16, step = run->count / size;
  KEEP_LOOP for (int64_t i = 0; i < size; i++) sample[i] = keys[i * step + step / 2];
  NAME(sort_short)(sample, size);
  return sample[run->wanted >= run->count / 2 ? size / 2 - 1 : max_i64(run->wanted, 0) / step + 1];
}

// Once samples have had their chance, halving the range of the keys bounds the depth by their width.
ALWAYS_INLINE KeyRun NAME(split)(KeyRun *run) {
  bool samples = run->credit-- > 0 && run->count >= 32;
  int64_t pivot = samples ? NAME(sample_pivot)(run) : (run->lowest >> 1) + (run->highest >> 1);
  pivot = max_i64(run->lowest, pivot - (pivot == run->highest && pivot > run->lowest));
  int64_t small = NAME(partition)(run->keys, run->count, pivot);
  KeyRun large = *run;
  large.keys = (KEY *)run->keys + small;
  large.count -= small;
  large.wanted -= small;
  large.lowest = pivot + (pivot < run->highest);
  run->count = small;
  run->highest = pivot;
  return large;
}

static void NAME(sort)(KeyRun run) {
  while (run.wanted > 0 && run.lowest < run.highest) {
    if (run.count <= NETWORK_KEYS) {
      NAME(sort_short)(run.keys, run.count);
      return;
    }
    KeyRun large = NAME(split)(&run);
    NAME(sort)(run);
    run = large;
  }
}

// Sorts LANES short rows at once, one in each lane, by odd-even transposition.
static void NAME(sort_across_lanes)(KEY *keys, int length) {
  VECTOR columns[SHORT_ROW];
  KEEP_LOOP for (int j = 0; j < length; j++) {
    VECTOR column = {0};
    UNROLL for (int r = 0; r < LANES; r++) column[r] = keys[r * length + j];
    columns[j] = column;
  }
  KEEP_LOOP for (int round = 0; round < length; round++) {
    for (int j = round % 2; j + 1 < length; j += 2) NAME(order)(&columns[j], &columns[j + 1]);
  }
  KEEP_LOOP for (int j = 0; j < length; j++) {
    UNROLL for (int r = 0; r < LANES; r++) keys[r * length + j] = columns[j][r];
  }
}

static void NAME(sort_rows)(void *data, int64_t rows, int64_t length, int64_t wanted) {
  KEY *keys = data;
  for (; length <= SHORT_ROW && rows >= LANES; rows -= LANES, keys += LANES * length) {
    NAME(sort_across_lanes)(keys, (int)length);
  }
  for (; rows > 0; rows--, keys += length) {
    if (length <= NETWORK_KEYS) {
      NAME(sort_short)(keys, length);
    } else {
      NAME(sort)(key_run(keys, sizeof *keys, length, wanted));
    }
  }
}

#undef VECTOR
#undef LANES
#undef NETWORK_KEYS
#undef BATCH
#undef SHORT_ROW
#undef KEY
#undef HIGHEST
#undef NAME
