// The keys of one dtype. The includer defines ITEM (an integer with its bits), KEY and NAME(name), and for a float,
// INFINITY_BITS.

#ifndef INFINITY_BITS
#define INFINITY_BITS 0
#endif
#define SIGN ((ITEM)((uint64_t)1 << (8 * sizeof(ITEM) - 1)))
#define MAGNITUDE(x) ((KEY)((x) & (ITEM)~SIGN))
#define BIAS ((ITEM) - 1 > 0 && sizeof(ITEM) == sizeof(KEY) ? SIGN : 0)

ALWAYS_INLINE KEY NAME(key)(ITEM x) {
  if (!INFINITY_BITS) return (KEY)(x ^ BIAS);
  return MAGNITUDE(x) > INFINITY_BITS ? (KEY)INFINITY_BITS + 1 : x & SIGN ? -MAGNITUDE(x) : MAGNITUDE(x);
}

static bool NAME(encode)(void *restrict keys, const void *restrict data, int64_t count, int64_t flip) {
  const ITEM *x = data;
  KEY loses = 0;
  for (int64_t i = 0; i < count; i++) {
    ((KEY *)keys)[i] = NAME(key)(x[i]) ^ (KEY)flip;
    if (INFINITY_BITS) loses |= -(KEY)(x[i] == SIGN) | -(KEY)(MAGNITUDE(x[i]) > INFINITY_BITS);
  }
  return loses;
}

static void NAME(decode)(void *x, const void *keys, int64_t count, int64_t flip) {
  STEPS_ARE_INDEPENDENT
  for (int64_t i = 0; i < count; i++) {
    KEY key = ((const KEY *)keys)[i] ^ (KEY)flip;
    ((ITEM *)x)[i] = (ITEM)(INFINITY_BITS && key < 0 ? -key | (KEY)SIGN : key) ^ BIAS;
  }
}

static void NAME(restore)(void *sorted, const void *data, int64_t count) {
  const ITEM *x = data;
  ITEM *zero = sorted, *nan = sorted;
  for (int64_t i = 0; INFINITY_BITS && i < count; i++) {
    if (MAGNITUDE(x[i]) == 0) {
      while (MAGNITUDE(*zero) != 0) zero++;
      *zero++ = x[i];
    } else if (MAGNITUDE(x[i]) > INFINITY_BITS) {
      while (MAGNITUDE(*nan) <= INFINITY_BITS) nan++;
      *nan++ = x[i];
    }
  }
}

static void NAME(pack)(int64_t *restrict words, const void *restrict data, int64_t first, int64_t count,
                       const Packing *given) {
  const ITEM *x = (const ITEM *)data + first;
  Packing packing = *given;
  for (int64_t i = 0; i < count; i++) {
    uint64_t key = (uint64_t)(int64_t)(NAME(key)(x[i]) ^ (KEY)packing.flip);
    words[i] = (int64_t)(((key - packing.base) << packing.shift & ~packing.index_mask) | (uint64_t)(first + i));
  }
}

// Several searches advance together, so that each one's wait for memory hides behind the others.
ALWAYS_INLINE void NAME(search_together)(int64_t *found, const ITEM *sorted, int64_t length, const ITEM *values,
                                         int count, bool right) {
  int64_t low[SEARCH_GROUP] = {0};
  KEY keys[SEARCH_GROUP];
  for (int i = 0; i < count; i++) keys[i] = NAME(key)(values[i]);
  for (; length > 0; length /= 2) {
    int64_t step = length - length / 2;
    KEY probes[SEARCH_GROUP];
    for (int i = 0; i < count; i++) probes[i] = sorted[low[i] + step - 1];
    for (int i = 0; i < count; i++) {
      KEY probe = NAME(key)((ITEM)probes[i]);
      low[i] += step & -(int64_t)((probe < keys[i]) | (right & (probe == keys[i])));
    }
  }
  for (int i = 0; i < count; i++) found[i] = low[i];
}

static void NAME(search)(int64_t *found, const void *sorted, int64_t length, const void *data, int64_t count,
                         bool right) {
  const ITEM *values = data;
  int64_t i = 0;
  for (; i + SEARCH_GROUP <= count; i += SEARCH_GROUP) {
    NAME(search_together)(found + i, sorted, length, values + i, SEARCH_GROUP, right);
  }
  for (; i < count; i++) NAME(search_together)(found + i, sorted, length, values + i, 1, right);
}

#undef SIGN
#undef MAGNITUDE
#undef BIAS
#undef INFINITY_BITS
#undef ITEM
#undef KEY
#undef NAME
