import gc
import runpy
import weakref

import numpy as np
import pytest

import pytensor as pt
from c_programs import ROOT
from pytensor import errors

EXAMPLE = runpy.run_path(str(ROOT / "examples" / "logging_device.py"))
LoggingDevice = EXAMPLE["LoggingDevice"]


@pytest.fixture
def log():
    with pt.Context(cpu_devices=2):
        lines = []
        LoggingDevice(lines.append).register("LOG:0")
        yield lines


def device_with(**methods):
    return type("Device", (LoggingDevice,), methods)(lambda line: None).register("TEST:0")


def test_the_example(capsys):
    with pt.Context():
        EXAMPLE["main"]()
    printed = capsys.readouterr().out
    assert "Tensor(<logged 8.0>, shape=(), dtype=float32, device='LOG:0')" in printed
    assert "[[-4., -4.]," in printed


def test_ops_follow_the_block_or_their_inputs(log):
    assert pt.devices()[-1] == "/job:localhost/replica:0/task:0/device:LOG:0"
    with pt.device("LOG:0"):
        x = pt.asarray([1.0, 2.0])
    y = pt.ones(2) + x
    assert log == ["AddV2 [(2,), (2,)] -> [(2,)]"]
    assert y.device == y.backing_device == pt.devices()[-1]
    assert (y.tolist(), y.numpy().tolist(), y[1].item(), y.shape) == ([2, 3], [2, 3], 3, (2,))
    assert (y.to_device("CPU:1").device, y.to_device("CPU:1").tolist()) == (pt.devices()[1], [2, 3])
    assert [part.tolist() for part in pt.unstack(pt.stack([x, y]))] == [[1, 2], [2, 3]]


@pytest.mark.parametrize("asynchronous", [False, True])
def test_training_on_it(log, asynchronous):
    def train(device):
        with pt.device(device), pt.Executor(asynchronous=asynchronous):
            x, w = pt.asarray([[1.0, 2.0], [3.0, 5.0]]), pt.Variable([0.5, -0.5])
            optimizer = pt.optim.SGD([w], 0.1)
            for _ in range(2):
                pt.mean(pt.tanh(x @ w) ** 2).backward()
                optimizer.step()
            return w.tolist()

    assert train("LOG:0") == train("CPU:0") != [0.5, -0.5]
    assert any(line.startswith("TanhGrad") for line in log)


def test_second_order_gradients(log):
    x = pt.asarray(3.0)
    with pt.GradientTape() as outer:
        outer.watch(x)
        with pt.GradientTape() as inner:
            inner.watch(x)
            y = x.to_device("LOG:0") ** 3
        slope = inner.gradient(y, x)
    assert (slope.item(), outer.gradient(slope, x).item()) == (27, 18)


def test_shapes_are_lazy_and_may_be_unknown(log):
    asked = []
    device = device_with(shape=lambda self, value: asked.append(1) or (None, 2), summarize=lambda self, value: "<é>")
    x = device.wrap(pt.ones((3, 2)), "float32") + 1
    assert not asked
    assert (x.shape, x.ndim, x.size) == ((None, 2), 2, None)
    assert repr(x) == "Tensor(<é>, shape=(None, 2), dtype=float32, device='TEST:0')"
    assert x.tolist() == x.numpy().tolist() == [[2, 2]] * 3


def test_without_a_summary_it_shows_the_elements(log):
    device_with(summarize=lambda self, value: None)
    assert repr(pt.asarray([1, 2], device="TEST:0")) == "Tensor([1, 2], dtype=int64, device='TEST:0')"


def test_it_sees_attributes(log):
    seen = []
    device_with(execute=lambda self, op: seen.append((op, op.attrs)) or op.run(map(self.unwrap, op.inputs)))
    with pt.device("TEST:0"):
        pt.raw_ops.MatMul(a=[[1.0]], b=[[2.0]], transpose_b=True)
    op, attrs = seen.pop()
    assert {"transpose_a": False, "transpose_b": True, "T": pt.float32}.items() <= attrs.items()
    with pytest.raises(errors.ClosedError):
        op.run([])


@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize(
    ("method", "use"),
    [
        ("copy_to_device", lambda x: pt.ones(1).to_device("TEST:0")),
        ("copy_from_device", lambda x: x.numpy()),
        ("copy_from_device", lambda x: x.tolist()),
        ("execute", lambda x: x + 1),
        ("shape", lambda x: x.shape),
        ("summarize", repr),
        ("pack", lambda x: pt.packed([x])),
    ],
)
def test_a_callbacks_exception_comes_out_of_the_call(log, method, use, kind):
    def broken(self, argument):
        raise kind("mine")

    x = device_with(**{method: broken}).wrap(pt.ones(1), "float32")
    with pytest.raises(kind, match="mine"):
        use(x)
    assert (pt.ones(1) + 1).item() == 2


@pytest.mark.parametrize(
    ("methods", "use", "message"),
    [
        ({"execute": lambda self, op: []}, pt.negative, "list or tuple of 1"),
        ({"execute": lambda self, op: [pt.asarray(1)]}, pt.negative, "int64 tensor in place of a float32"),
        ({"copy_from_device": lambda self, value: self.wrap(value, "float32")}, pt.Tensor.numpy, "gave one on TEST"),
        ({"shape": lambda self, value: [1] * 40}, repr, "rank of 40"),
        ({"shape": lambda self, value: [-2]}, repr, "-2"),
        ({}, lambda x: x.__iadd__(1), "in place"),
        ({}, lambda x: x.__setitem__(0, 1), "in place"),
        ({}, np.from_dlpack, "TEST:0"),
        ({}, lambda x: x + pt.ones(1, device="LOG:0"), "two custom devices"),
    ],
)
def test_misuse(log, methods, use, message):
    x = device_with(**methods).wrap(pt.ones(1), "float32")
    with pytest.raises((errors.Error, TypeError, ValueError, BufferError), match=message):
        use(x)


@pytest.mark.parametrize("name", ["LOG:0", "log:0", "CPU:5", "LOG", "LOG:x", "A B:0", "/device:A:0", "A" * 200 + ":0"])
def test_bad_names(log, name):
    with pytest.raises(ValueError, match=r"is taken|is named like"):
        LoggingDevice().register(name)


def test_the_device_goes_with_its_last_user():
    with pt.Context():
        device = LoggingDevice().register("LOG:0")
        x, watcher = pt.ones(2, device="LOG:0"), weakref.ref(device)
        with pytest.raises(ValueError, match="not on this device"):
            device.unwrap(pt.ones(1))
    del device
    gc.collect()
    assert x.tolist() == [1, 1]
    assert watcher() is not None
    x.close()
    assert watcher() is None


def test_a_large_table_gets_a_dense_gradient(log):
    table = pt.ones((1000, 2)).to_device("LOG:0")
    with pt.GradientTape() as tape:
        tape.watch(table)
        total = pt.take(table, pt.asarray([3, 7, 3]), axis=0).sum()
    gradient = tape.gradient(total, table)
    assert gradient.device == table.device
    assert gradient.to_device("CPU:0")[:8, 0].tolist() == [0, 0, 0, 2, 0, 0, 0, 1]
