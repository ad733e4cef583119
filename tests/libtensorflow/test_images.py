"""The codecs beside TensorFlow's, on files that Pillow writes; and the image ops, on generated calls."""

import io
import itertools
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import pytensor as pt
from c_programs import ROOT, run
from eager_client import Call
from libtensorflow import test_differential
from libtensorflow.test_differential import ours, theirs  # noqa: F401
from op_cases.case import RECORDS
from op_cases.tensorflow.codecs import wav_file

HEIGHT, WIDTH = 45, 70


def photo(mode="RGB", seed=0):
    coarse = np.random.default_rng(seed).integers(0, 256, (9, 14, 4), np.uint8)
    image = Image.fromarray(coarse).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    return (image if "A" in mode else image.convert("RGB")).convert(mode)


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def png_file(height, width, rows, bits=8, color=0, interlaced=False):
    header = struct.pack(">IIBBxxB", width, height, bits, color, interlaced)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def resized(file, at, dims):
    return file[:at] + dims + file[at + len(dims) :]


def animation(**options):
    """Pillow stores only the part of a frame that changes."""
    frames = [photo("P") for _ in range(3)]
    frames[1].paste(30, (5, 9, 40, 20))
    frames[2].paste(90, (30, 2, 60, 44))
    return saved(frames[0], "GIF", save_all=True, append_images=frames[1:], **options)


JPEGS = {
    **{mode: saved(photo(mode), "JPEG") for mode in ("RGB", "L", "CMYK")},
    **{sampling: saved(photo(), "JPEG", subsampling=sampling) for sampling in ("4:4:4", "4:2:2")},
    "progressive": saved(photo(), "JPEG", progressive=True),
}
FILES = {
    **{f"jpeg-{name}": file for name, file in JPEGS.items()},
    **{f"png-{mode}": saved(photo(mode), "PNG") for mode in ("L", "LA", "P", "RGB", "RGBA")},
    **{f"png-{mode}-key": saved(photo(mode), "PNG", transparency=100) for mode in ("L", "P")},
    "png-16-colors": saved(photo().quantize(16), "PNG"),
    "png-16-bits": png_file(2, 1, b"\0abcdef\0ghijkl", bits=16, color=2),
    "png-interlaced": png_file(2, 2, b"\0a\0b\0cd", interlaced=True),
    "gif": saved(photo("P"), "GIF"),
    "gif-key": saved(photo("P"), "GIF", transparency=100, interlace=False),
    "gif-animated": animation(),
    "gif-disposed": animation(disposal=2, transparency=30),
    "gif-wide-screen": resized(animation(), 6, b"\xff\0"),
    **{f"bmp-{mode}": saved(photo(mode), "BMP") for mode in ("L", "RGB", "RGBA")},
}


def decoding(op, file, *inputs, **attrs):
    return Call(op, [np.array(file, object), *inputs], attrs)


def combinations(**choices):
    return [dict(zip(choices, values, strict=True)) for values in itertools.product(*choices.values())]


@pytest.fixture
def agree(ours, theirs):  # noqa: F811
    def check(call, *, may_accept=False):
        """Returns whether TensorFlow accepts the call."""
        actual, expected = ours.outcome(call), theirs.outcome(call)
        if not isinstance(expected, list):
            assert may_accept or isinstance(actual, str), (call.op, call.attrs, expected)
            return False
        assert isinstance(actual, list), (call.op, call.attrs, actual)
        for output, reference in zip(actual, expected, strict=True):
            assert (output.dtype, output.shape) == (reference.dtype, reference.shape), (call.op, call.attrs)
            if output.dtype.kind == "f":
                np.testing.assert_allclose(output, reference, rtol=3e-7, err_msg=f"{call.op} {call.attrs}")
            else:
                np.testing.assert_array_equal(output, reference, err_msg=f"{call.op} {call.attrs}")
        return True

    return check


@pytest.mark.parametrize("name", FILES)
def test_decoders_give_tensorflows_pixels(name, agree):
    accepted = 0
    for op in ("DecodeImage", "DecodeJpeg", "DecodePng", "DecodeGif", "DecodeBmp"):
        choices = {"channels": range(6), "dtype": ["uint8", "uint16", "float32"], "expand_animations": [True, False]}
        for attrs in combinations(**{a.name: choices[a.name] for a in RECORDS[op].attrs if a.name in choices}):
            if (name, attrs.get("channels")) == ("png-16-colors", 4):
                continue  # TensorFlow makes it nearly transparent
            # TensorFlow keeps BMP files to their own op, and refuses to give even a gray one a single channel.
            lenient = (op == "DecodeBmp") != name.startswith("bmp") or (name, attrs.get("channels")) == ("bmp-L", 1)
            accepted += agree(decoding(op, FILES[name], **attrs), may_accept=lenient)
    assert accepted >= 10


@pytest.mark.parametrize("name", JPEGS)
def test_jpeg_options(name, agree):
    file = JPEGS[name]
    assert agree(decoding("ExtractJpegShape", file)) and agree(decoding("ExtractJpegShape", file, output_type="int64"))
    methods = ["", "INTEGER_FAST", "INTEGER_ACCURATE"]
    for attrs in combinations(ratio=[1, 2, 3, 4, 8], fancy_upscaling=[True, False], dct_method=methods):
        assert agree(decoding("DecodeJpeg", file, **attrs)) == (attrs["ratio"] != 3)
    for window in ([0, 0, HEIGHT, WIDTH], [3, 5, 20, 11], [17, 33, 28, 37], [44, 69, 1, 1], [16, 16, 16, 16]):
        assert agree(decoding("DecodeAndCropJpeg", file, np.int32(window)))
    assert agree(decoding("DecodeAndCropJpeg", file, np.int32([9, 10, 11, 12]), ratio=2))
    for window in ([0, 0, 0, 1], [-1, 0, 1, 1], [1, 0, HEIGHT, 1], [0, 1, 1, WIDTH], [0, 0, 1]):
        assert not agree(decoding("DecodeAndCropJpeg", file, np.int32(window)))


def test_truncated_jpegs(agree):
    whole = JPEGS["L"]
    cut = whole[: len(whole) * 3 // 4]
    assert not agree(decoding("DecodeJpeg", cut)) and not agree(decoding("DecodeJpeg", cut, acceptable_fraction=0.9))
    assert agree(decoding("DecodeJpeg", cut, acceptable_fraction=0.25))
    recovered = decode(cut, "DecodeJpeg", try_recover_truncated=True)
    np.testing.assert_array_equal(recovered[:16], decode(whole)[:16])
    assert (recovered[-1] == 128).all()


def test_jpegs_are_written_as_by_tensorflow(agree):
    flags = [True, False]
    options = combinations(quality=[0, 95], progressive=flags, optimize_size=flags, chroma_downsampling=flags)
    options += [{"density_unit": "cm", "x_density": 7, "y_density": 9, "xmp_metadata": "<x/>"}, {"quality": 100}]
    noise = np.random.default_rng(0).integers(0, 256, (HEIGHT, WIDTH, 4), np.uint8)
    for channels, attrs in itertools.product([1, 3], options):
        assert agree(Call("EncodeJpeg", [noise[..., :channels]], attrs))
    for image, attrs in [(noise, {}), (noise[0], {}), (noise[..., :1], {"format": "rgb"}), (noise[:0, :, :3], {})]:
        assert not agree(Call("EncodeJpeg", [image], attrs))


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_tensorflow_reads_our_pngs(dtype, ours, theirs):  # noqa: F811
    images = np.random.default_rng(0).integers(0, 1 << 16, (2, HEIGHT, WIDTH, 4)).astype(dtype)
    for channels, level in itertools.product([1, 2, 3, 4], [-1, 0, 9]):
        (files,) = ours.run(Call("EncodePng", [images[..., :channels]], {"compression": level}))
        for file, image in zip(files, images[..., :channels], strict=True):
            np.testing.assert_array_equal(*theirs.outcome(decoding("DecodePng", file, dtype=dtype)), image)


def test_wav_files(agree):
    for attrs in combinations(desired_channels=[-1, 1, 3], desired_samples=[-1, 0, 2, 7]):
        assert agree(Call("DecodeWav", [wav_file()], attrs))
    assert agree(Call("EncodeWav", [np.linspace(-1.2, 1.2, 999, dtype="float32").reshape(-1, 3), np.int32(44100)], {}))
    assert not agree(decoding("DecodeWav", wav_file().item()[:-1]))


def decode(file, op="DecodeImage", **attrs):
    return getattr(pt.raw_ops, op)(contents=np.array(file, object), **attrs).numpy()


def test_is_right_where_tensorflow_is_not():
    np.testing.assert_array_equal(decode(saved(photo("P"), "BMP")), photo("P").convert("RGB"))
    for image in (photo("1"), photo().quantize(16)):
        np.testing.assert_array_equal(decode(saved(image, "PNG"), channels=4), image.convert("RGBA"))


def test_refusals_name_their_cause_and_print_nothing(capfd):
    jpeg, scans, png, gif, bmp = (FILES[name] for name in ("jpeg-RGB", "jpeg-progressive", "png-RGB", "gif", "bmp-RGB"))
    one_frame = b",\0\0\0\0\0\x20\0\x20\0\2\0"
    refusals = [
        *((file[:length], "truncated") for file in (jpeg, png, gif, bmp) for length in (12, len(file) // 2, -20)),
        (b"", "empty"),
        (b"RIFF....WEBP", "not a JPEG, PNG, GIF or BMP"),
        (resized(png, 100, b"??"), "PNG file cannot be read: IDAT"),
        (resized(jpeg, jpeg.index(b"\xff\xc0") + 5, b"\xf0\0\xf0\0"), "too large"),
        (png_file(1 << 15, 1 << 15, b""), "too large"),
        (b"GIF89a\1\0\1\0\0\0\0" + one_frame * 5 + b";", "too large: 5 frame"),
        (resized(bmp, 18, b"\0\0\1\0\0\0\1\0"), "too large"),
        (scans[:-2] + scans[scans.rindex(b"\xff\xda") : -2] * 500 + scans[-2:], "limit of 500 scans"),
    ]
    for file, cause in refusals:
        with pytest.raises(pt.errors.InvalidArgumentError, match=cause):
            decode(file)
    assert decode(jpeg[:-2] + b"junk" * 9 + jpeg[-2:]).shape == (HEIGHT, WIDTH, 3)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("version", [62, 80])
def test_our_declarations_match_the_codecs_headers(version, tmp_path):
    source = ROOT / "tests" / "libtensorflow" / "codec_headers.c"
    run("cc", f"-DVERSION={version}", f"-I{ROOT}/capi/src", f"-I{ROOT}/capi/tests", source, "-o", tmp_path / "check")
    run(tmp_path / "check")


@pytest.mark.parametrize(
    "name", [name for name in RECORDS if re.fullmatch("Resize(Area|Bicubic)|.*Suppression(V2)?", name)]
)
def test_image_op_agrees_with_tensorflow(name, ours, theirs):  # noqa: F811
    test_differential.test_agrees_with_tensorflow(name, ours, theirs)
