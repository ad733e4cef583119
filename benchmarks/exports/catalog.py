"""The models by name, and the files in each one's folder."""

from __future__ import annotations

from typing import NamedTuple

INPUT, EXPECTED = "input.npy", "expected.npy"


class Entry(NamedTuple):
    """What a row says of a model, and the batch size at which it is timed."""

    title: str
    batch: int = 1


CATALOG = {
    "dense": Entry("Dense 20-64-10"),
    "tabular": Entry("Dense 100-512-256-128-1 with batch norms", 64),
    "small_cnn": Entry("Small CNN on 28x28"),
    "lstm": Entry("LSTM(16), 12 steps"),
    "gru": Entry("Two GRU(128), 50 steps", 8),
    "block": Entry("One small transformer block"),
    "encoder": Entry("Encoder of 4 blocks, 128 tokens of 256", 2),
    "audio": Entry("Conv1D on a second of sound"),
    "keywords": Entry("Separable CNN on a spectrogram", 4),
    "detector": Entry("SSD-like detector on 256x256"),
    "unet": Entry("U-Net on 128x128"),
    "mobilenet_v2": Entry("MobileNetV2"),
    "efficientnet_b0": Entry("EfficientNetB0"),
    "resnet50": Entry("ResNet50"),
}
