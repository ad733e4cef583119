"""The networks, with random weights. Importing this module imports TensorFlow."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import keras  # type: ignore[import-untyped]
import numpy as np
from keras import layers


def _chain(shape: tuple[int, ...], *steps: Any) -> Any:
    return keras.Sequential([keras.Input(shape), *steps])


def _normalized(layer: Any, x: Any, activation: str = "relu") -> Any:
    return layers.Activation(activation)(layers.BatchNormalization()(layer(x)))


def _small_cnn() -> Any:
    features = [step for n in (8, 16) for step in (layers.Conv2D(n, 3, activation="relu"), layers.MaxPooling2D())]
    return _chain((28, 28, 1), *features, layers.Flatten(), layers.Dense(10, "softmax"))


def _tabular() -> Any:
    x = rows = keras.Input((100,))
    for width in (512, 256, 128):
        x = _normalized(layers.Dense(width), x)
    return keras.Model(rows, layers.Dense(1, "sigmoid")(x))


def _encoder(length: int, width: int, heads: int, hidden: int, depth: int) -> Any:
    x = tokens = keras.Input((length, width))
    for _ in range(depth):
        x = layers.LayerNormalization()(x + layers.MultiHeadAttention(heads, width // heads)(x, x))
        x = layers.LayerNormalization()(x + layers.Dense(width)(layers.Dense(hidden, "gelu")(x)))
    return keras.Model(tokens, x)


def _audio() -> Any:
    x = samples = keras.Input((16000, 1))
    for width, taps, stride in [(32, 80, 16), (32, 3, 1), (64, 3, 1), (64, 3, 1)]:
        x = layers.MaxPooling1D(4)(_normalized(layers.Conv1D(width, taps, stride), x))
    return keras.Model(samples, layers.Dense(35, "softmax")(layers.GlobalAveragePooling1D()(x)))


def _keywords() -> Any:
    spectrogram = keras.Input((49, 10, 1))
    x = _normalized(layers.Conv2D(64, (10, 4), 2, "same"), spectrogram)
    for _ in range(4):
        x = _normalized(layers.Conv2D(64, 1), _normalized(layers.DepthwiseConv2D(3, padding="same"), x))
    return keras.Model(spectrogram, layers.Dense(12, "softmax")(layers.GlobalAveragePooling2D()(x)))


def _detector() -> Any:
    image = keras.Input((256, 256, 3))
    x, anchors = _normalized(layers.Conv2D(16, 3, 2, "same"), image, "relu6"), []
    for width, stride in [(32, 1), (64, 2), (64, 1), (128, 2), (128, 1), (256, 2), (256, 2), (256, 2)]:
        x = _normalized(layers.DepthwiseConv2D(3, stride, "same", use_bias=False), x, "relu6")
        x = _normalized(layers.Conv2D(width, 1, use_bias=False), x, "relu6")
        if width == 256:
            boxes = layers.Reshape((-1, 4))(layers.Conv2D(3 * 4, 3, padding="same")(x))
            scores = layers.Reshape((-1, 20))(layers.Conv2D(3 * 20, 3, padding="same")(x))
            anchors.append(layers.Concatenate()([boxes, layers.Activation("sigmoid")(scores)]))
    return keras.Model(image, layers.Concatenate(axis=1)(anchors))


def _unet() -> Any:
    def twice(x: Any, width: int) -> Any:
        for _ in range(2):
            x = layers.Conv2D(width, 3, padding="same", activation="relu")(x)
        return x

    x = image = keras.Input((128, 128, 3))
    skips = []
    for width in (16, 32, 64):
        skips.append(twice(x, width))
        x = layers.MaxPooling2D()(skips[-1])
    x = twice(x, 128)
    for skip in reversed(skips):
        x = layers.Conv2DTranspose(skip.shape[-1], 2, 2)(x)
        x = twice(layers.Concatenate()([x, skip]), skip.shape[-1])
    return keras.Model(image, layers.Conv2D(2, 1, activation="softmax")(x))


_NETWORKS: dict[str, Callable[[], Any]] = {
    "dense": lambda: _chain((20,), layers.Dense(64, "relu"), layers.Dense(10, "softmax")),
    "tabular": _tabular,
    "small_cnn": _small_cnn,
    "lstm": lambda: _chain((12, 8), layers.LSTM(16), layers.Dense(1)),
    "gru": lambda: _chain((50, 32), layers.GRU(128, return_sequences=True), layers.GRU(128), layers.Dense(5)),
    "block": lambda: _encoder(16, 32, 2, 64, 1),
    "encoder": lambda: _encoder(128, 256, 4, 1024, 4),
    "audio": _audio,
    "keywords": _keywords,
    "detector": _detector,
    "unet": _unet,
    "mobilenet_v2": lambda: keras.applications.MobileNetV2(weights=None),
    "efficientnet_b0": lambda: keras.applications.EfficientNetB0(weights=None),
    "resnet50": lambda: keras.applications.ResNet50(weights=None),
}


def network(name: str, seed: int) -> Any:
    """Its biases, norms and statistics are drawn too, since a runtime may skip Keras's zeros and ones."""
    keras.utils.set_random_seed(seed)
    model, random = _NETWORKS[name](), np.random.default_rng(seed)
    for weight in model.weights:
        if weight.name in ("gamma", "moving_variance"):
            weight.assign(random.uniform(0.5, 1.5, weight.shape))
        elif weight.name in ("bias", "beta", "moving_mean"):
            weight.assign(random.normal(0, 0.1, weight.shape))
        elif weight.name == "kernel" and len(weight.shape) == 4 and "Depthwise" in _layer_type(model, weight):
            # Keras counts every channel as an input of each filter, so the signal would die out within a few layers.
            weight.assign(random.normal(0, (2 / (weight.shape[0] * weight.shape[1])) ** 0.5, weight.shape))
    return model


def _layer_type(model: Any, weight: Any) -> str:
    return type(model.get_layer(weight.path.split("/")[-2])).__name__
