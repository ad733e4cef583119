// A chain's loop for strips of COUNT vectors of VECTOR_BYTES. The includer defines those, ITEM and STRIPS, its name.
// It covers the bytes [from, to) of each run.

static void STRIPS(const Link *links, char *const *bases, int64_t runs, int64_t from, int64_t to) {
  typedef ITEM Vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
  typedef __typeof__((Vector){0} < 0) Mask;
  Vector held[COUNT];
  EACH_VECTOR held[j] = (Vector){0};
  // The last strip of a run is moved back to end where the run does.
  int64_t last = to - sizeof held, first = min_i64(from, last), at = first, run = 0;
  for (const Link *link = links;; link++) {
    switch (link->kind) {
      EACH_UNARY_LINK(UNARY_CASE)
      EACH_BINARY_LINK(BINARY_CASES)
      EACH_SCALED_LINK(SCALED_CASE)
      case LINK_PREFETCH: {
        const char *ahead = OPERAND(const char, at) + PREFETCH_BYTES;
        UNROLL for (size_t i = 0; i < sizeof held; i += CACHE_LINE_BYTES) __builtin_prefetch(ahead + i);
        break;
      }
      case LINK_STREAM:
#if defined(__SSE2__) && COUNT > 1
        if ((uintptr_t)OPERAND(char, at) % SIMD_BYTES == 0) {
          float *out = OPERAND(float, at);
          EACH_VECTOR X86_VECTOR(stream, ps)(out + j * SIMD_BYTES / sizeof(float), (Floats)held[j]);
          break;
        }
        __attribute__((fallthrough));
#endif
      case LINK_STORE: {
        Vector *out = OPERAND(Vector, at);
        EACH_VECTOR IN_ADDRESS_ORDER(out[j] = held[j]);
        break;
      }
      case LINK_END:
        link = links - 1;
        if (at < last) {
          at = min_i64(at + sizeof held, last);
        } else if (++run < runs) {
          at = first;
        } else {
          return;
        }
        break;
      default: __builtin_unreachable();
    }
  }
}

#undef STRIPS
#undef VECTOR_BYTES
#undef COUNT
