"""If a public function's answer fits the dtype, it comes out finite, and as accurate as rounding the inputs allows.

Narrower floats are compared with the same call in float64. That in turn must scale with its inputs, where the function
is homogeneous. Most functions are one op, whose values ops/test_extreme_operands.py compares with NumPy's.
"""

import inspect
from dataclasses import dataclass

import numpy as np
import pytest

import pytensor as pt
from extremes import DEGENERATE, FLOATS, NEAR_THE_LIMIT, extreme_inputs, find_error
from op_cases import Draw
from op_cases.linalg import definite, graded, self_adjoint

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PUBLIC = {
    prefix + name: function
    for prefix, namespace in [("", pt), ("linalg.", pt.linalg), ("fft.", pt.fft), ("nn.", pt.nn)]
    for name in getattr(namespace, "__all__", dir(namespace))
    if not name.startswith("_") and inspect.isfunction(function := getattr(namespace, name))
}
X, ROW, LONG, IMAGES = Draw((4, 37)), Draw((37,)), Draw((70_000,)), Draw((2, 6, 6, 3))
WEIGHTS, POINTS = Draw((37,), 0.1, 2), Draw((37,), then=np.sort)
GAPS = Draw((4, 37), then=lambda x: np.where(x > 1.5, np.nan, x))
SQUARE, TALL, HEADS = Draw((2, 4, 4), then=graded), Draw((6, 4), then=graded), Draw((2, 20, 8))
SYMMETRIC, CLASSES = Draw((4, 4), then=self_adjoint), np.array([3, 0, -100, 36])
MASK = np.arange(20) % 3 > 0


@dataclass
class Call:
    """A call of the functions ``names``, with ``options``; or of ``through``, which takes the function first."""

    names: str
    inputs: list
    degree: int | None = None  # scaling the inputs scales the result by this power
    options: dict | None = None
    through: object = None
    plain: bool = False  # it is a sum of products, or a factorisation, in the range of its dtype's accumulator
    without: tuple = ()
    slack: float = 4

    def run(self, name, arrays):
        function, operands = PUBLIC[name], map(pt.asarray, arrays)
        results = self.through(function, *operands) if self.through else function(*operands, **self.options or {})
        return [pt.asarray(x).numpy() for x in (results if isinstance(results, tuple) else [results])]


def products(names, inputs, degree, **more):
    return Call(names, inputs, degree, plain=True, without=NEAR_THE_LIMIT, **more)


def factorisations(names, inputs, degree, **more):
    return Call(names, inputs, degree, plain=True, without=NEAR_THE_LIMIT + DEGENERATE, slack=32, **more)


def gradient_of(**options):
    def through(function, x):
        return pt.value_and_grad(lambda x: function(x, **options).sum())(x)[1]

    return through


def source_of(function):
    """The private module that defines it."""
    return getattr(inspect.unwrap(function), "__globals__", {}).get("__name__", "")


def by_operands(module, count):
    """The functions of a module that need ``count`` arguments."""

    def needs(function):
        return sum(each.default is each.empty for each in inspect.signature(function).parameters.values())

    return " ".join(name for name, f in PUBLIC.items() if source_of(f).endswith(module) and needs(f) == count)


CALLS = [
    *(Call(by_operands(module, n), [X, ROW][:n]) for module in ("_elementary", "_complex") for n in (1, 2)),
    Call("abs ceil floor negative positive reciprocal round sign square trunc nan_to_num", [X]),
    Call("add subtract multiply divide floor_divide remainder fmod divmod pow maximum minimum copysign", [X, ROW]),
    Call("round", [X], options={"decimals": 2}),
    Call("clip", [X, ROW, ROW], 1),
    Call("isclose allclose", [X, ROW]),
    Call("max min mean median std ptp", [X], 1, {"axis": 1}),
    Call("mean std average nanmean nanstd linalg.norm", [LONG], 1),
    Call("mean std", [X], 1, {"axis": 0}),
    Call("var", [X], 2, {"axis": 1, "ddof": 1}),
    Call("var nanvar cov", [LONG], 2),
    Call("std", [X], 0, through=gradient_of(axis=1)),
    Call("linalg.vector_norm", [Draw((4, 2))], 0, through=lambda f, x: gradient_of(axis=1)(f, x / 2)),
    Call("var", [X], 1, through=gradient_of(axis=1)),
    Call("nanmax nanmin nanmean nanstd nanmedian", [GAPS], 1, {"axis": 1}),
    Call("nanvar", [GAPS], 2, {"axis": 1}),
    Call("logsumexp nn.softmax nn.log_softmax", [X], options={"axis": 1}),
    Call("quantile percentile", [X], 1, {"q": [0, 0.3, 0.999], "axis": 1}),
    Call("average", [X, WEIGHTS], 1, through=lambda f, x, w: f(x, 1, w)),
    Call("average", [LONG, Draw(LONG.shape, 0.5, 1)], 1, through=lambda f, x, w: f(x, weights=w)),
    Call("cov", [X], 2),
    Call("corrcoef", [X], 0),
    Call("histogram", [ROW], through=lambda f, x: f(x, 1)[0]),
    Call("histogram", [WEIGHTS], 0, through=lambda f, w: f(pt.arange(37), 4, weights=w, density=True)[0]),
    Call("nanquantile nanpercentile", [GAPS], 1, {"q": [0, 0.3, 0.999], "axis": 1}),
    Call("diff", [X], 1),
    Call("gradient", [X], 1),
    Call("sinc", [X]),
    products("convolve", [ROW, Draw((4,))], 2),
    Call("interp", [ROW, POINTS, ROW], 1),
    Call("interp", [ROW], 1, through=lambda f, y: f(pt.arange(72, dtype=y.dtype) / 2, pt.arange(37), y)),
    Call("linspace", [Draw((2,), then=lambda x: abs(x) * [-1, 1])], 1, through=lambda f, ends: f(*ends, 9)),
    Call("logspace", [Draw((2,))], through=lambda f, ends: f(*ends, 9)),
    Call("vander", [ROW], options={"N": 4}),
    products("polyval", [Draw((4,)), ROW], None),
    products("trapezoid", [X, POINTS], 2),
    Call("trapezoid", [LONG], 1, {"dx": 1e-5}),
    products("sum nansum nancumsum cumsum cumulative_sum", [X], 1, options={"axis": 1}),
    products("prod nanprod nancumprod cumprod cumulative_prod", [Draw((4, 2))], None, options={"axis": 1}),
    products("trace linalg.trace", [SYMMETRIC], 1),
    products("bincount", [ROW], 1, through=lambda f, w: f(pt.arange(37) % 5, w)),
    products("index_add", [X, X], 1, through=lambda f, x, y: f(x, [0, 1, 0, 0], y)),
    products("matmul dot inner vecdot", [X, ROW], 2),
    products("vdot outer kron linalg.outer", [ROW, ROW], 2),
    products("tensordot nn.linear", [X, X], 2),
    products("einsum", [X, X], 2, through=lambda f, x, y: f("ij,kj->ik", x, y)),
    products("linalg.cross", [Draw((4, 3)), Draw((3,))], 2),
    products("linalg.matrix_power", [SQUARE], 2, through=lambda f, x: f(x, 2)),
    products(by_operands("pytensor.fft", 1).replace("fft.fftfreq", "").replace("fft.rfftfreq", ""), [X], 1),
    *(Call("linalg.vector_norm", [X], 1, {"axis": 1, "ord": p}) for p in (2, 1, 3, 20, 0.5, -1, -2, np.inf)),
    Call("linalg.vector_norm", [X], 0, through=gradient_of(axis=1, ord=3)),
    *(Call("linalg.matrix_norm", [SQUARE], 1, {"ord": p}) for p in ("fro", "nuc", 1, 2)),
    factorisations("linalg.expm", [Draw((2, 4, 4), then=lambda x: -definite(x))], None),
    factorisations("linalg.inv linalg.pinv", [SQUARE], -1),
    factorisations("linalg.solve linalg.solve_triangular", [SQUARE, Draw((4,))], 0),
    factorisations("linalg.lstsq", [TALL, Draw((6,))], 0, through=lambda f, a, b: f(a, b).solution),
    factorisations("linalg.det linalg.slogdet linalg.qr", [SQUARE], None),
    factorisations("linalg.cholesky", [Draw((4, 4), then=definite)], None),
    factorisations("linalg.svdvals linalg.eigvalsh", [SYMMETRIC], 1),
    factorisations("linalg.eigvals", [SYMMETRIC], 1, through=lambda f, x: pt.sort(f(x).real)),
    factorisations("linalg.eig linalg.eigh", [SYMMETRIC], 1, through=lambda f, x: pt.sort(f(x)[0].real)),
    factorisations("linalg.svd", [TALL], 1, through=lambda f, x: f(x).S),
    Call("linalg.matrix_rank", [SQUARE], 0, {"rtol": 1e-3}),
    Call("nn.gelu nn.relu nn.sigmoid nn.silu nn.tanh nn.layer_norm", [X]),
    Call("nn.relu6 nn.leaky_relu nn.elu nn.selu nn.softplus nn.softsign nn.logsigmoid nn.mish", [X]),
    Call("nn.hardtanh nn.hardsigmoid nn.hardswish", [X]),
    Call("nn.rms_norm", [X], options={"eps": 1e-6}),
    Call("nn.glu", [HEADS]),
    Call("nn.layer_norm nn.rms_norm", [X], 0, {"eps": 0}),
    Call("nn.group_norm", [IMAGES], 0, through=lambda f, x: f(x, 3, eps=0)),
    Call("nn.interpolate", [IMAGES], 1, {"size": (4, 9), "mode": "bilinear"}),
    Call("nn.l1_loss", [X, ROW], 1),
    Call("nn.huber_loss", [X, ROW]),
    Call("nn.binary_cross_entropy_with_logits", [X], through=lambda f, x: f(x, pt.full_like(x, 0.25))),
    Call("nn.kl_div", [X], through=lambda f, x: f(x, pt.full_like(x, 0.25), reduction="none")),
    products("nn.conv1d", [HEADS, Draw((3, 8, 2))], 2),
    products("nn.conv_transpose2d", [IMAGES, Draw((3, 3, 3, 3))], 2),
    Call("nn.batch_norm", [IMAGES], through=lambda f, x: f(x, None, None, training=True)),
    Call("nn.dropout", [X], 1, through=lambda f, x: f(x, 1e-9)),
    Call("nn.mse_loss", [X, ROW], 2),
    Call("nn.global_avg_pool2d", [IMAGES], 1),
    Call("nn.avg_pool2d nn.max_pool2d", [IMAGES], 1, {"kernel_size": 2}),
    products("nn.conv2d", [IMAGES, Draw((3, 3, 3, 2))], 2),
    *(Call("nn.attention", [HEADS] * 3, options={"mask": MASK, "dropout": p}, plain=True) for p in (0, 1e-9)),
    Call("nn.cross_entropy", [X], options={"labels": CLASSES % 37, "reduction": "none"}),
    products("nn.cross_entropy", [X], None, options={"labels": CLASSES, "ignore_index": -100, "label_smoothing": 0.1}),
]
RUNS = [pytest.param(name, call, id=f"{name}-{i}") for i, call in enumerate(CALLS) for name in call.names.split()]


def reference_for(name, call, dtype):
    """The call in float64. For float64 itself, on inputs that one power of two brings to an ordinary size."""
    if dtype != "float64":
        return lambda inputs: call.run(name, inputs)

    def rescaled(inputs):
        exponents = [np.frexp(np.nanmax(abs(x)))[1] for x in inputs]
        shift = min(exponents, key=abs)
        results = call.run(name, [np.ldexp(x, -shift) for x in inputs])
        return [x * np.ldexp(np.longdouble(1), shift * call.degree) for x in results]

    return rescaled


def errors_of(name, call, dtype):
    rng = np.random.default_rng(0)
    drawn = [draw.values(rng, dtype) for draw in call.inputs]
    for extreme, inputs in extreme_inputs(drawn, list(range(len(drawn))), dtype, call.without):
        outputs = call.run(name, inputs)
        if error := find_error(outputs, reference_for(name, call, dtype), inputs, dtype, call.slack, call.plain):
            yield f"{dtype}, {extreme}: {error}"


@pytest.mark.parametrize(("name", "call"), RUNS)
def test_function(name, call):
    dtypes = [dtype for dtype in FLOATS if dtype != "float64" or call.degree is not None]
    assert [error for dtype in dtypes for error in errors_of(name, call, dtype)] == []


def does_no_arithmetic(name):
    """Whether a function only moves, compares, selects or counts elements, or takes no floating tensor."""
    module = source_of(PUBLIC[name])
    if not module.startswith(("pytensor._functions", "pytensor.linalg", "pytensor.fft", "pytensor.nn")):
        return True
    moving = "_shapes _joining _rearranging _gathering _sorting _sets _logic _coordinates _creation _dtype_functions"
    moving += " _writes"
    others = "all any argmax argmin count_nonzero diagonal embedding fftfreq rfftfreq nextafter"
    return module.rpartition(".")[2] in moving.split() or name.rpartition(".")[2] in others.split()


def test_every_function_that_computes_with_floats_is_swept():
    swept = {PUBLIC[name] for call in CALLS for name in call.names.split()}
    assert [name for name, function in PUBLIC.items() if function not in swept and not does_no_arithmetic(name)] == []
