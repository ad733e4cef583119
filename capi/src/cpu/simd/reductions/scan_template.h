// The scans of one dtype. The includer defines ITEM, TOTAL (what it is accumulated in), NAME(name), and
// SUMS_IN_VECTORS for the real floats.

ALWAYS_INLINE TOTAL NAME(advance)(Scan scan, TOTAL total, const ITEM *x, const ITEM *terms, int64_t i) {
  return scan == SCAN_SUM ? total + x[i] : scan == SCAN_PROD ? TIMES(total, x[i]) : total * x[i] + terms[i];
}

#ifdef SUMS_IN_VECTORS
// Sums whole groups of four, and returns how many elements that was. Each result is an earlier result plus the
// sum of what lies between, so the sums of non-negative numbers never decrease.
ALWAYS_INLINE int64_t NAME(sum_groups)(ITEM *out, const ITEM *x, int64_t count, TOTAL *total) {
  typedef ITEM Items __attribute__((vector_size(4 * sizeof(ITEM)), aligned(1), may_alias));
  Quad before = {*total, *total, *total, *total}, nothing = {-0.0, -0.0, -0.0, -0.0};
  int64_t i = 0;
  for (; i + SCAN_GROUP <= count; i += SCAN_GROUP) {
    Quad sums = {x[i], x[i + 1], x[i + 2], x[i + 3]};
    sums += SHUFFLE_TWO(nothing, sums, ((QuadLanes){0, 4, 2, 6}));
    sums += SHUFFLE_TWO(nothing, sums, ((QuadLanes){0, 1, 5, 5}));
    *(Items *)(out + i) = __builtin_convertvector(before + sums, Items);
    before += SHUFFLE(sums, ((QuadLanes){3, 3, 3, 3}));
  }
  *total = before[0];
  return i;
}
#endif

ALWAYS_INLINE void NAME(scan_one)(Scan scan, const ScanTile *tile, int64_t offset) {
  ITEM *restrict out = (ITEM *)tile->out + offset;
  const ITEM *x = (const ITEM *)tile->x + offset, *terms = (const ITEM *)tile->terms + offset;
  const ITEM *first = scan == SCAN_RECURRENCE ? terms : x;
  int64_t length = tile->length, step = tile->step, columns = tile->columns;
  if (tile->exclusive) {
    for (int64_t j = 0; j < columns; j++) out[j] = scan == SCAN_PROD;
    if (--length == 0) return;
    out += step;
  }
  TOTAL own_totals[SCAN_TILE], *restrict totals = tile->totals ? tile->totals : own_totals;
  int64_t i = !tile->resumes;
  if (columns == 1) {
    TOTAL total = tile->resumes ? *totals : (*out = *first);
#ifdef SUMS_IN_VECTORS
    if (scan == SCAN_SUM && step == 1) i += NAME(sum_groups)(out + i, x + i, length - i, &total);
#endif
    // From plain stores, GCC would pack a complex product into a vector, whose shuffles lengthen the wait for each
    // step.
    for (; scan == SCAN_PROD && i < length; i++)
      ((volatile ITEM *)out)[i * step] = (ITEM)(total = TIMES(total, x[i * step]));
    for (; i < length; i++) out[i * step] = (ITEM)(total = NAME(advance)(scan, total, x, terms, i * step));
    *totals = total;
    return;
  }
  for (int64_t j = 0; !tile->resumes && j < columns; j++) totals[j] = out[j] = first[j];
  // A few columns go one at a time, since a total that is kept in memory makes each row wait for the last.
  if (scan == SCAN_SUM && columns <= 3) {
    KEEP_LOOP for (int64_t j = 0; j < columns; j++) {
      TOTAL total = totals[j];
      for (int64_t row = i; row < length; row++) out[row * step + j] = (ITEM)(total += x[row * step + j]);
      totals[j] = total;
    }
    return;
  }
  for (int64_t at = i * step; i < length; i++, at += step) {
    STEPS_ARE_INDEPENDENT
    for (int64_t j = 0; j < columns; j++) {
      out[at + j] = (ITEM)(totals[j] = NAME(advance)(scan, totals[j], x, terms, at + j));
    }
  }
}

ALWAYS_INLINE void NAME(scan)(Scan scan, const ScanTile *given) {
  const ScanTile tile = *given;
  for (int64_t i = 0; i < tile.repeats; i++) NAME(scan_one)(scan, &tile, i * tile.length * tile.columns);
}

static void NAME(sum)(const ScanTile *tile) { NAME(scan)(SCAN_SUM, tile); }
static void NAME(prod)(const ScanTile *tile) { NAME(scan)(SCAN_PROD, tile); }
__attribute__((unused)) static void NAME(recurrence)(const ScanTile *tile) { NAME(scan)(SCAN_RECURRENCE, tile); }

#undef ITEM
#undef TOTAL
#undef NAME
#undef SUMS_IN_VECTORS
