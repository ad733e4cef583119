"""Where pytensor differs from TensorFlow on purpose. docs/libtensorflow.md tells users the same.

Each entry is a pattern for op names, what picks out the calls, and the reason.
"""

import numpy as np

import pytensor as pt
from op_cases.case import numpy_dtype

WINDOWED = ".*(Conv|Pool|Dilation).*"
RANDOM = ("Multinomial", "RandomStandardNormal", "RandomUniform", "RandomUniformInt", "TruncatedNormal")

# TensorFlow refuses, with a message that matches, and we give the natural result.
WE_ACCEPT = [
    ("SparseCross", "internal type", "strings and integers may be crossed under either internal_type"),
    ("ParseExample.*", "Expected (len.)?names", "the names of examples serve only messages, and are not read"),
    ("(Ragged|Sparse)Bincount", "must be rank 0|at least 1 dimension|out of bounds", "what is not used is not checked"),
    (".*", "Could not find device|not in the list of allowed|data type is not supported|No WhereOp", "more dtypes"),
    (
        ".*",
        "(must|should) be (a )?scalar|shape must be a vector|'dims' must be 1-dimension, not 0",
        "a scalar and a vector of one element stand for each other",
    ),
    (
        WINDOWED,
        "N?D?HWC|dilat(ion|ed) rates|grouped convolutions|filter_size does not have enough elements|channels in filter",
        "channels first, dilations and groups, which TensorFlow has only on GPUs",
    ),
    ("Depthwise.*", "equal length strides|not support dilations", "any strides and dilations"),
    ("Assign(Add|Sub)VariableOp|BatchMatMul", "same|must be equal|different ndims", "they broadcast"),
    ("ClipByValue|(Elu|Relu|Sigmoid|Tanh)Grad", "same (shape|size|number)", "they broadcast"),
    ("Arg(Max|Min)", r"but got -?\d{5}", "TensorFlow reads past the end of an int16 axis"),
    (".*CrossEntropy.*", "at least one class", "an empty batch needs none"),
    ("Concat(V2)?", "concatenate scalars|dimensions in the range .-?0, 0", "as its older versions did"),
    ("Einsum", "Expected dimension", "a length of 1 broadcasts"),
    (
        "GatherNd|ScatterNd|TensorScatterUpdate|Where|.*CrossEntropy.*",
        "a vector|must match dim|input dimensions|2-[dD]",
        "any rank",
    ),
    (
        "GatherNd|Resize.*|ScatterNd|TensorScatterUpdate",
        "params is empty|at least one channel|for empty output",
        "empty input gives an empty result",
    ),
    ("MatrixInverse", "not invertible", "NaN gives NaN, and rounding decides which matrices are singular"),
    ("OneHot|ResourceGather", "Expected axis to be -1|batch_dims is negative", "negative axes count from the end"),
    ("StridedSlice", "only stride 1 allowed", "the stride of a single index does not matter"),
    ("UnsortedSegmentSum", r"out of range \[0, 0\)", "an empty result reads no index"),
    ("Bincount", "arr must be non-negative", "only if the result is empty, which reads no index"),
]

# We refuse, with a message that matches, and TensorFlow gives a result.
WE_REFUSE = [
    ("String(Lower|Upper)", "only for ASCII", "there are no Unicode tables"),
    ("Ragged.*|StringNGrams|UnicodeEncode", "must start with 0|the rows hold", "splits must cover the values"),
    (
        "ParseExample|Ragged.*|ReduceJoin|Sparse(Bincount|Cross)|UnicodeEncode",
        "but has shape",
        "TensorFlow flattens or ignores an input",
    ),
    ("SparseReshape", "is not in", "TensorFlow moves an index that is out of range to another place"),
    ("All|Any|Max|Mean|Min|Prod|Sum", "reduction_indices must be a vector", "a matrix of axes is a mistake"),
    (
        WINDOWED,
        "must be 1 along the batch|(paddings|dilations) must (have|be from)",
        "TensorFlow ignores the attribute",
    ),
    (WINDOWED, "window's size must|and some elements|a filter of shape .[^]]* 0", "an empty filter is a mistake"),
    ("AvgPool(3D)?Grad|Resize.*Grad", "must have shape|must be from 1 to|cannot both be set", "no forward op fits"),
    ("Bincount", "weights must have shape", "TensorFlow compares only the sizes"),
    ("ClipByValue|ResourceApplyAdam", "has dtype complex", "complex numbers have no order, nor their squares a sign"),
    ("Conv2D", "number of groups", "TensorFlow does not check the groups of an empty result"),
    ("Einsum", "needs dimension", "TensorFlow overlooks a mismatch with a length of 0"),
    ("ScatterNd", "has dtype string", "strings have no sum"),
    ("SoftmaxCrossEntropyWithLogits", "features must have rank 1", "a scalar has no classes"),
    ("(Sigmoid|Tanh)Grad", "cannot broadcast", "TensorFlow compares only the sizes"),
    ("Cast", "Truncate is not supported", "an attribute value that we lack is refused"),
    ("Cholesky|MatrixInverse", "not positive definite|singular", "TensorFlow gives NaN or noise, and no error"),
    ("Multinomial", "holds a NaN or \\+inf", "TensorFlow never draws the likeliest class"),
    ("RandomUniformInt", "must be below maxval", "TensorFlow checks the range only if it draws something"),
    ("ResourceGather", "out of range|batch_dims must count", "TensorFlow reads another row of the batch"),
    ("StaticRegexReplace", "rewrite has", "TensorFlow ignores a group that does not exist"),
]


def _arrays(call):
    return [x for value in call.inputs for x in (value if isinstance(value, list) else [value])]


def _has_empty_input(call):
    return any(x.size == 0 for x in _arrays(call))


def has_special_values(x):
    return x.dtype != object and not np.isfinite(x).all()


def _has_special_input(call):
    return any(map(has_special_values, _arrays(call)))


def _has_unclear_maxima(call):
    """TensorFlow looks in each window for anything close to the given maximum."""
    x, maxima, _ = call.inputs
    attrs = {name: value for name, value in call.attrs.items() if name != "TInput"}
    true_maxima = pt.raw_ops.MaxPool3D(input=x, **attrs).numpy()
    return not np.array_equal(maxima, true_maxima) or not (np.diff(np.sort(x, None).astype(float)) > 1e-5).all()


def _has_nan_input(call):
    return any(np.isnan(x).any() for x in call.inputs)


def _has_window_outside(call):
    x, weights = (np.zeros(array.shape, np.float32) for array in call.inputs[:2])
    return pt.raw_ops.Dilation2D(input=x, filter=weights, **call.attrs).numpy().any()


def _is_nearly_singular(call):
    return call.inputs[0].size and (np.linalg.cond(call.inputs[0].astype(complex)) > 100).any()


def _casts_out_of_range(call):
    x, target = call.inputs[0], numpy_dtype(call.attrs["DstT"])
    if target.kind not in "iu" or x.dtype.kind in "iub":
        return False
    return not ((x.real > np.iinfo(target).min - 1) & (x.real < np.iinfo(target).max)).all()


def _skips_pixels(call):
    filter_ = call.inputs[1] if call.op.startswith("Conv") else None
    if filter_ is None:
        window = call.attrs["ksize"][1:4]
    else:
        window = filter_[:3] if call.op == "Conv3DBackpropFilterV2" else filter_.shape[:3]
    return call.attrs["padding"] == "SAME" and np.greater(call.attrs["strides"][1:4], window).any()


def _rounds_to_an_integer(call):
    x, y = call.inputs
    return x.dtype.kind not in "iu" and (np.floor(x / y) != x.astype(float) // y.astype(float)).any()


def _shifts_too_far(call):
    return ((call.inputs[1] < 0) | (call.inputs[1] >= 8 * call.inputs[1].itemsize)).any()


# Both give results of one dtype and shape, but the values may differ.
RESULTS_DIFFER = [
    ("RandomShuffle", lambda call: True, "the order is another"),
    (".*BackpropFilter.*|FusedBatchNorm", _has_empty_input, "TensorFlow's result is uninitialised or NaN"),
    ("Mean", lambda call: call.inputs[0].dtype.kind == "c" and _has_empty_input(call), "NaN, as for real numbers"),
    (
        "StringFormat",
        lambda call: _has_empty_input(call) or call.attrs.get("summarize") == 0,
        "TensorFlow prints stray separators where it shows no element",
    ),
    ("StringFormat", lambda call: any(x.dtype.kind == "c" for x in _arrays(call)), "TensorFlow prints question marks"),
    ("Depthwise.*", lambda call: set(call.attrs["dilations"]) != {1}, "TensorFlow ignores the dilations"),
    ("FloorDiv", _rounds_to_an_integer, "TensorFlow rounds the quotient before it takes the floor"),
    ("Pow", lambda call: call.inputs[0].dtype.kind == "c" and not call.inputs[0].all(), "0 ** 0 is 1, and not NaN"),
    ("Log1p", lambda call: call.inputs[0].dtype.kind == "c" and (call.inputs[0] == -1).any(), "-inf, and not NaN"),
    ("LRN.*", lambda call: min(call.attrs.get("bias", 1), call.attrs.get("alpha", 1)) < 0, "the sum cancels"),
    (
        "ReluGrad|ResizeBilinear.*|CropAndResize",
        _has_special_input,
        "TensorFlow multiplies NaN and infinity by weights of 0",
    ),
    (".*Conv.*|LRN.*", _has_special_input, "TensorFlow multiplies NaN and infinity by zeros outside the window"),
    ("Cholesky|MatrixInverse|Qr|Svd|ResourceApplyAdam", _has_special_input, "how far NaN spreads is undefined"),
    ("ClipByValue|Dilation2D.*", _has_special_input, "TensorFlow hides a NaN"),
    ("MaxPool3D|MaxPoolGrad|TopKV2", _has_nan_input, "what TensorFlow makes of a NaN depends on its position"),
    ("Dilation2DBackprop.*", _has_window_outside, "TensorFlow gives its gradient to a pixel that it does not cover"),
    ("MatrixInverse", _is_nearly_singular, "rounding errors grow with the condition number"),
    ("Softsign", _has_special_input, "infinity gives the limit, and not NaN"),
    ("Cast", _casts_out_of_range, "undefined; we saturate, and NaN gives 0"),
    ("ClipByValue", lambda call: (call.inputs[1] > call.inputs[2]).any(), "undefined; we follow NumPy"),
    ("(Left|Right)Shift", _shifts_too_far, "undefined; we follow NumPy"),
    (
        "Div|RealDiv|Reciprocal",
        lambda call: call.inputs[-1].dtype.kind == "c" and not call.inputs[-1].all(),
        "complex division by zero is undefined",
    ),
    (
        "AvgPool(3D)?Grad",
        lambda call: np.greater(call.attrs["ksize"], call.inputs[0]).any(),
        "for a window larger than the image, TensorFlow's is not the gradient of its own pool",
    ),
    ("MaxPool3DGrad", _has_unclear_maxima, "TensorFlow gives the whole gradient to each of several maxima"),
    ("Dilation2D.*", lambda call: call.inputs[0].dtype.kind == "u", "TensorFlow passes over a maximum of 0"),
    (
        "Dilation2DBackprop.*",
        lambda call: call.inputs[0].dtype.name.endswith("float16"),
        "we compare the sums unrounded",
    ),
    ("ResizeBilinearGrad", lambda call: call.inputs[1].dtype == np.float64, "both are only as exact as float32"),
    (
        "(Max|Avg)Pool3D|Conv3D.*",
        _skips_pixels,
        "with SAME padding TensorFlow shifts the windows, unlike its own 2-D ops",
    ),
]

# How many of the outputs can be compared, with None for all.
COMPARED_OUTPUTS = [
    ("FusedBatchNorm(V.|GradV.)?", lambda call: 3, "the others are scratch space"),
    ("(Sigmoid|Tanh)Grad", lambda call: None if call.inputs[0].shape == call.inputs[1].shape else 0, "they broadcast"),
    ("NonMax.*", lambda call: 0 if _has_special_input(call) else None, "the overlap of such a box is undefined"),
    ("Svd", lambda call: None if call.attrs.get("compute_uv", True) else 1, "TensorFlow leaves u and v unset"),
    (
        "UniqueV2",
        lambda call: 0 if call.inputs[0].dtype.name.endswith("float16") and not call.inputs[0].all() else None,
        "TensorFlow tells the two zeros apart in 16-bit floats alone",
    ),
]
