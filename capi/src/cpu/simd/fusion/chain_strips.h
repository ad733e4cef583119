// A chain's loop for strips of COUNT vectors of VECTOR_BYTES. The includer defines those, ITEM and STRIPS, its name;
// and NEVER_OVERLAPS if no run will be shorter than a strip.

static void STRIPS(const Link *links, char *const *bases, int64_t runs, int64_t from, int64_t to) {
  typedef ITEM Vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
  typedef __typeof__((Vector){0} < 0) Mask;
  Vector held[COUNT];
  EACH_VECTOR held[j] = (Vector){0};
  // The last strip of a run is moved back to end where the run does. In a shorter run, only its second half is.
#ifdef NEVER_OVERLAPS
  const int64_t overlap = 0;
#else
  int64_t overlap = max_i64(0, from + sizeof held - to);
#endif
  int64_t last = to + overlap - sizeof held, at = from, run = 0;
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
#if defined(__SSE2__) && COUNT > 2
        if (!overlap && (uintptr_t)OPERAND(char, at) % SIMD_BYTES == 0) {
          float *out = OPERAND(float, at);
          EACH_VECTOR X86_VECTOR(stream, ps)(out + j * SIMD_BYTES / sizeof(float), (Floats)held[j]);
          break;
        }
        __attribute__((fallthrough));
#endif
      case LINK_STORE: {
        FIND_STRIP();
        EACH_VECTOR IN_ADDRESS_ORDER(VECTOR(j) = held[j]);
        break;
      }
      case LINK_END:
        link = links - 1;
        if (at < last) {
          at = min_i64(at + sizeof held, last);
        } else if (++run < runs) {
          at = from;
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
#undef NEVER_OVERLAPS
