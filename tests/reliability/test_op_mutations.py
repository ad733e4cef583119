"""Every op on mutations of its cases: a value or an error, and then the next call works.

To see which call ended the process, run the test again with -s.
"""

import collections
import keyword
import math
import random

import numpy as np
import pytest

import pytensor as pt
from instruments import EFFORT, capped, leak_checked
from op_cases import RECORDS, Draw, all_cases
from op_cases.case import NUMERIC, flatten, numpy_dtype, strided

MEGABYTES = 1024
SMALL_INTS = (0, 1, -1, 2, -2, 3, 5, 31, 32, 33, -33, 64, 257)
HUGE_INTS = (2**31 - 1, 2**31, -(2**31), 2**32, 2**32 + 1, 2**55, 2**62, 2**63 - 1, -(2**63) + 1, -(2**63))
FLOATS = (0.0, -0.0, 1.0, -1.0, 0.5, 1e-30, 1e10, 1e30, -1e30, 1e300, np.inf, -np.inf, np.nan)
TEXTS = ("", "SAME", "\0", "a" * 300, "ij,jk->ik", "...", "{}", "(")


def drawn_elements(case):
    return sum(math.prod(value.shape) for value in flatten(list(case.inputs)) if isinstance(value, Draw))


# Large cases would take most of the time, so an op has one only if it has no other.
CASES_BY_OP = collections.defaultdict(list)
for row in sorted(all_cases(), key=drawn_elements):
    if drawn_elements(row) <= 4000 or row.op not in CASES_BY_OP:
        CASES_BY_OP[row.op].append(row)


def some_int(rng):
    return rng.choice(rng.choice([SMALL_INTS, HUGE_INTS]))


def resized(array, shape):
    if math.prod(shape) * array.itemsize > MEGABYTES << 20:  # which only Linux would refuse by itself
        raise MemoryError
    if 0 in shape or array.size == 0:
        return np.zeros(shape, array.dtype)
    return np.resize(array, shape)


def with_other_shape(rng, array):
    shape = list(array.shape)
    axis = rng.randrange(len(shape) + 1)
    match rng.randrange(6):
        case 0:
            shape[axis : axis + 1] = [rng.choice([0, 1, 2, 7])]
        case 1:
            shape.insert(axis, rng.choice([0, 1, 2]))
        case 2:
            del shape[axis : axis + 1]
        case 3:
            shape = [1] * (rng.choice([31, 32]) - len(shape)) + shape
        case 4:
            shape = rng.choice([[], [0], [1], [33], shape[::-1]])
        case 5 if len(shape) > 1:  # no elements, but a long way round
            empty, huge = rng.sample(range(len(shape)), 2)
            shape[empty], shape[huge] = 0, rng.choice([2**31, 2**40])
    return resized(array, shape)


def with_other_values(rng, array):
    if array.size == 0 or array.dtype.kind in "bOSU":
        return array
    array = array.copy()
    value = some_int(rng) if array.dtype.kind in "iu" else rng.choice(FLOATS)
    array.reshape(-1)[rng.choice([slice(None), rng.randrange(array.size)])] = np.array(value).astype(array.dtype)
    return array


def with_other_dtype(rng, array):
    if array.dtype.kind in "OSU" or rng.random() < 0.1:
        return resized(np.array([b"", b"1", b"x" * 40]), array.shape)
    return array.real.astype(np.float64).astype(numpy_dtype(rng.choice(NUMERIC)))


def with_wide_huge_values(rng, array):
    return with_other_values(rng, array.astype(np.int64) if array.dtype.kind in "iu" else array)


def other_attr(rng, attr, value):
    if attr.is_list or attr.kind == "shape":
        items = list(value) if isinstance(value, list | tuple) else []
        at = rng.randrange(len(items) + 1)
        items[at : at + rng.choice([0, 1, 1, 1, 1])] = [other_item(rng, attr) for _ in range(rng.choice([0, 1, 1, 1]))]
        return items
    return other_item(rng, attr)


def other_item(rng, attr):
    if attr.kind in ("int", "shape"):
        return some_int(rng)
    choices = {"float": FLOATS, "bool": (False, True), "type": sorted(attr.allowed), "string": attr.choices or TEXTS}
    return rng.choice(choices.get(attr.kind, [np.zeros(0), np.ones((2, 3))]))


def mutate(rng, record, groups, attrs):
    """Makes one change. ``groups`` holds a list of arrays for each input."""
    places = [(group, i) for group in groups for i in range(len(group))]
    kind = rng.randrange(10)
    if record.options and (kind < 3 or not places):
        attr = rng.choice(record.options)
        attrs[attr.name] = other_attr(rng, attr, attrs.get(attr.name, attr.default))
    elif places and kind in (3, 4):  # one size changes wherever it occurs, so the shapes may still agree
        sizes = sorted({size for group, i in places for size in group[i].shape})
        changes = dict(zip(rng.sample(sizes, len(sizes)), rng.choice([[0], [0], [1], [17], [0, 2**40]]), strict=False))
        for group, i in places:
            shape = [changes.get(size, size) for size in group[i].shape]
            group[i] = resized(group[i], shape) if 0 in shape or 2**40 not in shape else group[i]
    elif places:
        group, i = rng.choice(places)
        if kind == 5 and any(arg.count and group is given for arg, given in zip(record.inputs, groups, strict=True)):
            group[i : i + 1] = [group[i]] * rng.choice([0, 2, 20])
        else:
            changes = [with_other_shape] * 3 + [with_other_values] * 2 + [with_wide_huge_values] * 2
            group[i] = rng.choice([*changes, with_other_dtype])(rng, group[i])


def mutated_call(rng, case):
    dtype = rng.choice(case.tested_dtypes())
    given = zip(case.record.inputs, case.grouped(case.draw(dtype)), strict=True)
    groups = [[np.asarray(x) for x in (value if arg.count else [value])] for arg, value in given]
    attrs = case.options(dtype)
    for _ in range(rng.choice([1, 1, 2, 3])):
        try:
            with np.errstate(all="ignore"):
                mutate(rng, case.record, groups, attrs)
        except ValueError:  # past NumPy's own limits
            pass
    return groups, attrs


def run(rng, record, groups, attrs):
    """Runs the op, reads its results and differentiates them."""
    print(
        record.name, attrs, [[(x.dtype.name, x.shape, x.ravel()[:6].tolist()) for x in g] for g in groups], flush=True
    )
    layout = rng.choice([pt.asarray, lambda array: pt.asarray(strided(array))])
    arguments, sources = dict(attrs), []
    for arg, group in zip(record.inputs, groups, strict=True):
        tensors = [layout(array) for array in group]
        sources += [x for x in tensors if x.dtype.is_inexact]
        if arg.type == "resource":
            tensors = [pt.Variable(x, trainable=False).handle for x in tensors]
        arguments[arg.name] = tensors if arg.count else tensors[0]
    with pt.GradientTape() as tape:
        tape.watch(sources)
        function = getattr(pt.raw_ops, record.name)
        outputs = flatten(function(**{name + "_" * keyword.iskeyword(name): x for name, x in arguments.items()}))
    for output in outputs:
        if output.dtype.name not in ("resource", "variant"):
            output.copy()
    tape.gradient([y for y in outputs if y.dtype.is_inexact], sources)


def try_mutations(name, rounds):
    for seed in rounds:
        rng = random.Random(f"{name} {seed}")
        case = rng.choice(CASES_BY_OP[name])
        try:
            run(rng, case.record, *mutated_call(rng, case))
        except pt.errors.InternalError:
            raise
        except (pt.errors.Error, MemoryError, OverflowError, TypeError, ValueError) as error:
            assert str(error) or isinstance(error, MemoryError)


def rounds_for(name):
    """Element-wise ops all share one rule and a few loops."""
    return 6 if RECORDS[name].kernel == "elementwise_kernel" else 60


@pytest.mark.parametrize("name", CASES_BY_OP)
@leak_checked
def test_mutations(name):
    with capped(seconds=60 * EFFORT, megabytes=MEGABYTES), pt.Context(memory_limit=16 << 20):
        try_mutations(name, range(rounds_for(name) * EFFORT))
        case = CASES_BY_OP[name][0]
        dtype = case.tested_dtypes()[0]
        case.run(case.draw(dtype), dtype)
