"""ResNet-18 and a small convolutional network, each library in its own process"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .processes import Ways, compare, folder_of, run
from .report import Row


def _pixels(seed: int) -> Any:
    import numpy as np

    return np.random.default_rng(seed).standard_normal((1, 224, 224, 3), np.float32)


def _resnet_pytensor(seed: int, folder: str) -> Ways:
    import pytensor as pt
    import resnet18

    model, image = resnet18.ResNet18(folder), pt.asarray(_pixels(seed))
    yield lambda: model(image)


def _resnet_function(seed: int, folder: str) -> Ways:
    import pytensor as pt
    import resnet18

    model, image = pt.function(resnet18.ResNet18(folder)), pt.asarray(_pixels(seed))
    yield lambda: model(image)


def _resnet_onnxruntime(seed: int, folder: str) -> Ways:
    import numpy as np

    import pytensor as pt
    import resnet18

    from . import onnx_vision
    from .exports.runtimes import import_onnxruntime

    onnxruntime, model, pixels = import_onnxruntime(), resnet18.ResNet18(folder), _pixels(seed)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = pt.get_num_threads()
    session = onnxruntime.InferenceSession(onnx_vision.resnet18(model), options, ["CPUExecutionProvider"])
    fed = {"image": np.ascontiguousarray(pixels.transpose(0, 3, 1, 2))}
    np.testing.assert_allclose(session.run(None, fed)[0], model(pt.asarray(pixels)).numpy(), atol=1e-3)
    yield lambda: session.run(None, fed)


def _resnet_torch(seed: int, folder: str) -> Ways:
    import torch
    from safetensors.torch import load_file

    from . import torch_vision

    state, image = load_file(Path(folder, "model.safetensors")), torch.tensor(_pixels(seed)).permute(0, 3, 1, 2)
    with torch.inference_mode():
        yield lambda: torch_vision.resnet18(state, image)
        torch_vision.fold_norms(state)
        for layout in (torch.contiguous_format, torch.channels_last):
            state = {name: x.contiguous(memory_format=layout) if x.ndim == 4 else x for name, x in state.items()}
            image = image.contiguous(memory_format=layout)
            yield lambda: torch_vision.resnet18(state, image)  # noqa: B023


def _digits_pytensor(seed: int, folder: str) -> Ways:
    import digits_cnn
    import pytensor as pt

    pt.random.seed(seed)
    images, labels = (tensor[digits_cnn.HELD_OUT :] for tensor in digits_cnn.shuffled_digits())
    network = digits_cnn.Network()
    optimizer = pt.optim.Adam(network.parameters(), lr=digits_cnn.LEARNING_RATE)
    yield lambda: digits_cnn.train_epoch(network, optimizer, images, labels)


def _digits_torch(seed: int, folder: str) -> Ways:
    import torch
    from sklearn.datasets import load_digits  # type: ignore[import-untyped]

    from . import torch_vision

    torch.manual_seed(seed)
    digits = load_digits()
    order = torch.randperm(len(digits.target))[360:]
    images, labels = torch.tensor(digits.images[:, None] / 16).float()[order], torch.tensor(digits.target)[order]
    for layout in (torch.channels_last, torch.contiguous_format):
        network = torch_vision.DigitsNetwork().to(memory_format=layout)  # type: ignore[call-overload]
        optimizer = torch.optim.Adam(network.parameters(), lr=3e-3, fused=True)
        images = images.to(memory_format=layout)
        yield lambda: torch_vision.train_epoch(network, optimizer, images, labels)  # noqa: B023


def measure(seed: int) -> Iterator[Row]:
    folder = folder_of("timm/resnet18.a1_in1k", "model.safetensors")
    yield from compare("ResNet-18", "one image", _resnet_pytensor, _resnet_torch, seed, folder, target=1)
    runs = [[run(program, seed, folder)[1] for program in (_resnet_function, _resnet_onnxruntime)] for _ in range(3)]
    ours, theirs = map(min, zip(*runs, strict=True))
    yield Row("ResNet-18 in pt.function, one image", ours, "ONNX Runtime", theirs, 1.5)
    yield from compare("Digits", "one epoch", _digits_pytensor, _digits_torch, seed, folder, target=2)
