"""Every public callable, ordinary arguments for it, and the mistakes that can stand in for one of those."""

import functools
import inspect
import random
import types

import numpy as np

import pytensor as pt


class Mine(Exception):
    """What the hostile objects raise. It must come out as it is."""


def refuse(*args, **kwargs):
    raise Mine("refused")


def having(**methods):
    return lambda tensors: type("Hostile", (), methods)()


def closing(method, result):
    """An object that closes the call's tensors when it is read."""

    def close(self, *args, **kwargs):
        for tensor in self.tensors:
            tensor.close()
        return result

    return type("Closer", (), {method: close, "__init__": lambda self, tensors: setattr(self, "tensors", tensors)})


def shrinking(tensors):
    """A list that is emptied as its first item is read."""
    items = []
    methods = {"__index__": lambda self: items.clear() or 0, "__array__": lambda *_, **__: items.clear() or np.ones(2)}
    items += [type("Shrinker", (), methods)(), 1]
    return items


def closed(tensors):
    with pt.ones((2, 2)) as tensor:
        return tensor


def endless(tensors):
    items = []
    items.append(items)
    return items


CONSTANTS = [None, "wrong", "a\0\ud800", 2**62, 2**63, -(2**70), float("nan"), 1.5, -1, 0, 1j, (), (2**70,), (None,)]
MISTAKES = {ascii(value): lambda tensors, value=value: value for value in CONSTANTS} | {
    "a dict": lambda tensors: {"a": None},
    "a ragged list": lambda tensors: [[1], [1, 2]],
    "a list in itself": endless,
    "a class": lambda tensors: pt.Tensor,
    "a closed tensor": closed,
    "an uninitialised tensor": lambda tensors: pt.Tensor(),
    "a string tensor": lambda tensors: pt.asarray([["a", "b"], ["c", "d"]]),
    "an empty tensor": lambda tensors: pt.zeros((0, 2)),
    "a resource": lambda tensors: pt.Variable(1.0).handle,
    "another kind of handle": lambda tensors: pt.SafeContextOptionsHandle(),
    "a bad __index__": having(__index__=refuse),
    "a bad __len__": having(__len__=refuse, __getitem__=refuse),
    "a bad __array__": having(__array__=refuse),
    "a bad __dlpack__": having(__dlpack__=refuse),
    "a __dlpack__ that gives no capsule": having(__dlpack__=lambda *_, **__: 7),
    "a closing __index__": closing("__index__", 1),
    "a closing __array__": closing("__array__", np.ones((2, 2), np.float32)),
    "a shrinking list": shrinking,
}


def matrix():
    return pt.asarray([[2.0, 1.0], [1.0, 3.0]])


def variables():
    return [pt.Variable([1.0, 2.0])]


# For each parameter without a default, these are tried until the call succeeds.
ARRAYS = [matrix, matrix, lambda: pt.asarray([1.0, 2.0]), lambda: pt.asarray([0, 1]), lambda: pt.ones((2, 2, 2, 2))]
OTHERS = [lambda: 1, lambda: 0, lambda: (2, 2), lambda: (1, 0), lambda: [matrix(), matrix()], matrix, variables]
BY_ANNOTATION = {
    "TensorLike": ARRAYS,
    "Tensor": ARRAYS,
    "int": [lambda: 1, lambda: 0, lambda: 2],
    "float": [lambda: 0.5],
    "DTypeLike": [lambda: pt.float32, lambda: pt.int32],
    "str": [lambda: "CPU:0"],
    "Callable": [lambda: abs],
    "Iterable": [lambda: [matrix(), matrix()], variables],
    "Mapping": [dict],
}
BY_NAME = {"path": [lambda: "file"], "subscripts": [lambda: "ij"], "mode": [lambda: True]}
# So that a loop ends.
BY_NAME |= {"test": [lambda: lambda state: False], "f": [lambda: lambda carry, x: (carry, x)]}
OPERATORS = [
    "add",
    "radd",
    "iadd",
    "matmul",
    "imatmul",
    "pow",
    "eq",
    "lt",
    "and",
    "divmod",
    "round",
    "getitem",
    "setitem",
    "contains",
    "format",
    "dlpack",
    "array",
]
INSTANCES = {
    pt.Tensor: matrix,
    pt.Variable: lambda: pt.Variable(matrix()),
    pt.SelectedRows: lambda: pt.SelectedRows([0], [[1.0, 2.0]], 2),
    pt.nn.Linear: lambda: pt.nn.Linear(2, 2),
    pt.optim.SGD: lambda: pt.optim.SGD(variables(), lr=0.1),
    pt.optim.Adam: lambda: pt.optim.Adam(variables()),
} | {kind: kind for kind in (pt.GradientTape, pt.Scope, pt.Context, pt.Executor, pt.Profile, pt.SafeStatusHandle)}


MADE_BY_THE_LIBRARY = (pt.DType, pt.HookHandle, pt.OpCall, pt.optim.Optimizer)


def public_callables():
    """By name: a function, and what makes its ``self`` if it has one."""
    found = {}
    for module in (pt, pt.linalg, pt.fft, pt.random, pt.nn, pt.optim):
        for name, value in vars(module).items():
            is_public = name in module.__all__ if module in (pt.fft, pt.random) else name[0] != "_"
            is_ours = callable(value) and value.__module__.startswith("pytensor")
            if is_public and is_ours and value not in (pt.linalg.LinAlgError, *MADE_BY_THE_LIBRARY):
                found[f"{module.__name__}.{name}"] = value, None
    for kind, make in INSTANCES.items():
        for name, value in inspect.getmembers(kind):
            inherited = kind is not pt.Tensor and value is getattr(pt.Tensor, name, None)
            if not inherited and (name[0] != "_" or name[2:-2] in OPERATORS):
                function = value.fset if isinstance(value, property) else value
                is_unbound = isinstance(function, types.FunctionType | types.WrapperDescriptorType)
                if is_unbound or inspect.ismethod(function):
                    found[f"{kind.__name__}.{name}"] = function, make if is_unbound else None
    return found


def call(function, parameters, values):
    by_position = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.VAR_POSITIONAL)]
    if any(p.kind is p.VAR_POSITIONAL for p in parameters):
        by_position = [p.name for p in parameters if p.kind <= p.VAR_POSITIONAL]
    keywords = {name: value for name, value in values.items() if name not in by_position}
    defaults = {p.name: p.default for p in parameters}
    result = function(*(values.get(name, defaults[name]) for name in by_position), **keywords)
    assert result is not NotImplemented or isinstance(function, types.WrapperDescriptorType), (
        "only operators may give way"
    )
    if hasattr(type(result), "__enter__") and not isinstance(result, pt.SafeHandle):
        with result:
            pass


def ordinary_arguments(function, parameters, make_self):
    """What makes each required argument. They suit one another, if a short search finds any that do."""

    def choices(parameter):
        if make_self and parameter is parameters[0]:
            return [make_self]
        return BY_NAME.get(parameter.name) or BY_ANNOTATION.get(str(parameter.annotation).split("[")[0], OTHERS)

    rng = random.Random(0)
    for attempt in range(60):
        makers = {
            p.name: rng.choice(choices(p)) if attempt else choices(p)[0] for p in parameters if p.default is p.empty
        }
        try:
            call(function, parameters, {name: make() for name, make in makers.items()})
        except Exception:
            continue
        break
    return makers


def mistaken_calls(function, make_self):
    """Calls in which one argument is a mistake, each with its description."""

    def run(name, mistake):
        values = {name: make() for name, make in makers.items()}
        values[name] = mistake([value for value in values.values() if isinstance(value, pt.Tensor)])
        call(function, parameters, values)

    parameters = [p for p in inspect.signature(function).parameters.values() if p.kind is not p.VAR_KEYWORD]
    makers = ordinary_arguments(function, parameters, make_self)
    for parameter in parameters[bool(make_self) :]:
        for description, mistake in MISTAKES.items():
            yield f"{parameter.name}={description}", functools.partial(run, parameter.name, mistake)
