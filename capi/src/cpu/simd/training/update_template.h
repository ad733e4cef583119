// The update loops for one dtype. The includer defines REAL, MATH(function), LIMIT(name in float.h) and NAME(name).

// Without decay, an infinite weight must not turn its gradient into NaN.
ALWAYS_INLINE REAL NAME(decayed)(REAL grad, REAL decay, REAL x) { return decay != 0 ? grad + decay * x : grad; }

static void NAME(descent)(const UpdateRule *rule, void *const *arrays, const void *gradient, int64_t count) {
  REAL *x = arrays[0], rate = (REAL)rule->rate, decay = (REAL)rule->decay;
  const REAL *grad = gradient;
  STEPS_ARE_INDEPENDENT
  for (int64_t i = 0; i < count; i++) x[i] -= rate * NAME(decayed)(grad[i], decay, x[i]);
}

static void NAME(momentum)(const UpdateRule *rule, void *const *arrays, const void *gradient, int64_t count) {
  REAL *x = arrays[0], *velocity = arrays[1];
  REAL rate = (REAL)rule->rate, decay = (REAL)rule->decay, momentum = (REAL)rule->beta1;
  const REAL *grad = gradient;
  bool nesterov = rule->nesterov;
  STEPS_ARE_INDEPENDENT
  for (int64_t i = 0; i < count; i++) {
    REAL g = NAME(decayed)(grad[i], decay, x[i]), moved = velocity[i] * momentum + g;
    velocity[i] = moved;
    x[i] -= rate * (nesterov ? g + momentum * moved : moved);
  }
}

typedef struct {
  REAL rate, decay, keep, beta1, gain1, beta2, gain2, root_scale, epsilon;
  REAL largest, smallest;  // the roots whose squares can be stored as they are
  bool nesterov;
} NAME(Adam);

ALWAYS_INLINE void NAME(plain_adam)(const NAME(Adam) * adam, REAL *x, REAL *m, REAL *v, REAL g) {
  REAL mean = *m + (g - *m) * adam->gain1, square = *v * adam->beta2 + adam->gain2 * g * g;
  *m = mean;
  *v = square;
  REAL direction = adam->nesterov ? g * adam->gain1 + adam->beta1 * mean : mean;
  *x = *x * adam->keep - adam->rate * direction / (MATH(sqrt)(square) * adam->root_scale + adam->epsilon);
}

ALWAYS_INLINE int NAME(needs_root)(const NAME(Adam) * adam, REAL v, REAL g) {
  REAL size = MATH(fabs)(g), smallest = adam->smallest;
  int overflows = (size > adam->largest) | (v < 0);
  if (smallest == 0) return overflows;
  return overflows | ((size < smallest) & (v * adam->beta2 < smallest * smallest) & ((size > 0) | (v > 0)));
}

// The same step, without squaring.
static void NAME(rooted_adam)(const NAME(Adam) * adam, REAL *x, REAL *m, REAL *v, REAL g) {
  REAL before = *v < 0 ? -*v : MATH(sqrt)(*v);
  REAL root = MATH(hypot)(MATH(sqrt)(adam->beta2) * before, MATH(sqrt)(adam->gain2) * g);
  *m = *m * adam->beta1 + g * adam->gain1;
  *v = root > adam->largest || (root < adam->smallest && root > 0) ? -root : root * root;
  *x = *x * adam->keep -
       (REAL)(adam->rate * (*m / (root + (double)adam->epsilon / adam->root_scale)) / adam->root_scale);
}

// Out of the way of the plain loop, whose constants then stay in registers.
__attribute__((noinline)) static void NAME(careful_adam)(NAME(Adam) adam, REAL *x, REAL *m, REAL *v, const REAL *grad,
                                                         int64_t count) {
  for (int64_t i = 0; i < count; i++) {
    REAL g = NAME(decayed)(grad[i], adam.decay, x[i]);
    if (NAME(needs_root)(&adam, v[i], g)) {
      NAME(rooted_adam)(&adam, x + i, m + i, v + i, g);
    } else {
      NAME(plain_adam)(&adam, x + i, m + i, v + i, g);
    }
  }
}

static void NAME(adam)(const UpdateRule *rule, void *const *arrays, const void *gradient, int64_t count) {
  enum { BLOCK = 1024 };
  // Roots are lost below this. An ordinary epsilon dwarfs them, and then they may be.
  const REAL least_root = MATH(sqrt)(LIMIT(MIN) / LIMIT(EPSILON));
  const NAME(Adam) adam = {
      .rate = (REAL)rule->rate,
      .decay = (REAL)rule->decay,
      .keep = (REAL)rule->keep,
      .beta1 = (REAL)rule->beta1,
      .gain1 = (REAL)(1 - rule->beta1),
      .beta2 = (REAL)rule->beta2,
      .gain2 = (REAL)(1 - rule->beta2),
      .root_scale = (REAL)rule->root_scale,
      // An element that has had only zero gradients takes no step, even without an epsilon.
      .epsilon = rule->stores_roots && (REAL)rule->epsilon == 0 ? LIMIT(TRUE_MIN) : (REAL)rule->epsilon,
      .largest = MATH(sqrt)(LIMIT(MAX)) / 2,
      .smallest = rule->epsilon < 32 * least_root ? least_root : 0,
      .nesterov = rule->nesterov,
  };
  REAL *x = arrays[0], *m = arrays[1], *v = arrays[2];
  const REAL *grad = gradient;
  for (int64_t begin = 0; begin < count; begin += BLOCK) {
    int64_t end = min_i64(begin + BLOCK, count);
    int has_extremes = 0;
    for (int64_t i = begin; i < end; i++) {
      has_extremes |= NAME(needs_root)(&adam, v[i], NAME(decayed)(grad[i], adam.decay, x[i]));
    }
    if (has_extremes && rule->stores_roots) {
      NAME(careful_adam)(adam, x + begin, m + begin, v + begin, grad + begin, end - begin);
    } else {
      STEPS_ARE_INDEPENDENT
      for (int64_t i = begin; i < end; i++) {
        NAME(plain_adam)(&adam, x + i, m + i, v + i, NAME(decayed)(grad[i], adam.decay, x[i]));
      }
    }
  }
}

// The lanes are as many on every instruction set, so that the sum has the same bits.
static double NAME(squares)(const void *elements, int64_t count, double unit) {
  enum { LANES = 32 };
  const REAL *x = elements;
  double lanes[LANES] = {0}, sum = 0;
  int64_t i = 0;
  for (; i + LANES <= count; i += LANES) {
    for (int j = 0; j < LANES; j++) lanes[j] += (x[i + j] * unit) * (x[i + j] * unit);
  }
  for (; i < count; i++) sum += (x[i] * unit) * (x[i] * unit);
  for (int j = 0; j < LANES; j++) sum += lanes[j];
  return sum;
}

#undef REAL
#undef MATH
#undef LIMIT
#undef NAME
