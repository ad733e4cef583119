"""A mistake gets an exception that names its cause, leaks nothing, and leaves the next call working."""

import contextvars
import importlib.util
import multiprocessing
import pickle
import subprocess
import sys

import numpy as np
import pytest

import pytensor as pt
from misuse import Mine, mistaken_calls, public_callables
from systems import linux_only, posix_only

CALLABLES = public_callables()
DELIBERATE = (pt.errors.Error, TypeError, ValueError, OverflowError, IndexError, BufferError, OSError, Mine)
OF_PROTOCOLS = {"pytensor.from_dlpack": (AttributeError,), "pytensor.unpickle_tensor": (pickle.UnpicklingError,)}
# Python's and cffi's own words for a fault in the code that raises them.
ACCIDENTAL = ("list index out of range", "tuple index out of range", "ctype", "cdata")


# These rightly run until they are interrupted.
ENDLESS = {("pytensor.scan", f"length={2**62}"), ("pytensor.while_loop", "test=a class")}


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    context, dtype = pt.current_context(), pt.get_default_dtype()
    yield
    pt.reset_default_context(context), pt.set_default_dtype(dtype), pt.set_num_threads(0)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", CALLABLES)
def test_each_mistake_in_each_argument(name, sandbox):
    expected = (*DELIBERATE, *OF_PROTOCOLS.get(name, ()))
    context, unclear = pt.current_context(), []
    for description, run in mistaken_calls(*CALLABLES[name]):
        if (name, description) in ENDLESS:
            continue
        try:
            run()
        except Exception as error:
            if not isinstance(error, expected) or not str(error) or any(words in str(error) for words in ACCIDENTAL):
                unclear.append(f"{description}: {error!r}")
    pt.reset_default_context(context)
    assert not unclear
    assert (pt.ones(2) + 1).tolist() == [2, 2]


@pytest.mark.parametrize("address", [5, -1, 2**70, "ticket"])
def test_a_status_refuses_what_is_no_address(address):
    with pt.ones(1).lease() as ticket, pytest.raises(ValueError, match="is not a TF_Status"):
        pt.SafeStatusHandle(ticket if address == "ticket" else address)


def test_a_number_of_decimals_is_an_integer():
    with pytest.raises(TypeError, match="integer"):
        pt.round(pt.ones(2), float("nan"))


TENSOR = pt.ones(2)
SOURCES = {
    "numbers": lambda: [[1.5] * 40, [2] * 40],
    "rare numbers": lambda: [1j, 2],
    "strings": lambda: ["né", b"b"],
    "an array": lambda: np.arange(6.0).reshape(2, 3),
    "a large strided array": lambda: np.ones((100, 100)).T,
    "booleans": lambda: np.ones((2, 10_000), bool),
    "objects": lambda: np.array([1, 2.5], object),
    "arrays and tensors": lambda: [np.ones(2), TENSOR],
    "a buffer": lambda: bytearray(b"abc"),
}
# Only C counts references by hand. CPython itself leaks a function's arguments if it cannot allocate a cell for it.
READ_IN_C = ("numbers", "an array", "booleans", "a buffer")
CONVERSIONS = {
    "asarray": pt.asarray,
    "Tensor": pt.Tensor,
    "tolist": lambda value: pt.asarray(value).tolist(),
    "numpy": lambda value: pt.asarray(value).numpy(),
    "unstack": pt.unstack,
    "Variable": pt.Variable,
    "packed": lambda value: pt.packed([value]),
}


def each_step_interrupted(work):
    """Raises KeyboardInterrupt at each step in turn where a signal could: as a function starts, or a C call ends."""

    def profile(frame, event, argument):
        nonlocal left
        is_ours = frame.f_globals["__name__"].startswith("pytensor") and frame.f_code.co_name != "<genexpr>"
        if is_ours and event in ("call", "c_return") and (left := left - 1) < 0:
            raise KeyboardInterrupt

    for steps in range(10_000):
        left = steps
        sys.setprofile(profile)
        try:
            work()
            return steps
        except KeyboardInterrupt:
            pass
        finally:
            sys.setprofile(None)


@pytest.mark.parametrize("source", SOURCES)
def test_an_interrupt_at_any_step_of_a_conversion(source):
    value = SOURCES[source]()
    expected, references = pt.asarray(value).tolist(), sys.getrefcount(value)
    assert each_step_interrupted(lambda: pt.asarray(value, copy=True)) > 1
    assert (pt.asarray(value).tolist(), sys.getrefcount(value)) == (expected, references)


def test_an_interrupt_at_any_step_of_adopting_a_handle():
    x, sparse = pt.ones(2), pt.SelectedRows([0], [[1.0]], 2)
    for work in (lambda: pt.from_dlpack(np.ones(2)), lambda: pt.packed([x]), lambda: sparse.rows, x.tolist):
        assert each_step_interrupted(work)


def fail_each_python_allocation(source, conversion):
    sys.unraisablehook = id  # closing a generator may fail, and pytest would keep its frames
    testcapi = importlib.import_module("_testcapi")
    value, convert = SOURCES[source](), CONVERSIONS[conversion]
    convert(value)
    references, failures, handles = sys.getrefcount(value), 0, pt.memory().live_handles
    for index in range(150):
        context = contextvars.copy_context()  # in which a block that could not end in turn leaves its mirror
        try:
            try:
                testcapi.set_nomemory(index, index + 1)
                context.run(convert, value)
            finally:
                testcapi.remove_mem_hooks()
        except MemoryError:
            failures += 1
    assert failures
    assert pt.memory().live_handles == handles
    assert source not in READ_IN_C or sys.getrefcount(value) == references


@pytest.mark.only_if(sys.version_info < (3, 12))  # from then on, CPython crashes when it cannot allocate a closure
@pytest.mark.only_if(importlib.util.find_spec("_testcapi"))
@pytest.mark.parametrize("conversion", CONVERSIONS)
@pytest.mark.parametrize("source", SOURCES)
@posix_only
def test_each_python_allocation_fails_in_turn(source, conversion):
    """In a child, since the allocation that fails could otherwise be one of the test runner's own threads."""
    child = multiprocessing.get_context("fork").Process(target=fail_each_python_allocation, args=(source, conversion))
    child.start()
    child.join()
    assert child.exitcode == 0


LIMITS = """
import resource, pytensor as pt
def nested(depth, width):
    value = 0.5
    for _ in range(depth):
        value = [value] * width
    return value
pt.ones(2)
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 2**29,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
for error, attempt in [
    (ValueError, lambda: pt.asarray(nested(10_000, 1))),
    (ValueError, lambda: pt.asarray(nested(30, 1000))),
    (MemoryError, lambda: pt.asarray(nested(4, 1000))),
    (MemoryError, lambda: pt.asarray(nested(3, 10_000), dtype=pt.float16)),
    (MemoryError, lambda: pt.asarray([range(10**6)] * 10**6)),
    (MemoryError, lambda: pt.asarray(range(2**40))),
    (MemoryError, lambda: pt.ones(2) + nested(4, 1000)),
    (MemoryError, lambda: pt.broadcast_to(1.0, (2**40,)).tolist()),
    (ValueError, lambda: pt.zeros((1,) * 33)),
    (ValueError, lambda: pt.ones(1)[(None,) * 40]),
    (ValueError, lambda: pt.array_split(pt.ones(2), 2**31)),
    (ValueError, lambda: pt.unstack(pt.broadcast_to(1.0, (2**31,)))),
    (ValueError, lambda: pt.tensordot(pt.ones(2), pt.ones(2), 2**31)),
    (ValueError, lambda: pt.scope().keep(nested(10_000, 1))),
    (ValueError, lambda: pt.optim.global_norm(nested(10_000, 1))),
]:
    try:
        attempt()
    except error as raised:
        assert str(raised), attempt.__code__.co_firstlineno
    else:
        raise SystemExit(f"line {attempt.__code__.co_firstlineno} was not refused")
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
assert int(peak.split()[1]) < 300_000, peak
"""


@linux_only
def test_limits_are_refused_quickly_in_little_memory():
    result = subprocess.run([sys.executable, "-c", LIMITS], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
