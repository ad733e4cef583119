from pathlib import Path

import numpy as np
import sklearn.datasets
import torch
from safetensors.torch import load_file

import pytensor as pt
import resnet18
from benchmarks import torch_vision
from example_commands import run_without_torch
from pretrained import find_file

PHOTOS = [Path(sklearn.datasets.__file__).parent / "images" / name for name in ("flower.jpg", "china.jpg")]


def test_logits_agree_with_torch():
    images = pt.concat([resnet18.read_image(path) for path in PHOTOS])
    state, theirs = load_file(find_file(resnet18.MODEL)), torch.tensor(images.numpy()).permute(0, 3, 1, 2)
    expected, model = torch_vision.resnet18(state, theirs).numpy(), resnet18.ResNet18()
    np.testing.assert_allclose(model(images).numpy(), expected, rtol=0, atol=1e-3)
    np.testing.assert_allclose(model(images[:1]).numpy(), expected[:1], rtol=0, atol=1e-3)
    # The benchmark's peer computes the same thing.
    torch_vision.fold_norms(state)
    np.testing.assert_allclose(torch_vision.resnet18(state, theirs).numpy(), expected, rtol=0, atol=1e-3)


def test_the_command_reads_a_folder_and_needs_no_torch():
    weights = find_file(resnet18.MODEL)
    lines = run_without_torch(resnet18, PHOTOS[0], "--model", weights.parent).stdout.splitlines()
    image = torch.tensor(resnet18.read_image(PHOTOS[0]).numpy()).permute(0, 3, 1, 2)
    expected = torch_vision.resnet18(load_file(weights), image)[0].topk(5).indices.tolist()
    assert [int(line[len("class ") : line.index(":")]) for line in lines] == expected
