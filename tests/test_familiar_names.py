"""What NumPy and PyTorch have beyond the Array API."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pytensor as pt

RNG = np.random.default_rng(0)
ARRAYS = {
    "x": RNG.normal(size=(4, 6)),
    "z": RNG.normal(size=(2, 6)) + 1j * RNG.normal(size=(2, 6)),
    "i": RNG.integers(0, 9, (4, 6)),
    "gaps": np.array([[1, np.nan, 3.5], [np.nan] * 3, [-np.inf, np.nan, np.nan], [2, 7, 4]]),
}
CALLS = [
    *(
        f"[xp.nan{name}({each}, axis, keepdims=keep) for axis in (None, 0, 1) for keep in (False, True)]"
        for name in ("sum", "mean", "max", "min", "var", "std")
        for each in ("gaps", "i")
    ),
    "xp.nanvar(gaps, 1, ddof=2), xp.nanstd(z), xp.nanmean(z, 0)",
    "xp.ptp(x), xp.ptp(i, 1, keepdims=True)",
    "xp.cov(x, x[0]), xp.cov(x[0], x[1], rowvar=False), xp.cov(x, i, rowvar=False)",
    "xp.corrcoef(x), xp.corrcoef(x[0], i[0]), xp.corrcoef(x[0]), xp.corrcoef(z), xp.corrcoef(x, rowvar=False)",
    "*xp.histogram(x), *xp.histogram(i, 4), *xp.histogram(x.astype('float32'), 3), *xp.histogram(x[:0], 2)",
    "*xp.histogram(gaps, 3, (1, 4)), *xp.histogram(i * 0, 2), *xp.histogram(i, [0.5, 2, 2, 5, 5])",
    "*xp.histogram(x, 3, weights=x * x), *xp.histogram(x, [-1.0, 0.1, 2], density=True)",
    "xp.inner(x, z), xp.inner(x[0], x), xp.inner(2, x), xp.vdot(z, z.T)",
    "xp.kron(x, z), xp.kron(i[0], i), xp.kron(x, 2), xp.kron(x[0, 0], x[1, 1]), xp.kron(x[:0], x)",
    "xp.polyval(x[0], x), xp.polyval([1, 0, 2], i), xp.polyval(x[0], 0.1), xp.polyval(x[0, :0], x)",
    "xp.exp2(x), xp.exp2(i), xp.exp2(z), xp.radians(x), xp.rad2deg(i)",
    "*xp.unravel_index(i, (3, 1, 3)), *xp.unravel_index(x.argmax(), x.shape), xp.ravel_multi_index(i[:2], (9, 11))",
    "*xp.tril_indices(3), *xp.triu_indices(3, 1, 5), *xp.triu_indices(0)",
    "xp.identity(3, 'int8'), xp.logspace(-1, 2, 7, base=3, dtype='float64'), xp.linspace(0, 1, dtype='float64')",
    "xp.argsort(i, kind='stable'), xp.sort(x, 0, kind='quicksort'), xp.fft.rfft(x, xp.asarray(4))",
    "[xp.asarray(xp.array_equal(gaps, y, equal_nan=same)) for y in (gaps, -gaps) for same in (False, True)]",
    "xp.asarray([1], 'int8'), xp.arange(0, 5, 2, 'int8')",
]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("call", CALLS)
def test_as_in_numpy(call):
    ours, theirs = (eval(f"({call})", {"xp": xp} | {k: xp.asarray(v) for k, v in ARRAYS.items()}) for xp in (pt, np))
    for actual, expected in zip(ours, theirs, strict=True):
        assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype.name)
        assert_allclose(actual.numpy(), expected, rtol=1e-6 if expected.dtype == "float32" else 1e-12)


def test_skipping_nan_in_many_16_bit_floats():
    x = pt.asarray([np.nan, -300, 500] * 70_000, pt.float16)
    assert (pt.nanmean(x).item(), pt.nanstd(x).item(), pt.nanmean(x).dtype) == (100, 400, pt.float16)


@pytest.mark.parametrize(
    ("function", "expected"),
    [(pt.nansum, [1, 0, 1]), (pt.nanmean, [0.5, 0, 0.5]), (pt.nanmax, [0, 0, 1]), (pt.nanvar, [-1, 0, 1])],
)
def test_a_skipped_nan_reaches_no_gradient(function, expected):
    assert pt.value_and_grad(function)(pt.asarray([1, np.nan, 3]))[1].tolist() == expected


def test_shuffle_moves_whole_rows():
    x = pt.arange(100).reshape(50, 2)
    rows = x.tolist()
    pt.random.default_rng(0).shuffle(x)
    assert x.tolist() != rows == sorted(x.tolist())


def test_pytorchs_methods():
    x = pt.ones((2, 3))
    x.requires_grad = True
    x.clone().unsqueeze(0).permute(2, 0, 1)[0].backward()
    assert x.grad.tolist() == [[1, 0, 0]] * 2 and x.itemsize == 4


@pytest.mark.parametrize("flag", ["requires_grad", "trainable"])
def test_freezing_a_parameter(flag):
    layer = pt.nn.Linear(2, 2)
    setattr(layer.weight, flag, False)
    layer(pt.ones(2)).backward()
    assert layer.weight.grad is None and [name for name, _ in layer.named_parameters()] == ["bias"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("pt.cat", AttributeError, "use pytensor.concat"),
        ("pt.unwrap", AttributeError, "numpy.unwrap reads tensors"),
        ("pt.ones(2).float()", AttributeError, r"'float': use x.astype\(pytensor.float32\)"),
        ("pt.ones(6).view(2, 3)", TypeError, "use reshape"),
        ("pt.ones(6).view(-1)", TypeError, "use reshape"),
        ("pt.ones(2).sum(dim=0)", TypeError, "'dim': use axis="),
        ("pt.concat([[1]], dim=0)", TypeError, "'dim': use axis="),
        ("pt.nn.softmax([1.0], dim=0)", TypeError, "'dim': use axis="),
        ("pt.mean([1], 0, keepdim=True)", TypeError, "use keepdims="),
        ("pt.max([1], nothing=0)", TypeError, r"max\(\) got an unexpected keyword argument 'nothing'$"),
        ("pt.nothing", AttributeError, "'nothing'$"),
        ("pt.zeros(2, 3)", TypeError, "a shape is one argument"),
        ("pt.nn.Sequential([pt.tanh])", TypeError, "each argument of Sequential"),
        ("pt.nn.Conv2d(3, 4, 3)(pt.ones((1, 3, 8, 8)))", ValueError, "False, so the images have 8 channels"),
        ("pt.unravel_index([1, 6], (2, 3))", ValueError, r"6 is not in \[0, 6\)"),
        ("pt.ravel_multi_index([0, -1], (2, 3))", ValueError, r"-1 is not in \[0, 3\)"),
        ("pt.histogram([1, float('nan')])", ValueError, "from nan to nan"),
        ("pt.histogram([1], [2, 1])", ValueError, "ascending"),
        ("pt.rot90(pt.eye(2), axes=(0, -2))", ValueError, "different axes"),
        ("pt.sort([1], kind='best')", ValueError, "'best'"),
        ("pt.delete([1, 2], 2)", IndexError, "out of range"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        eval(call)


def test_the_advice_names_what_exists():
    for ours in pt._other_names._OURS.values():
        assert callable(eval(f"pt.{ours}"))
