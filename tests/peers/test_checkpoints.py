"""Checkpoints pass to and from huggingface_hub, accelerate and safetensors' PyTorch functions."""

import accelerate
import huggingface_hub
import numpy as np
import pytest
import safetensors.torch
import torch

import pytensor as pt

READERS = {
    "huggingface_hub": huggingface_hub.load_torch_model,
    "accelerate": accelerate.load_checkpoint_in_model,
    "safetensors": safetensors.torch.load_model,
}
WRITERS = {
    "huggingface_hub": huggingface_hub.save_torch_model,
    "accelerate": lambda model, folder, **options: accelerate.Accelerator().save_model(model, folder, **options),
}


def models(tied):
    """Ours, and theirs."""
    pair = [nn.Sequential(nn.Embedding(7, 4), nn.LayerNorm(4), nn.Linear(4, 7)) for nn in (pt.nn, torch.nn)]
    for model in pair if tied else ():
        model[2].weight = model[0].weight
    return pair


def assert_alike(ours, theirs):
    np.testing.assert_equal(*({name: x.numpy() for name, x in each.state_dict().items()} for each in (ours, theirs)))


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_they_read_ours(read, tmp_path):
    ours, theirs = models(tied=False)
    pt.save(tmp_path / "model.safetensors", ours.state_dict())
    read(theirs, str(tmp_path / "model.safetensors"))
    assert_alike(ours, theirs)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("size", "name"), [(10**6, "model.safetensors"), (120, "model.safetensors.index.json")])
@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_we_read_theirs(write, size, name, tied, tmp_path):
    ours, theirs = models(tied)
    write(theirs, tmp_path, max_shard_size=size)
    ours.load_state_dict(pt.load(tmp_path / name))
    assert_alike(ours, theirs)


def test_save_model_writes_one_name_of_a_tied_pair(tmp_path):
    ours, theirs = models(tied=True)
    safetensors.torch.save_model(theirs, tmp_path / "model")
    state = pt.load(tmp_path / "model")
    assert len(state) == len(ours.state_dict()) - 1
    ours.load_state_dict(state)
    assert_alike(ours, theirs)


@pytest.mark.parametrize("name", ["e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu"])
def test_every_float8(name, tmp_path):
    values = torch.arange(256, dtype=torch.uint8).reshape(16, 16).view(getattr(torch, f"float8_{name}"))
    safetensors.torch.save_file({"w": values}, tmp_path / "file")
    loaded, expected = pt.load(tmp_path / "file")["w"].numpy(), values.float().numpy()
    np.testing.assert_array_equal(loaded, expected, strict=True)
    np.testing.assert_array_equal(np.signbit(loaded[loaded == 0]), np.signbit(expected[loaded == 0]))
