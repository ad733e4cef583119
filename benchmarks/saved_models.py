"""Keras exports through TF_SessionRun, at batch 1: one program, linked to each library"""

from __future__ import annotations

import contextlib
import io
import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytensor as pt
from c_programs import compile_program, pytensor_library, run, tensorflow_library

from .report import Row

TRIES = 3


def _models(seed: int) -> dict[str, Any]:
    import keras  # type: ignore[import-untyped]
    from keras import layers

    def chain(shape: tuple[int, ...], *steps: Any) -> Any:
        return keras.Sequential([keras.Input(shape), *steps])

    keras.utils.set_random_seed(seed)
    tokens = keras.Input((16, 32))
    attended = layers.LayerNormalization()(tokens + layers.MultiHeadAttention(2, 16)(tokens, tokens))
    block = layers.LayerNormalization()(attended + layers.Dense(32)(layers.Dense(64, "gelu")(attended)))
    features = [
        step for width in (8, 16) for step in (layers.Conv2D(width, 3, activation="relu"), layers.MaxPooling2D())
    ]
    return {
        "Dense 20-64-10": chain((20,), layers.Dense(64, "relu"), layers.Dense(10, "softmax")),
        "Small CNN on 28x28": chain((28, 28, 1), *features, layers.Flatten(), layers.Dense(10, "softmax")),
        "LSTM(16), 12 steps": chain((12, 8), layers.LSTM(16), layers.Dense(1)),
        "One small transformer block": keras.Model(tokens, block),
        "MobileNetV2": keras.applications.MobileNetV2(weights=None),
    }


def _arguments(folder: Path) -> list[object]:
    signature = pt.saved_model.load(folder).signatures["serving_default"]
    [fed], [fetched] = signature.inputs.values(), signature.outputs.values()
    return [
        folder,
        fed.name.removesuffix(":0"),
        fetched.name.removesuffix(":0"),
        *(size or 1 for size in fed.shape or ()),
    ]


def _best(program: Path, arguments: list[object]) -> list[float]:
    tries = [map(float, run(program, *arguments).split()) for _ in range(TRIES)]
    return [min(figures) for figures in zip(*tries, strict=True)]


def measure(seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).parent / "c" / "saved_model.c"
        programs = [
            compile_program([source], Path(folder, each.name), each)
            for each in (pytensor_library(), tensorflow_library())
        ]
        for name, model in _models(seed).items():
            with contextlib.redirect_stdout(io.StringIO()):
                model.export(Path(folder, name))
            ours, theirs = (_best(program, _arguments(Path(folder, name))) for program in programs)
            if not math.isclose(ours[3], theirs[3], rel_tol=1e-3, abs_tol=1e-5):
                raise ArithmeticError(f"{name} gives {ours[3]}, where libtensorflow gives {theirs[3]}")
            yield Row(
                f"{name}: load and first run", ours[0], "libtensorflow", theirs[0], 10, group="Loading a SavedModel"
            )
            yield Row(f"{name}: a run", ours[1], "libtensorflow", theirs[1], 4, group="Running a SavedModel")
            yield Row(f"{name}: peak memory", ours[2], "libtensorflow", theirs[2], 4, "B", "A SavedModel's memory")
