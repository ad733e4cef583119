// Bands of diagonals, as a gather or a scatter at their coordinates.
#include <inttypes.h>
#include <string.h>

#include "tensorflow/ops/helpers.h"

typedef struct {
  int64_t lowest, highest;
} Band;

static bool read_band(Call *call, int index, Band *band) {
  Shape k;
  if (!read_ints(call, index, &k)) return false;
  if (k.rank < 1 || k.rank > 2 || k.dims[0] > k.dims[k.rank - 1]) {
    return invalid(call->status, "k must be one number or two in order, not %s", dims_text(k.rank, k.dims).text);
  }
  *band = (Band){k.dims[0], k.dims[k.rank - 1]};
  return true;
}

static int64_t diagonal_length(int64_t rows, int64_t columns, int64_t lowest, int64_t highest) {
  return min_i64(rows + min_i64(highest, 0), columns - max_i64(lowest, 0));
}

// The row and the column of each entry of the packed band, which are -1 for padding.
static bool find_coordinates(Call *call, const Tensor *matrices, Band band, Tensor *at[2]) {
  int64_t rows = matrices->shape[matrices->rank - 2], columns = matrices->shape[matrices->rank - 1];
  if ((band.lowest <= -rows && band.lowest != 0) || (band.highest >= columns && band.highest != 0)) {
    return invalid(call->status, "the diagonals %" PRId64 " to %" PRId64 " lie outside matrices of shape %s",
                   band.lowest, band.highest, SHAPE_OF(matrices));
  }
  int64_t longest = diagonal_length(rows, columns, band.lowest, band.highest);
  int64_t dims[] = {band.highest - band.lowest + 1, longest};
  bool is_one = band.lowest == band.highest;
  for (int i = 0; i < 2; i++) {
    at[i] = frame_own(call->frame, tensor_new(&host_device, TF_INT64, 2 - is_one, dims + is_one, call->status));
    if (!at[i]) return false;
  }
  const char *align = ATTR(call, align).text ? ATTR(call, align).text : "LEFT_LEFT";
  int64_t *row = (int64_t *)at[0]->data, *column = (int64_t *)at[1]->data;
  for (int64_t k = band.highest; longest > 0 && k >= band.lowest; k--) {
    int64_t length = diagonal_length(rows, columns, k, k);
    bool is_left = (k >= 0 && align[0] == 'L') || (k <= 0 && strstr(align, "_L"));
    for (int64_t i = is_left ? 0 : length - longest, end = i + longest; i < end; i++) {
      *row++ = i >= 0 && i < length ? i - min_i64(k, 0) : -1;
      *column++ = i >= 0 && i < length ? i + max_i64(k, 0) : -1;
    }
  }
  return true;
}

bool band_part_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0], *at[2];
  Band band;
  if (!expect_min_rank(call, 0, 2) || !expect_rank(call, 2, 0) || !read_band(call, 1, &band) ||
      !find_coordinates(call, x, band, at)) {
    return false;
  }
  Tensor *found = op_IndexGather(frame, x, at, 2, x->rank - 2, 0, false, "skip_negative");
  return call_return(call, 0, op_SelectV2(frame, op_Less(frame, at[0], frame_int(frame, 0)), call->in[2], found));
}

static bool return_with_band(Call *call, Tensor *matrices, int diagonal, Band band) {
  Tensor *at[2];
  if (!matrices || !find_coordinates(call, matrices, band, at)) return false;
  Shape shape;
  shape_set(&shape, matrices->rank - 2, matrices->shape);
  for (int i = 0; i < at[0]->rank; i++) shape.dims[shape.rank++] = at[0]->shape[i];
  return expect_shape(call, diagonal, shape.rank, shape.dims) &&
         call_return(call, 0,
                     op_IndexScatter(call->frame, matrices, at, 2, call->in[diagonal], matrices->rank - 2, 0, false,
                                     "skip_negative", false));
}

bool set_band_compose(Call *call) {
  Band band;
  return expect_min_rank(call, 0, 2) && read_band(call, 2, &band) && return_with_band(call, call->in[0], 1, band);
}

bool band_matrix_compose(Call *call) {
  const Tensor *diagonals = call->in[0];
  Band band;
  int64_t rows, columns;
  if (!read_band(call, 1, &band) || !read_int(call, 2, &rows) || !read_int(call, 3, &columns)) return false;
  int band_rank = band.lowest == band.highest ? 1 : 2;
  if (!expect_min_rank(call, 0, band_rank) || !expect_rank(call, 4, 0)) return false;
  int64_t longest = diagonals->shape[diagonals->rank - 1];
  int64_t least_rows = longest - min_i64(band.highest, 0), least_columns = longest + max_i64(band.lowest, 0);
  if (rows == -1 && columns == -1) rows = columns = max_i64(least_rows, least_columns);
  int64_t dims[MAX_RANK + 1];
  int rank = diagonals->rank - band_rank;
  memcpy(dims, diagonals->shape, rank * sizeof *dims);
  dims[rank++] = rows == -1 ? least_rows : rows;
  dims[rank++] = columns == -1 ? least_columns : columns;
  return return_with_band(call, op_BroadcastTo(call->frame, call->in[4], frame_ints(call->frame, dims, rank)), 0, band);
}

bool diag_part_compose(Call *call) {
  Frame *frame = call->frame;
  Tensor *x = call->in[0];
  int half = x->rank / 2;
  if (half == 0 || !dims_equal(half, x->shape, x->rank - half, x->shape + half)) {
    return invalid(call->status, "the shape of input must have two equal halves, but is %s", SHAPE_OF(x));
  }
  int64_t side = dims_product(x->shape, 0, half);
  Tensor *diagonal = op_MatrixDiagPart(frame, reshaped(frame, x, 2, (int64_t[]){side, side}));
  return call_return(call, 0, reshaped(frame, diagonal, half, x->shape));
}
