// The gradients of the solvers and decompositions. In the comments, X' is the conjugate transpose of X.
//
// The phase of a complex eigenvector or singular vector is not unique. The term for it is left out, which is exact for
// any function that does not depend on it.
#include "ops.h"
#include "ops/batching/examples.h"
#include "ops/linear/matrices.h"

static Tensor *conjugate(Frame *f, Tensor *x) { return x && dtype_is_complex(x->dtype) ? op_Conj(f, x) : x; }
static Tensor *halved(Frame *f, Tensor *x) { return op_Mul(f, x, frame_scalar_like(f, x, 0.5)); }
static Tensor *real_part(Frame *f, Tensor *x) { return halved(f, op_AddV2(f, x, conjugate(f, x))); }
static Tensor *as_row(Frame *f, Tensor *vectors) { return op_ExpandDims(f, vectors, frame_int(f, -2)); }
static Tensor *as_column(Frame *f, Tensor *vectors) { return op_ExpandDims(f, vectors, frame_int(f, -1)); }
static Tensor *as_matrix(Frame *f, Tensor *scalars) { return as_row(f, as_column(f, scalars)); }

static Tensor *adjoint(Frame *f, Tensor *x) {
  if (!x) return NULL;
  int64_t order[MAX_RANK];
  for (int axis = 0; axis < x->rank; axis++) order[axis] = axis < x->rank - 2 ? axis : 2 * x->rank - 3 - axis;
  return conjugate(f, op_Transpose(f, x, frame_ints(f, order, x->rank)));
}

static Tensor *plus_adjoint(Frame *f, Tensor *x) { return op_AddV2(f, x, adjoint(f, x)); }
static Tensor *minus_adjoint(Frame *f, Tensor *x) { return op_Sub(f, x, adjoint(f, x)); }

static Tensor *times(Frame *f, Tensor *a, Tensor *b) { return op_MatrixProduct(f, a, b); }
static Tensor *adjoint_times(Frame *f, Tensor *a, Tensor *b) { return times(f, adjoint(f, a), b); }
static Tensor *times_adjoint(Frame *f, Tensor *a, Tensor *b) { return times(f, a, adjoint(f, b)); }

static Tensor *triangle(Frame *f, Tensor *x, bool lower) {
  return op_MatrixBandPart(f, x, frame_int(f, lower ? -1 : 0), frame_int(f, lower ? 0 : -1));
}

// The self-adjoint matrix with the lower triangle of x.
static Tensor *mirror_lower(Frame *f, Tensor *x) {
  Tensor *diagonal = op_MatrixBandPart(f, x, frame_int(f, 0), frame_int(f, 0));
  return plus_adjoint(f, op_Sub(f, triangle(f, x, true), halved(f, diagonal)));
}

// Element (i, j) is values[j] - values[i].
static Tensor *gaps(Frame *f, Tensor *values) { return op_Sub(f, as_row(f, values), as_column(f, values)); }

// The first `rows` rows of `columns` columns, from `first_column` on. A count of -1 takes the rest.
static Tensor *block(Frame *f, Tensor *x, int64_t rows, int64_t first_column, int64_t columns) {
  if (!x) return NULL;
  int64_t begin[MAX_RANK] = {0};
  Shape size;
  shape_set(&size, x->rank, x->shape);
  begin[x->rank - 1] = first_column;
  size.dims[x->rank - 2] = rows;
  size.dims[x->rank - 1] = columns;
  return op_Slice(f, x, frame_ints(f, begin, x->rank), frame_ints(f, size.dims, x->rank));
}

// Whether any element of a boolean tensor is set, for any example of a batch. False on failure too.
static bool any_set(Frame *f, Tensor *flags) {
  while (flags && is_batched(flags)) flags = examples_of(flags)->stack;
  flags = frame_readable(f, flags);
  for (int64_t i = 0; flags && i < flags->size; i++) {
    if (flags->data[i]) return true;
  }
  return false;
}

// The columns that only complete a basis are arbitrary, so nothing may depend on them.
static Tensor *basis_gradient(Frame *f, Tensor *grad, int64_t columns) {
  if (columns_of(grad) == columns) return grad;
  if (any_set(f, op_NotEqual(f, block(f, grad, -1, columns, -1), frame_scalar_like(f, grad, 0), true))) {
    invalid(f->status, "the columns that full_matrices adds have no gradient: use the reduced decomposition");
  }
  return block(f, grad, -1, 0, columns);
}

// The vectors of a repeated value have no derivative, and their gradient cannot tell whether the target has one.
static void refuse_repeated(Frame *f, Tensor *values, Tensor *grad_vectors) {
  Tensor *equal = op_Cast(f, op_Equal(f, as_row(f, values), as_column(f, values), true), TF_INT64, false);
  Tensor *repeated = op_Greater(f, op_Sum(f, equal, frame_int(f, -2), true), frame_int(f, 1));
  if (any_set(f,
              op_LogicalAnd(f, repeated, op_NotEqual(f, grad_vectors, frame_scalar_like(f, grad_vectors, 0), true)))) {
    invalid(f->status, "the vectors of a repeated value have no gradient: perturb the matrix, or use the values alone");
  }
}

static bool give_gradient(Backward *pass, int index, Tensor *gradient) { return (pass->in_grad[index] = gradient); }

Tensor *inverse_gradient(Frame *f, Tensor *grad, Tensor *inverse, bool of_adjoint) {
  Tensor *gradient = op_Neg(f, times_adjoint(f, adjoint_times(f, inverse, grad), inverse));
  return of_adjoint ? adjoint(f, gradient) : gradient;
}

// For a constant rank, with P the pseudo-inverse and G = grad': (1 - A P) G P P' + P' P G (1 - P A) - P' G' P'. The
// gradient of the decomposition would not do, since it has none where singular values repeat.
Tensor *pseudo_inverse_gradient(Frame *f, Tensor *grad, Tensor *a, Tensor *p) {
  if (!grad || !a || !p) return NULL;
  if (rows_of(a) < columns_of(a)) {  // keeps the square products small
    return adjoint(f, pseudo_inverse_gradient(f, adjoint(f, grad), adjoint(f, a), adjoint(f, p)));
  }
  Tensor *left = adjoint_times(f, grad, times_adjoint(f, p, p)), *inner = times_adjoint(f, p, grad);
  left = op_Sub(f, left, times(f, a, times(f, p, left)));
  Tensor *right = op_Sub(f, inner, times(f, inner, times(f, p, a)));
  return op_AddV2(f, left, adjoint_times(f, p, op_Sub(f, right, adjoint(f, inner))));
}

// What that leaves out when a dropped singular value t is not zero: it turns the vectors of each kept one, s, by a
// further (t / s)^k / (s^2 - t^2), for k of 1 and 2.
Tensor *truncation_gradient(Frame *f, Tensor *grad, Tensor *a, Tensor *rtol) {
  Tensor *svd[3];
  if (!op_Svd(f, a, true, false, svd)) return NULL;
  Tensor *kept = kept_singular_values(f, svd[0], rtol), *u = svd[1], *v = svd[2];
  Tensor *s = as_column(f, svd[0]), *t = as_row(f, svd[0]), *ratios = op_DivNoNan(f, t, s);
  Tensor *pairs = op_Mul(f, as_column(f, kept), as_row(f, op_Sub(f, frame_scalar_like(f, a, 1), kept)));
  Tensor *first = op_DivNoNan(f, op_DivNoNan(f, op_Mul(f, pairs, ratios), op_Sub(f, s, t)), op_AddV2(f, s, t));
  Tensor *rotated = adjoint_times(f, v, times(f, grad, u));
  Tensor *middle = op_AddV2(f, op_Mul(f, plus_adjoint(f, first), rotated),
                            op_Mul(f, plus_adjoint(f, op_Mul(f, first, ratios)), adjoint(f, rotated)));
  return times_adjoint(f, times(f, u, middle), v);
}

// Gives the right-hand side its gradient, and the matrix the one that follows from it.
static bool give_solve_gradients(Backward *pass, Tensor *rhs_gradient) {
  Frame *f = pass->frame;
  if (!rhs_gradient) return false;
  if (pass->wanted[1]) pass->in_grad[1] = rhs_gradient;
  if (!pass->wanted[0]) return true;
  Tensor *gradient = left_factor_gradient(f, rhs_gradient, pass->in[0], pass->out[0], ATTR(pass, adjoint).i, false);
  return give_gradient(pass, 0, op_Neg(f, gradient));
}

bool solve_gradient(Backward *pass) {
  return give_solve_gradients(pass,
                              op_MatrixSolve(pass->frame, pass->in[0], pass->out_grad[0], !ATTR(pass, adjoint).i));
}

bool triangular_solve_gradient(Backward *pass) {
  Frame *f = pass->frame;
  bool lower = ATTR(pass, lower).i;
  Tensor *rhs_gradient = op_MatrixTriangularSolve(f, pass->in[0], pass->out_grad[0], lower, !ATTR(pass, adjoint).i);
  if (!give_solve_gradients(pass, rhs_gradient)) return false;
  return !pass->wanted[0] || give_gradient(pass, 0, triangle(f, pass->in_grad[0], lower));
}

// conj(det(A)) inverse(A'), without dividing: conj(det(U V')) U P V', where P has the product of the other
// singular values in the place of each.
static Tensor *singular_cofactors(Frame *f, Tensor *input) {
  Tensor *svd[3];
  if (!op_Svd(f, input, true, false, svd)) return NULL;
  Tensor *s = svd[0], *u = svd[1], *v = svd[2], *last = frame_int(f, -1);
  Tensor *others = op_Mul(f, op_Cumprod(f, s, last, true, false), op_Cumprod(f, s, last, true, true));
  Tensor *phase = op_MatrixDeterminant(f, times_adjoint(f, v, u));
  return op_Mul(f, as_matrix(f, phase), times_adjoint(f, op_Mul(f, u, as_row(f, others)), v));
}

Tensor *determinant_gradient(Frame *f, Tensor *grad, Tensor *input, Tensor *determinant) {
  if (any_set(f, op_Equal(f, determinant, frame_scalar_like(f, determinant, 0), true))) {
    return op_Mul(f, as_matrix(f, grad), singular_cofactors(f, input));
  }
  return op_Mul(f, as_matrix(f, op_Mul(f, grad, conjugate(f, determinant))), op_MatrixInverse(f, input, true));
}

Tensor *log_determinant_gradient(Frame *f, Tensor *grad_sign, Tensor *grad_log, Tensor *input, Tensor *sign) {
  Tensor *weight = grad_log;
  if (dtype_is_complex(input->dtype)) {
    Tensor *turn = op_Mul(f, grad_sign, conjugate(f, sign));
    weight = op_AddV2(f, real_part(f, grad_log), op_Sub(f, turn, real_part(f, turn)));
  }
  return op_Mul(f, as_matrix(f, weight), op_MatrixInverse(f, input, true));
}

// inverse(L') mirror(L' grad) inverse(L) / 2, which is self-adjoint, as the input is taken to be.
Tensor *cholesky_gradient(Frame *f, Tensor *grad, Tensor *factor) {
  Tensor *middle = halved(f, mirror_lower(f, adjoint_times(f, factor, grad)));
  Tensor *half_solved = op_MatrixTriangularSolve(f, factor, middle, true, true);
  return op_MatrixTriangularSolve(f, factor, adjoint(f, half_solved), true, true);
}

// For a square R: (grad_Q + Q mirror(R grad_R' - grad_Q' Q)) inverse(R').
static Tensor *tall_qr_gradient(Frame *f, Tensor *grad_q, Tensor *grad_r, Tensor *q, Tensor *r) {
  Tensor *middle = mirror_lower(f, op_Sub(f, times_adjoint(f, r, grad_r), adjoint_times(f, grad_q, q)));
  Tensor *sum = op_AddV2(f, grad_q, times(f, q, middle));
  if (!sum) return NULL;
  if (!dtype_is_half(sum->dtype)) return adjoint(f, op_MatrixTriangularSolve(f, r, adjoint(f, sum), false, false));
  Tensor *wide_r = op_Cast(f, r, TF_FLOAT, false), *wide_sum = op_Cast(f, adjoint(f, sum), TF_FLOAT, false);
  return adjoint(f, op_Cast(f, op_MatrixTriangularSolve(f, wide_r, wide_sum, false, false), sum->dtype, false));
}

// A matrix is [X Y], where X decides Q, and R is [Q'X Q'Y]. `grad_q` may be NULL.
static Tensor *split_qr_gradient(Frame *f, Tensor *grad_q, Tensor *grad_r, Tensor *q, Tensor *square, Tensor *y) {
  int64_t k = columns_of(q);
  Tensor *grad_rest = block(f, grad_r, k, k, -1), *through_y = times_adjoint(f, y, grad_rest);
  Tensor *parts[] = {
      tall_qr_gradient(f, grad_q ? op_AddV2(f, grad_q, through_y) : through_y, block(f, grad_r, k, 0, k), q, square),
      times(f, q, grad_rest),
  };
  return op_ConcatV2(f, parts, COUNT_OF(parts), frame_int(f, -1));
}

Tensor *qr_gradient(Frame *f, Tensor *grad_q, Tensor *grad_r, Tensor *q, Tensor *r) {
  int64_t k = min_i64(rows_of(q), columns_of(r));
  Tensor *square = block(f, r, k, 0, k);
  if (k < columns_of(r)) return split_qr_gradient(f, grad_q, grad_r, q, square, times(f, q, block(f, r, k, k, -1)));
  return tall_qr_gradient(f, basis_gradient(f, grad_q, k), block(f, grad_r, k, 0, k), block(f, q, -1, 0, k), square);
}

Tensor *qr_triangle_gradient(Frame *f, Tensor *grad, Tensor *input, int64_t order) {
  Tensor *qr[2];
  if (!op_Qr(f, block(f, input, -1, 0, order), false, qr)) return NULL;
  return split_qr_gradient(f, NULL, grad, qr[0], qr[1], block(f, input, -1, order, -1));
}

// U diag(grad) V'
static Tensor *values_gradient(Frame *f, Tensor *grad, Tensor *u, Tensor *v) {
  return times_adjoint(f, op_Mul(f, u, as_row(f, grad)), v);
}

// The part of a gradient that leaves the span of the singular vectors, over the singular values.
static Tensor *outside_span(Frame *f, Tensor *grad, Tensor *vectors, Tensor *inside, Tensor *s) {
  return op_DivNoNan(f, op_Sub(f, grad, times(f, vectors, inside)), as_row(f, s));
}

bool svd_gradient(Backward *pass) {
  Frame *f = pass->frame;
  Tensor *input = pass->in[0], *grad_s = real_part(f, pass->out_grad[0]), *svd[3];
  if (!ATTR(pass, compute_uv).i) {
    return op_Svd(f, input, true, false, svd) && give_gradient(pass, 0, values_gradient(f, grad_s, svd[1], svd[2]));
  }
  int64_t k = min_i64(rows_of(input), columns_of(input));
  Tensor *s = pass->out[0], *u = block(f, pass->out[1], -1, 0, k), *v = block(f, pass->out[2], -1, 0, k);
  Tensor *grad_u = basis_gradient(f, pass->out_grad[1], k), *grad_v = basis_gradient(f, pass->out_grad[2], k);
  refuse_repeated(f, s, grad_u);
  refuse_repeated(f, s, grad_v);
  Tensor *inside_u = adjoint_times(f, u, grad_u), *inside_v = adjoint_times(f, v, grad_v);
  Tensor *together = op_DivNoNan(f, minus_adjoint(f, op_AddV2(f, inside_u, inside_v)), gaps(f, s));
  Tensor *apart =
      op_DivNoNan(f, minus_adjoint(f, op_Sub(f, inside_u, inside_v)), op_AddV2(f, as_row(f, s), as_column(f, s)));
  Tensor *left = times(f, u, op_AddV2(f, halved(f, op_AddV2(f, together, apart)), op_MatrixDiag(f, grad_s)));
  if (rows_of(input) > k) left = op_AddV2(f, left, outside_span(f, grad_u, u, inside_u, s));
  Tensor *gradient = times_adjoint(f, left, v);
  if (columns_of(input) > k)
    gradient = op_AddV2(f, gradient, times_adjoint(f, u, outside_span(f, grad_v, v, inside_v, s)));
  return give_gradient(pass, 0, gradient);
}

bool self_adjoint_eigen_gradient(Backward *pass) {
  Frame *f = pass->frame;
  Tensor *grad_e = real_part(f, pass->out_grad[0]), *eigen[2];
  if (!ATTR(pass, compute_v).i) {
    return op_SelfAdjointEigV2(f, pass->in[0], true, eigen) &&
           give_gradient(pass, 0, values_gradient(f, grad_e, eigen[1], eigen[1]));
  }
  Tensor *e = pass->out[0], *v = pass->out[1];
  refuse_repeated(f, e, pass->out_grad[1]);
  Tensor *turn = op_DivNoNan(f, halved(f, minus_adjoint(f, adjoint_times(f, v, pass->out_grad[1]))), gaps(f, e));
  return give_gradient(pass, 0, times_adjoint(f, times(f, v, op_AddV2(f, turn, op_MatrixDiag(f, grad_e))), v));
}

// inverse(V') middle V'
bool eigen_gradient(Backward *pass) {
  Frame *f = pass->frame;
  Tensor *eigen[] = {pass->out[0], pass->out[1]}, *middle = op_MatrixDiag(f, pass->out_grad[0]);
  if (ATTR(pass, compute_v).i) {
    // The vectors have length 1, so what would change their length is taken out.
    Tensor *v = eigen[1], *grad_v = pass->out_grad[1];
    refuse_repeated(f, eigen[0], grad_v);
    Tensor *stretch = real_part(f, op_Sum(f, op_Mul(f, conjugate(f, v), grad_v), frame_int(f, -2), true));
    Tensor *turn = adjoint_times(f, v, op_Sub(f, grad_v, op_Mul(f, v, stretch)));
    middle = op_AddV2(f, middle, op_DivNoNan(f, turn, conjugate(f, gaps(f, eigen[0]))));
  } else if (!op_Eig(f, pass->in[0], true, eigen[0]->dtype, eigen)) {
    return false;
  }
  return give_gradient(pass, 0, op_MatrixSolve(f, eigen[1], times_adjoint(f, middle, eigen[1]), true));
}

static Tensor *joined(Frame *f, Tensor *a, Tensor *b, int axis) {
  return op_ConcatV2(f, (Tensor *[]){a, b}, 2, frame_int(f, axis));
}

// A polynomial of [[X', G], [0, X']] has its derivative at X', in the direction G, as its upper right block.
Tensor *repeated_square_gradient(Frame *f, Tensor *grad, Tensor *input, Tensor *count) {
  Tensor *diagonal = adjoint(f, input), *zeros = op_ZerosLike(f, input);
  Tensor *blocks = joined(f, joined(f, diagonal, grad, -1), joined(f, zeros, diagonal, -1), -2);
  return block(f, op_RepeatedSquare(f, blocks, count), rows_of(input), columns_of(input), -1);
}
