"""Sharing memory with PyTorch and TensorFlow."""

from pathlib import Path

import numpy as np
import pytest
import torch

import c_programs
import pytensor as pt
from test_dlpack import NAMES, VIEWS, T, run_script


def test_torch():
    for name in NAMES:
        source = torch.arange(12).reshape(3, 4).to(getattr(torch, name))
        for view in VIEWS[:-1]:
            t = pt.from_dlpack(view(source))
            back = torch.from_dlpack(t)
            assert t.dtype == T(view(source)).dtype == name
            assert t.tolist() == T(view(source)).tolist() == back.tolist() == view(source).tolist()
            assert back.data_ptr() == view(source).data_ptr() or not t.size
    assert torch.from_dlpack(T([1, 2])[::-1]).tolist() == [2, 1]
    source = torch.zeros(2)
    copied, shared = T(source), T(source, copy=False)
    source += 1
    assert (copied.tolist(), shared.tolist()) == ([0, 0], [1, 1])
    with pytest.raises(TypeError, match="DLPack"):
        pt.from_dlpack(source.to(torch.float8_e5m2))


def test_torch_cannot_write_to_read_only_memory(tmp_path):
    np.zeros(4).tofile(tmp_path / "zeros")
    mapped = pt.from_dlpack(np.memmap(tmp_path / "zeros", np.float64, "r"))
    for t in (mapped, mapped[1:], pt.Variable([0.0, 0.0])[1:], pt.broadcast_to(T(0.0), (2,))):
        assert torch.from_dlpack(t).add_(1).tolist() == [1] * t.size
        assert not t.any()


def test_tensorflow():
    result = run_script("""
import numpy as np, pytensor as pt, tensorflow as tf
for dtype in (pt.float32, pt.bfloat16, pt.int64, pt.bool, pt.complex64):
    t = pt.zeros((2, 3), dtype=dtype)
    theirs = tf.experimental.dlpack.from_dlpack(t.__dlpack__())
    back = [pt.from_dlpack(theirs), pt.from_dlpack(tf.experimental.dlpack.to_dlpack(theirs))]
    t[0, 1] = True
    assert theirs.dtype.name == dtype
    for each in [*back, pt.asarray(theirs)]:
        assert each.dtype is dtype and each.tolist() == [[0, 1, 0], [0, 0, 0]]
x, borrowed = pt.arange(12.0), pt.from_dlpack(np.arange(13.0)[1:])
for t in (x[1:], x[::-2], x.reshape(3, 4).T, x[1], x[:0], borrowed, pt.Variable(x), pt.broadcast_to(x, (2, 12))):
    theirs = tf.experimental.dlpack.from_dlpack(t.__dlpack__(copy=True))
    assert (theirs + 1).numpy().tolist() == (t + 1).tolist()
assert pt.asarray(tf.constant([b"a\\0"])).tolist() == [b"a\\0"]
""")
    assert result.returncode == 0, result.stderr


def test_c_calls_against_the_real_header(tmp_path):
    header = Path(torch.__file__).parent / "include" / "ATen" / "dlpack.h"
    sources = [
        "-include",
        header,
        "-I",
        c_programs.ROOT / "capi" / "tests",
        Path(__file__).with_name("dlpack_client.c"),
    ]
    c_programs.run(c_programs.compile_program(sources, tmp_path / "client", c_programs.pytensor_library()))
