"""Safe handles free exactly once, and no use of a closed one does harm."""

import copy
import ctypes
import gc
import pickle
import threading
import weakref

import numpy as np
import pytest

import pytensor as pt
from c_programs import pytensor_library
from conftest import check_no_leak
from systems import interrupts


class OtherCode:
    """The library as another extension would call it, through ctypes."""

    def __init__(self):
        self._library = ctypes.CDLL(str(pytensor_library().files[0]))

    def __getattr__(self, name):
        function = getattr(self._library, name)
        function.restype = ctypes.c_void_p
        return lambda *arguments: function(*(ctypes.c_void_p(x) if isinstance(x, int) else x for x in arguments))


c = OtherCode()


def live():
    return pt.memory().live_handles


def checked(function, *arguments):
    with pt.SafeStatusHandle() as status, status.lease() as raw:
        result = function(*arguments, raw)
        status.check()
        return result


def raw_context():
    with pt.SafeContextOptionsHandle() as options, options.lease() as raw:
        return checked(c.TFE_NewContext, raw)


def raw_from_context(function, *arguments):
    with pt.SafeContextHandle(raw_context()) as context, context.lease() as raw:
        return checked(function, raw, *arguments)


def raw_from_tensor(function):
    with pt.asarray([1.0, 2.0]).lease() as raw:
        return checked(function, raw)


KINDS = {
    pt.SafeEagerTensorHandle: lambda: raw_from_tensor(c.TFE_TensorHandleCopySharingTensor),
    pt.Tensor: lambda: raw_from_tensor(c.TFE_TensorHandleCopySharingTensor),
    pt.SafeTensorHandle: lambda: raw_from_tensor(c.TFE_TensorHandleResolve),
    pt.SafeContextOptionsHandle: c.TFE_NewContextOptions,
    pt.SafeContextHandle: raw_context,
    pt.SafeDeviceListHandle: lambda: raw_from_context(c.TFE_ContextListDevices),
    pt.SafeOpHandle: lambda: raw_from_context(c.TFE_NewOp, b"AddV2"),
}
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


def is_live(raw):
    return bool((c.PT_HandleIsLive(raw) or 0) & 0xFF)


@every_kind
def test_close_frees_once(kind):
    raw = KINDS[kind]()
    handle = kind.from_handle(raw)
    assert isinstance(handle, pt.SafeHandle)
    assert is_live(raw)
    assert not handle.closed
    handle.close()
    assert not is_live(raw)
    assert handle.closed

    successor = kind.from_handle(KINDS[kind]())
    handle.close()
    with pytest.raises(pt.errors.ClosedError), handle.lease():
        pass
    del handle
    assert not successor.closed


@every_kind
def test_with_and_the_last_reference_free(kind):
    first, second = KINDS[kind](), KINDS[kind]()
    with kind.from_handle(first) as kept:
        kind.from_handle(second)
        assert (is_live(first), is_live(second)) == (True, False)
    assert kept.closed
    assert not is_live(first)


@every_kind
def test_a_borrower_never_frees(kind):
    raw = KINDS[kind]()
    with kind.from_handle(raw):
        borrower = kind.from_handle(ctypes.c_void_p(raw), owns=False)
        borrower.close()
        assert borrower.closed
        kind.from_handle(raw, owns=False)
        assert is_live(raw)


@every_kind
def test_a_lease_outlasts_close(kind):
    handle = kind.from_handle(KINDS[kind]())
    with handle.lease() as raw:
        handle.close()
        assert handle.closed
        assert is_live(raw)
    assert not is_live(raw)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind is not pt.Tensor], ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_handle_cannot_be_duplicated(kind, duplicate):
    with kind.from_handle(KINDS[kind]()) as handle:
        with pytest.raises(TypeError, match="cannot be copied"):
            duplicate(handle)
        assert not handle.closed


@every_kind
def test_null_is_refused(kind):
    with pytest.raises(ValueError, match="NULL"):
        kind.from_handle(0)


def test_a_tensor_refuses_another_kind_of_handle():
    with pt.SafeContextOptionsHandle() as options, options.lease() as raw:
        with pytest.raises(pt.errors.ClosedError, match="wanted tensor, got context options"):
            pt.Tensor.from_handle(raw)
        assert is_live(raw)


def test_other_code_computes_with_leased_handles():
    x = pt.asarray([1.0, 2.0])
    with pt.SafeOpHandle(raw_from_context(c.TFE_NewOp, b"Square")) as op, op.lease() as raw_op, x.lease() as raw_x:
        checked(c.TFE_OpAddInput, raw_op, raw_x)
        result, count = ctypes.c_void_p(), ctypes.c_int(1)
        checked(c.TFE_Execute, raw_op, ctypes.byref(result), ctypes.byref(count))
    assert pt.Tensor.from_handle(result).tolist() == [1, 4]


def test_a_status_raises_what_it_holds():
    with pytest.raises(pt.errors.NotFoundError, match="NoSuchOp"):
        raw_from_context(c.TFE_NewOp, b"NoSuchOp")


@pytest.mark.parametrize(
    "use",
    [
        lambda x: x + 1,
        lambda x: pt.asarray(1.0) * x,
        lambda x: x.shape,
        lambda x: x.dtype,
        lambda x: x.numpy(),
        lambda x: x.copy(),
        lambda x: x[0],
        lambda x: x.__iadd__(1),
        lambda x: pt.Variable(x),
        lambda x: pt.raw_ops.Exp(x=x),
    ],
)
def test_use_after_close(use):
    x = pt.asarray([1.0, 2.0])
    x.close()
    with pytest.raises(pt.errors.ClosedError, match="closed"):
        use(x)


def test_a_second_init_frees_the_first_value():
    x = pt.Tensor([1.0])
    before = live()
    x.__init__([2.0])
    assert (x.tolist(), live()) == ([2], before)


def test_an_object_whose_init_has_not_run_is_harmless():
    blank, other = object.__new__(pt.Tensor), pt.asarray(1.0) + 1
    assert blank.closed
    with pytest.raises((TypeError, AttributeError, pt.errors.ClosedError)):
        other + blank
    blank.close()
    assert other.item() == 2


def test_a_subclass_with_its_own_finalizer_is_freed_too():
    seen = []

    class Noisy(pt.Tensor):
        def __del__(self):
            seen.append(self.tolist())

    before = live()
    Noisy([3.0])
    assert (seen, live()) == ([[3]], before)


def test_a_cycle_is_freed_by_the_collector():
    before = live()
    x = pt.asarray([1.0]) + 1
    x.itself, reference = x, weakref.ref(x)
    del x
    gc.collect()
    assert (reference(), live()) == (None, before)


def test_a_failed_op_keeps_no_tensor_in_a_cycle():
    gc.disable()
    try:
        before = live()
        try:  # noqa: SIM105
            pt.ones(2) + pt.ones(3)
        except ValueError:
            pass
        assert live() == before
    finally:
        gc.enable()


def test_the_leak_check_can_fail():
    before = live()
    with pt.asarray(1.0), pytest.raises(AssertionError, match="1 handles"):
        check_no_leak(before)


@pytest.mark.parametrize("size", [4, 300_000])
def test_closing_while_another_thread_computes(size):
    outcomes = []

    def compute(x, started):
        started.set()
        try:
            while np.all((x + x).numpy() == 2):
                pass
            outcomes.append("wrong")
        except pt.errors.ClosedError:
            outcomes.append("closed")

    for _ in range(10):
        x, started = pt.ones(size), threading.Event()
        thread = threading.Thread(target=compute, args=(x, started))
        thread.start()
        started.wait()
        x.close()
        pt.full(size, 7.0)
        thread.join()
    assert outcomes == ["closed"] * 10


@pytest.mark.parametrize("size", [4, 300_000])
def test_every_interrupt_arrives_and_leaks_nothing(size):
    def count_up():
        x = pt.zeros(size)
        interrupt_after(0.0007)
        for _ in range(2_000_000):
            x = x + 1

    with interrupts() as interrupt_after:
        for _ in range(100):
            with pytest.raises(KeyboardInterrupt):
                count_up()
    assert (pt.ones(2) + 1).tolist() == [2, 2]
