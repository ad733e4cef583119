// Part of gemm_loops.c: bfloat16 products with AVX512_BF16, whose instruction adds two terms to each float32 sum. Both
// factors are packed as words that hold such a pair of terms.
//
// The instruction takes subnormal numbers for zero. So packing notes each factor's least magnitude, from which it
// follows whether any sum could be subnormal.

#define WITH_BF16 __attribute__((target("avx512bf16")))

enum { PAIR_LANES = 16, PAIR_PANEL = VECTORS * PAIR_LANES };

static inline uint32_t first_lanes(int64_t count) { return count <= 0 ? 0 : count >= 32 ? ~0u : (1u << count) - 1; }

// Up to 32 numbers, and then zeros. Each lane of `least` keeps the least magnitude but zero, doubled, less one.
ALWAYS_INLINE __m512i load_terms(const uint16_t *from, __mmask32 lanes, __m512i *least) {
  __m512i terms = _mm512_maskz_loadu_epi16(lanes, from);
  *least = _mm512_min_epu16(*least, _mm512_add_epi16(_mm512_add_epi16(terms, terms), _mm512_set1_epi16(-1)));
  return terms;
}

// A bound on the biased exponents, from below.
ALWAYS_INLINE int least_exponent(__m512i least) {
  __m256i half = _mm256_min_epu16(_mm512_castsi512_si256(least), _mm512_extracti64x4_epi64(least, 1));
  __m128i quarter = _mm_min_epu16(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  return _mm_extract_epi16(_mm_minpos_epu16(quarter), 0) >> 8;
}

// Each of these returns the least exponent.
static int pack_pairs_of_a(uint16_t *to, int64_t stride, Matrix a, int64_t m, int64_t k) {
  __m512i least = _mm512_set1_epi16(-1);
  for (int64_t p = 0; p < k; p += 2 * PAIR_LANES) {
    const uint16_t *from = (const uint16_t *)a.data + p;
    __mmask32 lanes = first_lanes(k - p);
    for (int64_t i = 0; i < m; i++) {
      _mm512_store_si512(to + i * stride + p, load_terms(from + i * a.row_stride, lanes, &least));
    }
  }
  memset(to + m * stride, 0, (ROWS - 1 - (m - 1) % ROWS) * stride * sizeof *to);
  return least_exponent(least);
}

static int pack_pairs_from_rows(__m512i *panel, const uint16_t *b, int64_t stride, int64_t k, int64_t width) {
  __m512i least = _mm512_set1_epi16(-1);
  Words lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, pairs = lanes | (lanes + 32) << 16;
  const __mmask32 masks[] = {first_lanes(width), first_lanes(width - 2 * PAIR_LANES)};
  for (int64_t p = 0; p < k; p += 2, b += 2 * stride, panel += VECTORS) {
    UNROLLED for (int half = 0; half < 2; half++) {
      const uint16_t *from = b + half * 2 * PAIR_LANES;
      __m512i even = load_terms(from, masks[half], &least);
      __m512i odd = load_terms(from + stride, p + 1 < k ? masks[half] : 0, &least);
      panel[2 * half] = _mm512_permutex2var_epi16(even, (__m512i)pairs, odd);
      panel[2 * half + 1] = _mm512_permutex2var_epi16(even, (__m512i)(pairs + 0x100010), odd);
    }
  }
  return least_exponent(least);
}

// Columns past the edge repeat the last one.
static int pack_pairs_from_columns(__m512i *panel, const uint16_t *b, int64_t stride, int64_t k, int64_t width) {
  __m512i least = _mm512_set1_epi16(-1);
  for (int64_t j = 0; j < width; j += PAIR_LANES) {
    for (int64_t p = 0; p < k; p += 2 * PAIR_LANES) {
      Words square[PAIR_LANES];
      const uint16_t *from = b + j * stride + p;
      UNROLLED for (int q = 0; q < PAIR_LANES; q++) {
        square[q] = (Words)load_terms(from, first_lanes(k - p), &least);
        from += j + q + 1 < width ? stride : 0;
      }
      transpose_square(square, sizeof(uint32_t));
      UNROLLED for (int q = 0; q < PAIR_LANES; q++) panel[(p / 2 + q) * VECTORS + j / PAIR_LANES] = (__m512i)square[q];
    }
  }
  return least_exponent(least);
}

// A block of terms for one panel of columns.
typedef struct {
  const uint16_t *a;
  int64_t a_stride, pairs;
  const __m512i *panel;
  __m512 *sums;  // VECTORS for each row, kept between the blocks
  bool is_first, is_last;
  __m512 bias[VECTORS];
  uint16_t *c;
  int64_t c_stride, rows, width;
  Lookahead next_b;
} PairBlock;

ALWAYS_INLINE WITH_BF16 void pair_strips(PairBlock *block, int vectors) {
  for (int64_t row = 0; row < block->rows; row += ROWS) {
    __m512 sums[ROWS][VECTORS], *kept = block->sums + row * VECTORS;
    UNROLLED for (int i = 0; i < ROWS; i++) {
      UNROLLED for (int v = 0; v < vectors; v++) sums[i][v] = block->is_first ? block->bias[v] : kept[i * VECTORS + v];
    }
    look_ahead(&block->next_b);
    const uint16_t *a = block->a + row * block->a_stride;
    const __m512i *b = block->panel;
    int64_t left = block->pairs;
    do {
      UNROLLED for (int i = 0; i < ROWS; i++) {
        int pair;
        memcpy(&pair, a + i * block->a_stride, sizeof pair);
        UNROLLED for (int v = 0; v < vectors; v++) {
          sums[i][v] = _mm512_dpbf16_ps(sums[i][v], (__m512bh)_mm512_set1_epi32(pair), (__m512bh)b[v]);
        }
      }
      a += 2, b += VECTORS;
    } while (--left);
    if (!block->is_last) {
      UNROLLED for (int i = 0; i < ROWS; i++) {
        UNROLLED for (int v = 0; v < vectors; v++) kept[i * VECTORS + v] = sums[i][v];
      }
      continue;
    }
    __mmask16 last = (__mmask16)first_lanes(block->width - (vectors - 1) * PAIR_LANES);
    uint16_t *c = block->c + row * block->c_stride;
    int64_t rows = block->rows - row, c_stride = block->c_stride;
    UNROLLED for (int i = 0; i < ROWS; i++, c += c_stride) {
      if (i >= rows) break;
      UNROLLED for (int v = 0; v < vectors; v++) {
        __m256i narrow = (__m256i)_mm512_cvtneps_pbh(sums[i][v]);
        _mm256_mask_storeu_epi16(c + v * PAIR_LANES, v == vectors - 1 ? last : 0xffff, narrow);
      }
    }
  }
}

static WITH_BF16 void run_pair_block(PairBlock *block) {
  UNROLLED for (int vectors = 1; vectors <= VECTORS; vectors++) {
    if (divide_up(block->width, PAIR_LANES) == vectors) pair_strips(block, vectors);
  }
}

// False if some of it is so small that it is no multiple of the least normal number.
static bool load_bias(PairBlock *block, const float *bias) {
  __mmask16 tiny = 0;
  for (int v = 0; v < VECTORS; v++) {
    __m512 x = block->bias[v] =
        _mm512_maskz_loadu_ps((__mmask16)first_lanes(block->width - v * PAIR_LANES), bias + v * PAIR_LANES);
    tiny |= _mm512_mask_cmplt_ps_mask(_mm512_cmpneq_ps_mask(x, _mm512_setzero_ps()), _mm512_abs_ps(x),
                                      _mm512_set1_ps(0x1p-103f));
  }
  return !tiny;
}

static bool by_pairs(const Gemm *g, int64_t first, int64_t k, uint16_t *packed_a, void *sums) {
  // With 7 bits of fraction, a product is a multiple of 2^(a - 127 - 7) * 2^(b - 127 - 7), and so is any sum of them.
  enum { LEAST_EXPONENTS = 2 * (127 + 7) - 126 };
  __m512i panel[GEMM_PAIRS_DEPTH / 2 * VECTORS];
  PairBlock block = {
      .a = packed_a,
      .a_stride = divide_up(k, 2 * PAIR_LANES) * 2 * PAIR_LANES,
      .pairs = divide_up(k, 2),
      .panel = panel,
      .is_first = first == 0,
      .is_last = first + k == g->k,
      .c_stride = g->c_row_stride,
      .rows = g->m,
  };
  int64_t strips = divide_up(g->m, ROWS);
  int of_a = pack_pairs_of_a(packed_a, block.a_stride, g->a, g->m, k);
  for (int64_t j = 0; j < g->n; j += PAIR_PANEL) {
    const uint16_t *b = (const uint16_t *)g->b.data + first * g->b.row_stride + j * g->b.col_stride;
    block.width = min_i64(PAIR_PANEL, g->n - j);
    int of_b = g->b.col_stride == 1 ? pack_pairs_from_rows(panel, b, g->b.row_stride, k, block.width)
                                    : pack_pairs_from_columns(panel, b, g->b.col_stride, k, block.width);
    if (of_a == 0 || of_b == 0 || of_a + of_b < LEAST_EXPONENTS) return false;
    if (g->bias && block.is_first && !load_bias(&block, (const float *)g->bias + j)) return false;
    block.sums = (__m512 *)sums + j / PAIR_LANES * strips * ROWS;
    block.c = (uint16_t *)g->c + j;
    bool wraps = j + PAIR_PANEL >= g->n;
    Matrix next = g->b;
    next.data = wraps ? b + k * next.row_stride - j * next.col_stride : b + PAIR_PANEL * next.col_stride;
    block.next_b = wraps && block.is_last ? (Lookahead){0} : lookahead_of(next, k, PAIR_PANEL, sizeof *b, strips);
    run_pair_block(&block);
  }
  return true;
}
