"""Derivatives as functions. All come from ``vjp``, which is a tape."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._autograd._tape import GradientTape
from .._core._execute import call_for_tensors, snapshot
from .._core._nest import flatten, flatten_like, rebuild
from .._core._state import current_state
from .._core._status import check_callable
from .._exchange._conversion import asarray
from .._functions._creation import eye, ones_like, zeros_like
from .._functions._dtype_functions import isdtype
from .._functions._shapes import reshape
from .._native import lib
from .._tensor import Tensor
from ._arguments import as_tensor, is_integer
from ._vmap import vmap

__all__ = ["grad", "hessian", "jacobian", "jvp", "vjp"]

Function = Callable[..., Any]
ArgNums = int | Sequence[int]


class _Evaluation:
    """One call of a function, recorded on a tape of its own."""

    def __init__(self, fun: Function, primals: Sequence[Any], has_aux: bool) -> None:
        self.primals = primals
        # Each becomes a value of its own, so that other uses of the same tensor count as constants.
        self.inputs = [snapshot(as_tensor(x, "an argument to differentiate")) for x in flatten(primals)]
        for x in self.inputs:
            if not x.dtype.is_inexact:
                raise TypeError(f"an argument to differentiate must be floating or complex, not {x.dtype.name}")
        with GradientTape(persistent=True) as self._tape:
            self._tape.watch(self.inputs)
            result = fun(*rebuild(primals, map(snapshot, self.inputs)))
            if has_aux and not (isinstance(result, list | tuple) and len(result) == 2):
                raise TypeError(f"with has_aux, the function must return a pair, not a {type(result).__name__}")
            self.result, aux = result if has_aux else (result, None)
            self.outputs = [snapshot(as_tensor(y, "a result to differentiate")) for y in flatten(self.result)]
        # What leaves is taken outside the tape's block, which records even under no_grad.
        self.aux = (rebuild(aux, (snapshot(x) if isinstance(x, Tensor) else x for x in flatten(aux))),) * has_aux

    def value(self) -> Any:
        return rebuild(self.result, map(snapshot, self.outputs))

    def pull_back(self, outputs: list[Tensor], cotangents: list[Tensor]) -> list[Tensor]:
        """The gradient for each input. Tapes and ``backward()`` can go through them."""
        pairs = [
            (y._pointer, weight._pointer) for y, weight in zip(outputs, cotangents, strict=True) if y.dtype.is_inexact
        ]
        weighted = [target for target, _ in pairs], [weight for _, weight in pairs], len(pairs)
        sources = [x._pointer for x in self.inputs]
        gradients = call_for_tensors(
            lib.PT_TapeGradientWithGraph,
            len(sources),
            lambda found: (current_state().mode_pointer, self._tape._pointer, *weighted, sources, found, len(sources)),
        )
        return [zeros_like(x) if found is None else found for found, x in zip(gradients, self.inputs, strict=True)]


def _fitted(vectors: Any, structure: Any, tensors: list[Tensor], name: str) -> list[Tensor]:
    """The leaves of ``vectors``, each with the dtype and shape of the tensor in its place."""
    try:
        leaves = flatten_like(structure, vectors)
        fitted = [asarray(leaf, dtype=x.dtype) for leaf, x in zip(leaves, tensors, strict=True)]
    except (TypeError, ValueError) as error:
        raise type(error)(f"in {name}: {error}") from None
    for vector, x in zip(fitted, tensors, strict=True):
        if vector.shape != x.shape:
            raise ValueError(f"in {name}: expected shape {x.shape}, not {vector.shape}")
    return fitted


def vjp(fun: Function, *primals: Any, has_aux: bool = False) -> tuple[Any, ...]:
    """``fun(*primals)``, a function that multiplies a cotangent by its Jacobian, and with ``has_aux`` the extra result.

    That function takes a structure like the result's, and gives a tuple like ``primals``. It may be called many times.

    >>> y, pull_back = pt.vjp(pt.square, pt.asarray([1.0, 2.0]))
    >>> pull_back([1.0, 10.0])[0].tolist()
    [2.0, 40.0]
    """
    check_callable(fun, "what vjp differentiates")
    evaluation = _Evaluation(fun, primals, has_aux)

    def pull_back(cotangent: Any) -> Any:
        cotangents = _fitted(cotangent, evaluation.result, evaluation.outputs, "the cotangent")
        return rebuild(primals, iter(evaluation.pull_back(evaluation.outputs, cotangents)))

    return evaluation.value(), pull_back, *evaluation.aux


def jvp(fun: Function, primals: Sequence[Any], tangents: Sequence[Any], has_aux: bool = False) -> tuple[Any, ...]:
    """``fun(*primals)``, its derivative in the direction ``tangents``, and with ``has_aux`` the extra result.

    >>> [y.item() for y in pt.jvp(lambda x: x**3, (2.0,), (0.5,))]
    [8.0, 6.0]
    """
    check_callable(fun, "what jvp differentiates")
    for name, given in (("primals", primals), ("tangents", tangents)):
        if not isinstance(given, list | tuple):
            raise TypeError(
                f"{name} must be a tuple or list with an item for each argument, not a {type(given).__name__}"
            )
    forward = _Evaluation(fun, primals, has_aux)
    directions = _fitted(tangents, primals, forward.inputs, "tangents")
    # A gradient is linear in its cotangent, so its own gradient, at any cotangent, is the product with the Jacobian.
    varying = [y for y in forward.outputs if y.dtype.is_inexact]
    backward = _Evaluation(functools.partial(forward.pull_back, varying), [list(map(ones_like, varying))], False)
    found = iter(backward.pull_back(backward.outputs, directions))
    derivatives = (next(found) if y.dtype.is_inexact else zeros_like(y) for y in forward.outputs)
    return forward.value(), rebuild(forward.result, derivatives), *forward.aux


def _transformed(
    name: str, fun: Function, argnums: ArgNums, has_aux: bool, derive: Callable[[_Evaluation], Any]
) -> Function:
    """A function that gives what ``derive`` makes of a call of ``fun``, whose primal is the arguments ``argnums``."""
    check_callable(fun, f"what {name} differentiates")
    numbers: list[Any] = list(argnums) if isinstance(argnums, Sequence) else [argnums]
    if not all(map(is_integer, numbers)):
        raise TypeError(f"argnums must be an int or a sequence of ints, not {argnums!r}")

    @functools.wraps(fun, updated=())
    def derivative(*args: Any, **kwargs: Any) -> Any:
        if not all(-len(args) <= number < len(args) for number in numbers):
            raise TypeError(f"argnums is {argnums}, but there are {len(args)} positional arguments")
        positions = [number % len(args) for number in numbers]
        if len(set(positions)) < len(positions):
            raise ValueError(f"argnums is {argnums}, which names an argument twice")

        def of_primal(primal: Any) -> Any:
            given = dict(zip(positions, primal if isinstance(argnums, Sequence) else [primal], strict=True))
            return fun(*(given.get(i, arg) for i, arg in enumerate(args)), **kwargs)

        chosen = tuple(args[position] for position in positions)
        evaluation = _Evaluation(of_primal, [chosen if isinstance(argnums, Sequence) else chosen[0]], has_aux)
        return (derive(evaluation), *evaluation.aux) if has_aux else derive(evaluation)

    return derivative


def _check_real(tensors: list[Tensor], what: str) -> None:
    for x in tensors:
        if not isdtype(x.dtype, "real floating"):
            raise TypeError(f"{what} must be real and floating, not {x.dtype.name}: vjp and jvp take any")


def _gradient(evaluation: _Evaluation) -> Any:
    outputs = evaluation.outputs
    if isinstance(evaluation.result, list | tuple | Mapping):
        kind = type(evaluation.result).__name__
        raise TypeError(f"grad needs a scalar result, not a {kind}: has_aux=True allows a pair")
    if outputs[0].shape != ():
        raise TypeError(f"grad needs a scalar result, not one of shape {outputs[0].shape}: use jacobian, or vmap")
    _check_real(outputs, "the result that grad differentiates")
    return rebuild(evaluation.primals[0], iter(evaluation.pull_back(outputs, [ones_like(outputs[0])])))


def _jacobian(evaluation: _Evaluation) -> Any:
    _check_real(evaluation.inputs + evaluation.outputs, "the arguments and results of a Jacobian")

    def blocks_of(y: Tensor) -> Any:
        def row(cotangent: Tensor) -> list[Tensor]:
            return evaluation.pull_back([y], [cotangent])

        rows = vmap(row)(reshape(eye(y.size, dtype=y.dtype), (y.size, *y.shape))) if y.ndim else row(ones_like(y))
        blocks = (reshape(block, y.shape + x.shape) for block, x in zip(rows, evaluation.inputs, strict=True))
        return rebuild(evaluation.primals[0], blocks)

    return rebuild(evaluation.result, map(blocks_of, evaluation.outputs))


def grad(fun: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """Makes a function that gives the gradient of the scalar result of ``fun``, for the arguments ``argnums``.

    An argument may be nested lists, tuples and dicts of tensors, and so is its gradient. With ``has_aux``, ``fun``
    returns a pair, whose second item is returned after the gradient.

    >>> pt.grad(pt.grad(lambda x: x**3))(2.0).item()
    12.0
    """
    return _transformed("grad", fun, argnums, has_aux, _gradient)


def jacobian(fun: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """Like ``grad``, for results of any shape and structure, from one batched backward pass for each.

    In the place of each result stands a structure like the arguments', of the shapes ``result.shape + argument.shape``.

    >>> pt.jacobian(pt.cumsum)(pt.ones(2)).tolist()
    [[1.0, 0.0], [1.0, 1.0]]
    """
    return _transformed("jacobian", fun, argnums, has_aux, _jacobian)


def hessian(fun: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """The ``jacobian`` of the ``jacobian``.

    >>> pt.hessian(lambda x: x[0] ** 2 * x[1])(pt.asarray([1.0, 3.0])).tolist()
    [[6.0, 2.0], [2.0, 0.0]]
    """
    return jacobian(_transformed("hessian", fun, argnums, has_aux, _jacobian), argnums, has_aux)
