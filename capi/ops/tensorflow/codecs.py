"""Ops that decode and encode images and sound."""

from ..spec import CONSTANT, EVERY, INDEX, Attr, Op, bool_attr, float_attr, int_attr, string_attr, type_attr

_SAMPLES = frozenset({"uint8", "uint16"})
_CHANNELS = int_attr("channels", 0)
_JPEG_OPTIONS = [
    _CHANNELS,
    int_attr("ratio", 1),
    bool_attr("fancy_upscaling", True),
    bool_attr("try_recover_truncated", False),
    float_attr("acceptable_fraction", 1.0),
    string_attr("dct_method", "", ["", "INTEGER_FAST", "INTEGER_ACCURATE"]),
]


def _codec(name: str, signature: str, attrs: list[Attr], doc: str, kernel: str, rule: str | None = None) -> Op:
    return Op(name, signature, attrs, doc=doc, rule=rule, kernel=kernel, checks_values=EVERY, gradient=CONSTANT)


def _decoder(name: str, attrs: list[Attr], doc: str, *, dtype: str = "uint8", more_inputs: str = "") -> Op:
    return _codec(name, f"contents: string{more_inputs} -> image: {dtype}", attrs, doc, "decode_image_kernel")


OPS = [
    _decoder(
        "DecodeImage",
        [_CHANNELS, type_attr("dtype", _SAMPLES | {"float32"}, "uint8"), bool_attr("expand_animations", True)],
        "The pixels of a JPEG, PNG, GIF or BMP file, as `[height, width, channels]`. Floats run from 0 to 1, and "
        "`channels` is 0 for the file's own. A GIF has its frames along a first axis, or else gives its first frame.",
        dtype="dtype",
    ),
    _decoder(
        "DecodeJpeg",
        _JPEG_OPTIONS,
        "`DecodeImage` for a single frame. A JPEG is shrunk by `ratio`: 1, 2, 4 or 8. A truncated one is completed in "
        "gray with `try_recover_truncated`, or else in black if it has `acceptable_fraction` of its rows.",
    ),
    _decoder(
        "DecodeAndCropJpeg",
        _JPEG_OPTIONS,
        "`DecodeJpeg` for the window `[y, x, height, width]` of a JPEG.",
        more_inputs=", crop_window: int32",
    ),
    _decoder(
        "DecodePng",
        [_CHANNELS, type_attr("dtype", _SAMPLES, "uint8")],
        "`DecodeImage` for a single frame of integers.",
        dtype="dtype",
    ),
    _decoder("DecodeBmp", [_CHANNELS], "`DecodeImage` for a single frame of bytes."),
    _decoder("DecodeGif", [], "`DecodeImage` that always gives `[frames, height, width, 3]`."),
    _codec(
        "ExtractJpegShape",
        "contents: string -> image_shape: output_type",
        [type_attr("output_type", INDEX, "int32")],
        "The height, width and channels in the header of a JPEG file.",
        "jpeg_shape_kernel",
        "jpeg_shape_rule",
    ),
    _codec(
        "EncodeJpeg",
        "image: uint8 -> contents: string",
        [
            string_attr("format", "", ["", "grayscale", "rgb"]),
            int_attr("quality", 95),
            bool_attr("progressive", False),
            bool_attr("optimize_size", False),
            bool_attr("chroma_downsampling", True),
            string_attr("density_unit", "in", ["in", "cm"]),
            int_attr("x_density", 300),
            int_attr("y_density", 300),
            string_attr("xmp_metadata", ""),
        ],
        "A JPEG file of `[height, width, channels]`, with 1 or 3 channels.",
        "encode_jpeg_kernel",
        "encode_jpeg_rule",
    ),
    _codec(
        "EncodePng",
        "image: T -> contents: string",
        [int_attr("compression", -1), type_attr("T", _SAMPLES, "uint8")],
        "A PNG file for each image of `[..., height, width, channels]`. `compression` is zlib's level.",
        "encode_png_kernel",
        "encode_png_rule",
    ),
    _codec(
        "DecodeWav",
        "contents: string -> audio: float32, sample_rate: int32",
        [int_attr("desired_channels", -1), int_attr("desired_samples", -1)],
        "The `[samples, channels]` of a 16-bit WAV file, from -1 to 1. Further samples are 0, and further channels "
        "repeat the last.",
        "decode_wav_kernel",
    ),
    _codec(
        "EncodeWav",
        "audio: float32, sample_rate: int32 -> contents: string",
        [],
        "A 16-bit WAV file of `[samples, channels]`, clipped to the range from -1 to 1.",
        "encode_wav_kernel",
        "encode_wav_rule",
    ),
]
