import contextlib
import itertools

import numpy as np

import pytensor as pt
from pytensor.distributed import Partial, Replicate, Shard, from_local

folder = None  # for files, which the jobs of a test run share


def values(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).uniform(0.5, 2, shape) * np.resize([1, -1, 1], shape)


def every_placement(mesh, rank):
    return list(itertools.product([*map(Shard, range(rank)), Replicate(), Partial()], repeat=mesh.ndim))


def along(mesh, *axes):
    """Shards these axes along the mesh's dimensions, the last along all that remain."""
    return [Shard(axes[min(dim, len(axes) - 1)]) for dim in range(mesh.ndim)]


def piece(array, mesh, placements):
    """What this process holds. Partial pieces are unequal, and some are negative."""
    for placement, count, index in zip(placements, mesh.shape, mesh.coordinate, strict=True):
        if isinstance(placement, Shard):
            array = np.array_split(array, count, placement.axis)[index]
        elif placement == Partial():
            array = array * (-index if index else 1 + count * (count - 1) // 2)
    return array


def laid(array, mesh, placements):
    return from_local(piece(array, mesh, placements), mesh, placements)


def same(actual, expected, tolerance=1e-9):
    with pt.no_grad():
        actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype), (actual, expected)
    np.testing.assert_allclose(actual.astype(complex), expected.astype(complex), rtol=tolerance, atol=tolerance)


@contextlib.contextmanager
def case(*description):
    try:
        yield
    except Exception as error:
        raise AssertionError(f"in the case {description}") from error


def with_gradients(function, operands):
    """The result, and the gradients of its weighted sum."""
    sources = [x for x in operands if x.dtype.is_inexact]
    with pt.GradientTape() as tape:
        tape.watch(sources)
        result = function(*operands)
    if not result.dtype.is_inexact or not sources:
        return [result]
    return [result, *tape.gradient(result, sources, values(*result.shape, seed=9), unconnected_gradients="zero")]
