"""pt.saved_model with no TensorFlow, on messages that are put together here. tests/libtensorflow has real exports."""

import subprocess
import sys

import numpy as np
import pytest

import pytensor as pt
from pytensor import errors


def field(number, *parts):
    data = b"".join(part.encode() if isinstance(part, str) else part for part in parts)
    high, low = divmod(len(data), 128)
    return bytes([number << 3 | 2, low | 128, high]) + data


def entry(number, key, *value):
    return field(number, field(1, key), field(2, *value))


def node(name, op, *inputs, type_attr="T"):
    float32 = b"\x30\x01"
    return field(1, field(1, name), field(2, op), *(field(3, each) for each in inputs), entry(5, type_attr, float32))


def signature(key, fed, fetched):
    return entry(5, key, entry(1, "x", field(1, fed), b"\x10\x01"), entry(2, "y", field(1, fetched), b"\x10\x01"))


GRAPH = node("x", "Placeholder", type_attr="dtype") + node("square", "Mul", "x", "x")
GRAPH += node("odd", "Odd", "x") + node("odder", "Odder", "odd") + node("after", "Neg", "odder")
SIGNATURES = signature("square", "x:0", "square:0") + signature("\x1b[2Jodd\nline", "x:0", "after:0")
MODEL = field(2, field(1, field(4, "serve")), field(2, GRAPH), SIGNATURES)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "saved_model.pb").write_bytes(MODEL)
    (tmp_path / "graph.pb").write_bytes(GRAPH)
    return tmp_path


def show(path):
    return subprocess.run([sys.executable, "-m", "pytensor", "show", path], capture_output=True, text=True, check=False)


def test_a_signature_converts_its_inputs_and_passes_gradients(folder):
    square = pt.saved_model.load(folder).signatures["square"]
    np.testing.assert_array_equal(square(x=[1, 2])["y"].numpy(), np.float32([1, 4]), strict=True)
    x = pt.asarray([3.0], dtype=pt.float32)
    with pt.GradientTape() as tape:
        tape.watch(x)
        y = square(x)["y"]
    assert tape.gradient(y, x).tolist() == [6]


def test_unknown_ops_matter_only_to_the_runs_that_need_them(folder):
    with pytest.raises(errors.NotFoundError, match=r"lacks: Odd, Odder$"):
        pt.saved_model.load_graph(folder / "graph.pb", ["x:0"], ["after:0"])
    run = pt.saved_model.load_graph(folder / "graph.pb", ["odder:0"], ["after:0"])
    assert run(np.float32(2))[0].item() == -2


def test_a_fetched_input_is_a_copy(folder):
    x = pt.asarray([1.0], dtype=pt.float32)
    [same] = pt.saved_model.load_graph(folder / "graph.pb", ["x:0"], ["x:0"])(x)
    same[0] = 5
    assert x.tolist() == [1]


def test_show_keeps_a_models_text_from_the_terminal(folder):
    shown = show(folder).stdout
    assert "signature \\x1b[2Jodd\\nline\n" in shown
    assert "lacks: Odd, Odder\n" in shown
    assert "last node after (Neg)" in show(folder / "graph.pb").stdout


def test_every_truncation_is_refused(folder):
    for length in range(len(MODEL)):
        (folder / "saved_model.pb").write_bytes(MODEL[:length])
        with pytest.raises(errors.DataLossError):
            pt.saved_model.load(folder)
    shown = show(folder)
    assert (shown.returncode, "cut short" in shown.stderr, "Traceback" in shown.stderr) == (1, True, False)


def test_a_function_that_calls_a_model_replays_and_cannot_be_saved(folder):
    square = pt.saved_model.load(folder).signatures["square"]
    function = pt.function(lambda x: square(x + 1)["y"].sum())
    with pt.no_grad():
        assert [function(pt.full(3, float(i))).item() for i in range(6)] == [3, 12, 27, 48, 75, 108]
        assert "SessionRun" in function.explain()
    with pytest.raises(errors.UnimplementedError, match="may not have SessionRun"):
        pt.function(pt.no_grad()(lambda x: square(x))).save(folder / "function", (pt.ones(3),))
    x = pt.Tensor([1.0, 2, 3], stop_gradient=False)
    function(x).backward()
    assert x.grad.tolist() == [4, 6, 8]


def test_a_signature_takes_arrays_of_any_layout_and_refuses_other_keywords(folder):
    square, x = pt.saved_model.load(folder).signatures["square"], np.arange(6, dtype=np.float32).reshape(2, 3)
    for fed in x, x.T, x.astype(np.float64), pt.asarray(x).T:
        for results in square(fed), square(x=fed):
            np.testing.assert_array_equal(results["y"].numpy(), np.asarray(fed, np.float32) ** 2, strict=True)
    for call in lambda: square(z=x), lambda: square(x, x=x), lambda: square(x, x):
        with pytest.raises(TypeError, match=r"expected the keywords \['x'\]"):
            call()
