// Part of row_loops_template.h: group norm where the channels are last. A row is a whole image, whose groups are
// interleaved. It is taken in lines of several pixels, with coefficients for each element of a line, so that the loops
// are long however few the channels. Threads that are free share its slices of lines.

typedef struct {
  const REAL *x, *grad;
  REAL *result;
  int64_t size, groups, channels, line, slices;
  // Each has a line's length. A deviation is d = x * unit - centre, where the unit is a power of two.
  REAL *unit, *centre, *slope, *offset, *scale, *steepness;
  REAL *partials;            // two lines for each slice
  double *sums, *products;   // for each channel of each group
  double *means, *inverses;  // for each group: the mean of d, and what gives d a variance of one
} NAME(Image);

// Work for each group or channel is too little to pay for the size of vectorised code.
#define COMPACT __attribute__((cold, noinline))

static COMPACT NAME(Image) NAME(open_image)(const RowOperands *operands) {
  NAME(Image) image = {.size = operands->columns, operands->groups, operands->channels};
  int64_t line = image.line = image_line(image.size, image.groups * image.channels);
  image.slices = divide_up(image.size, IMAGE_SLICE_LINES * line);
  REAL **lines[] = {&image.unit, &image.centre, &image.slope, &image.offset, &image.scale, &image.steepness};
  for (int i = 0; i < COUNT_OF(lines); i++) *lines[i] = (REAL *)operands->work + i * line;
  image.sums = (double *)(image.steepness + line), image.products = image.sums + line;
  image.means = image.products + line, image.inverses = image.means + line;
  image.partials = (REAL *)(image.inverses + line);
  return image;
}

// Repeats the first pixel's coefficients along the line.
static void NAME(fill_line)(const NAME(Image) * image, REAL *coefficients) {
  for (int64_t done = image->groups * image->channels; done < image->line; done *= 2) {
    memcpy(coefficients + done, coefficients, min_i64(done, image->line - done) * sizeof(REAL));
  }
}

// The loop's body sees `at`, where a line starts, and `n`, its length.
#define EACH_LINE(image, first_slice, end_slice)                                               \
  for (int64_t at = (first_slice) * IMAGE_SLICE_LINES * (image)->line, n,                      \
               last = min_i64((image)->size, (end_slice) * IMAGE_SLICE_LINES * (image)->line); \
       (n = min_i64((image)->line, last - at)) > 0; at += n)

static void NAME(sum_slices)(void *arg, int64_t begin, int64_t end) {
  const NAME(Image) *image = arg;
  const REAL *x = image->x, *grad = image->grad, *unit = image->unit, *centre = image->centre;
  for (int64_t slice = begin; slice < end; slice++) {
    REAL *sums = image->partials + 2 * slice * image->line, *products = sums + image->line;
    memset(sums, 0, 2 * image->line * sizeof *sums);
    EACH_LINE(image, slice, slice + 1) {
      STEPS_ARE_INDEPENDENT
      for (int64_t j = 0; j < n; j++) {
        REAL d = NAME(muladd)(x[at + j], unit[j], -centre[j]), weight = grad ? grad[at + j] : d;
        sums[j] += weight;
        products[j] = NAME(muladd)(weight, d, products[j]);
      }
    }
  }
}

static void NAME(each_slice)(NAME(Image) * image, ParallelTask task) {
  parallel_for(image->slices, divide_up(IMAGE_GRAIN_ELEMENTS, IMAGE_SLICE_LINES * image->line), task, image);
}

// For each channel, the sums of grad and of grad * d. Without a gradient, those of d and of its square.
static __attribute__((noinline)) void NAME(sum_channels)(NAME(Image) * image) {
  int64_t width = image->groups * image->channels;
  NAME(each_slice)(image, NAME(sum_slices));
  for (int64_t c = 0; c < width; c++) image->sums[c] = image->products[c] = 0;
  for (const REAL *part = image->partials; part < image->partials + 2 * image->slices * image->line;) {
    for (int i = 0; i < 2; i++) {
      double *totals = i ? image->products : image->sums;
      for (int64_t at = 0; at < image->line; at += width, part += width) {
        for (int64_t c = 0; c < width; c++) totals[c] += part[c];
      }
    }
  }
}

// Gives false, having changed the group's unit or centre, if its variance cannot be trusted yet.
static COMPACT bool NAME(settle_group)(NAME(Image) * image, int64_t group, double epsilon, int pass) {
  enum { LAST_PASS = 5 };
  bool is_single = sizeof(REAL) == 4, may_scale = pass == 0;
  int64_t first = group * image->channels, end = first + image->channels;
  double mean = 0, mean_square = 0, count = (double)(image->size / image->groups);
  for (int64_t c = first; c < end; c++) mean += image->sums[c], mean_square += image->products[c];
  mean /= count, mean_square /= count;
  double variance = mean_square - mean * mean, unit = image->unit[first], centre = image->centre[first];
  image->means[group] = mean;
  image->inverses[group] = 1 / (unit == 1 ? sqrt(variance + epsilon) : hypot(sqrt(variance), sqrt(epsilon) * unit));
  if (may_scale && !isfinite(mean_square)) {
    unit = is_single ? 0x1p-70 : 0x1p-600;
  } else if (may_scale && mean_square + epsilon < (is_single ? 0x1p-60 : 0x1p-800)) {
    unit = is_single ? 0x1p80 : 0x1p700;
  } else if (pass < LAST_PASS && mean * mean > variance && (REAL)(centre + mean) != centre) {
    centre += mean;
  } else {
    return true;
  }
  for (int64_t c = first; c < end; c++) image->unit[c] = (REAL)unit, image->centre[c] = (REAL)centre;
  return false;
}

// One pass does for groups whose squares are in range, and whose mean is within a deviation of zero. The others
// are measured again in another unit, and from their means, until equal elements cancel exactly.
static void NAME(measure_groups)(NAME(Image) * image, const REAL *x, double epsilon) {
  image->x = x, image->grad = NULL;
  for (int64_t j = 0; j < image->line; j++) image->unit[j] = 1, image->centre[j] = 0;
  for (int pass = 0;; pass++) {
    NAME(sum_channels)(image);
    bool is_settled = true;
    for (int64_t g = 0; g < image->groups; g++) is_settled &= NAME(settle_group)(image, g, epsilon, pass);
    if (is_settled) return;
    NAME(fill_line)(image, image->unit);
    NAME(fill_line)(image, image->centre);
  }
}

// The result is d * slope + offset; or with a gradient, (d * slope + offset + grad * scale) * steepness.
static void NAME(finish_slices)(void *arg, int64_t begin, int64_t end) {
  const NAME(Image) *image = arg;
  const REAL *x = image->x, *grad = image->grad, *unit = image->unit, *centre = image->centre;
  const REAL *slope = image->slope, *offset = image->offset, *scale = image->scale, *steepness = image->steepness;
  REAL *result = image->result;
  EACH_LINE(image, begin, end) {
    STEPS_ARE_INDEPENDENT
    for (int64_t j = 0; j < n; j++) {
      REAL y = NAME(muladd)(NAME(muladd)(x[at + j], unit[j], -centre[j]), slope[j], offset[j]);
      result[at + j] = grad ? (grad[at + j] * scale[j] + y) * steepness[j] : y;
    }
  }
}

static __attribute__((noinline)) void NAME(finish_image)(NAME(Image) * image, REAL *result) {
  REAL *lines[] = {image->slope, image->offset, image->scale, image->steepness};
  for (int i = 0; i < (image->grad ? 4 : 2); i++) NAME(fill_line)(image, lines[i]);
  image->result = result;
  NAME(each_slice)(image, NAME(finish_slices));
}

static void NAME(image_norm_rows)(const RowOperands *operands, int64_t rows) {
  const REAL *scale = INPUT(1), *offset = INPUT(2);
  NAME(Image) image = NAME(open_image)(operands);
  for (int64_t r = 0; r < rows; r++) {
    NAME(measure_groups)(&image, INPUT(0) + r * image.size, operands->epsilon);
    for (int64_t g = 0, c = 0; g < image.groups; g++) {
      REAL inverse = (REAL)image.inverses[g], mean = (REAL)(image.means[g] * image.inverses[g]);
      KEEP_LOOP for (; c < (g + 1) * image.channels; c++) {
        image.slope[c] = inverse * scale[c];
        image.offset[c] = offset[c] - mean * scale[c];
      }
    }
    NAME(finish_image)(&image, OUTPUT(0) + r * image.size);
  }
}

// The gradients of the scale and the offset, and the coefficients for that of x. The formula is group_norm_grad_rows's.
static COMPACT void NAME(differentiate_groups)(const NAME(Image) * image, REAL *dscale, REAL *doffset) {
  double count = (double)(image->size / image->groups);
  for (int64_t g = 0, first = 0; g < image->groups; g++, first += image->channels) {
    double mean = image->means[g], inverse = image->inverses[g], shift = 0, slope = 0;
    for (int64_t c = first; c < first + image->channels; c++) {
      double along = (image->products[c] - mean * image->sums[c]) * inverse;
      dscale[c] = (REAL)along, doffset[c] = (REAL)image->sums[c];
      shift += image->sums[c] * image->scale[c], slope += along * image->scale[c];
    }
    shift /= count, slope *= inverse / count;
    for (int64_t c = first; c < first + image->channels; c++) {
      image->slope[c] = (REAL)-slope, image->offset[c] = (REAL)(mean * slope - shift);
      image->steepness[c] = (REAL)(inverse * image->unit[c]);
    }
  }
}

static void NAME(image_norm_grad_rows)(const RowOperands *operands, int64_t rows) {
  NAME(Image) image = NAME(open_image)(operands);
  int64_t width = image.groups * image.channels;
  memcpy(image.scale, INPUT(1), width * sizeof(REAL));
  for (int64_t r = 0; r < rows; r++) {
    NAME(measure_groups)(&image, INPUT(0) + r * image.size, operands->epsilon);
    image.grad = INPUT(2) + r * image.size;
    NAME(sum_channels)(&image);
    NAME(differentiate_groups)(&image, OUTPUT(1) + r * width, OUTPUT(2) + r * width);
    NAME(finish_image)(&image, OUTPUT(0) + r * image.size);
  }
}

#undef COMPACT
#undef EACH_LINE
