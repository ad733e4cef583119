"""Other libraries keep working beside this one, and their memory comes in however it lies."""

import einops
import joblib
import pytest
import tensorflow as tf
import torch

import pytensor as pt


def test_einops_still_serves_torch():
    assert torch.equal(einops.rearrange(torch.arange(6), "(a b) -> b a", a=2), torch.arange(6).reshape(2, 3).T)


def test_joblib_limits_its_workers():
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        assert joblib.Parallel(2)(joblib.delayed(pt.get_num_threads)() for _ in range(2)) == [1, 1]


@pytest.mark.parametrize("copy", [None, True])
def test_unaligned_bfloat16(copy):
    source = torch.frombuffer(bytearray(b"\0\x80\x3f\x00\x40"), dtype=torch.bfloat16, offset=1)
    assert pt.from_dlpack(source, copy=copy).tolist() == [1, 2]


@pytest.mark.parametrize("copy", [None, False, True])
@pytest.mark.parametrize("device", [None, "CPU:0"])
@pytest.mark.parametrize("make", [torch.tensor, tf.constant])
def test_the_options_of_from_dlpack(make, device, copy):
    assert pt.from_dlpack(make([1.0, 2.0]), device=device, copy=copy).tolist() == [1, 2]
