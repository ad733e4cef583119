"""The formats that need no library. Every decoder of images takes a BMP."""

import io
import struct
import wave

import numpy as np

from ..case import Case

PIXELS = np.arange(24, dtype=np.uint8).reshape(2, 4, 3) * 10
LEVELS = np.int16([[0, -32768], [16384, 32767], [-3, 5]])


def bmp_file():
    headers = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + PIXELS.size, 54, 40, 4, 2, 1, 24)
    return np.array(headers + PIXELS[::-1, :, ::-1].tobytes(), object)


def wav_file():
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(LEVELS.tobytes())
    return np.array(stream.getvalue(), object)


def fixed(op, inputs, expected, label="", **attrs):
    return Case(op, inputs, lambda *_: expected, attrs, label=label, gradient_order=0)


CASES = [
    *(fixed(op, [bmp_file()], PIXELS) for op in ("DecodeBmp", "DecodeImage", "DecodeJpeg", "DecodePng")),
    fixed("DecodeBmp", [bmp_file()], np.dstack([PIXELS, np.full((2, 4), 255)]), "alpha", channels=4),
    fixed("DecodeGif", [bmp_file()], PIXELS[None]),
    fixed("DecodeImage", [bmp_file()], PIXELS / 255, "floats", dtype="float32"),
    fixed("DecodeWav", [wav_file()], (LEVELS / 32768, 8000)),
    fixed(
        "DecodeWav",
        [wav_file()],
        (np.pad(LEVELS[:, [0, 1, 1]], [(0, 2), (0, 0)]) / 32768, 8000),
        "padded",
        desired_channels=3,
        desired_samples=5,
    ),
    fixed("EncodeWav", [np.float32(LEVELS / 32768), np.int32(8000)], wav_file()),
]
