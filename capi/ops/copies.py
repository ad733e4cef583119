"""Ops that join, repeat, pad and rearrange tensors into new memory."""

from .spec import BOOL, DATA, INDEX, NUMBER, CGradient, Op, int_attr, string_attr, type_attr

T = type_attr("T", DATA)
PLAIN = type_attr("T", NUMBER | BOOL)
PADDINGS = type_attr("Tpaddings", INDEX, "int32")
BLOCK_SHAPE = type_attr("Tblock_shape", INDEX, "int32")
DEPTH_ATTRS = [T, int_attr("block_size", minimum=2), string_attr("data_format", "NHWC", ["NHWC", "NCHW"])]

OPS = [
    Op(
        "ConcatV2",
        "values: N * T, axis: Tidx -> output: T",
        [int_attr("N", minimum=2), T, type_attr("Tidx", INDEX, "int32")],
        doc="Joins tensors along `axis`. Their other dimensions are equal. Scalars make a vector.",
        rule="concat_rule",
        kernel="join_kernel",
        gradient=CGradient("concat_gradient", saves=["axis"]),
        strided=True,
        converts=True,
        mask="moves",
    ),
    Op(
        "Pack",
        "values: N * T -> output: T",
        [int_attr("N", minimum=1), T, int_attr("axis", 0)],
        doc="Stacks tensors of one shape along a new `axis`.",
        rule="pack_rule",
        kernel="join_kernel",
        gradient=CGradient("pack_gradient"),
        strided=True,
        converts=True,
        mask="moves",
    ),
    Op(
        "Tile",
        "input: T, multiples: Tmultiples -> output: T",
        [T, type_attr("Tmultiples", INDEX, "int32")],
        doc="Repeats the whole of `input`, `multiples[i]` times along axis `i`.",
        compose="tile_compose",
    ),
    Op(
        "Roll",
        "input: T, shift: Tshift, axis: Taxis -> output: T",
        [T, type_attr("Tshift", INDEX), type_attr("Taxis", INDEX)],
        doc="Moves elements `shift[i]` places along `axis[i]`. Those that leave one end come back at the other.",
        compose="roll_compose",
    ),
    Op(
        "Pad",
        "input: T, paddings: Tpaddings -> output: T",
        [T, PADDINGS],
        doc="Adds `paddings[i, 0]` zeros before axis `i`, and `paddings[i, 1]` after it.",
        compose="pad_compose",
    ),
    Op(
        "PadV2",
        "input: T, paddings: Tpaddings, constant_values: T -> output: T",
        [T, PADDINGS],
        doc="Pad, with the scalar `constant_values` in place of zeros.",
        compose="pad_compose",
    ),
    Op(
        "MirrorPad",
        "input: T, paddings: Tpaddings -> output: T",
        [T, PADDINGS, string_attr("mode", choices=["REFLECT", "SYMMETRIC"])],
        doc="Pads with mirror images of `input`, which repeat its edge when `mode` is SYMMETRIC.",
        compose="mirror_pad_compose",
    ),
    Op(
        "Diag",
        "diagonal: T -> output: T",
        [T],
        doc="Zeros of twice the rank, except that `output[i, ..., i, ...]` is `diagonal[i, ...]`.",
        compose="diag_compose",
    ),
    Op(
        "Band",
        "input: T, first: int64, last: int64 -> output: T",
        [PLAIN],
        doc="Keeps the diagonals `first` to `last` of each matrix, and zeroes the rest. The main diagonal is 0, and "
        "those above it are positive.",
        rule="band_rule",
        kernel="band_kernel",
        gradient={"input": "Band(grad, first, last)"},
        mask="starts",
    ),
    Op(
        "MatrixBandPart",
        "input: T, num_lower: Tindex, num_upper: Tindex -> band: T",
        [PLAIN, type_attr("Tindex", INDEX, "int64")],
        doc="Keeps the main diagonal of each matrix, `num_lower` diagonals below it and `num_upper` above, and zeroes "
        "the rest. A negative count keeps that whole triangle.",
        compose="matrix_band_part_compose",
    ),
    Op(
        "SpaceToBatchND",
        "input: T, block_shape: Tblock_shape, paddings: Tpaddings -> output: T",
        [T, BLOCK_SHAPE, PADDINGS],
        doc="Pads the axes after the first, cuts them into blocks, and moves the position within a block to the batch.",
        rule="space_to_batch_rule",
        kernel="space_to_batch_kernel",
        gradient={"input": "BatchToSpaceND(grad, block_shape, paddings)"},
        mask="moves",
    ),
    Op(
        "BatchToSpaceND",
        "input: T, block_shape: Tblock_shape, crops: Tcrops -> output: T",
        [T, BLOCK_SHAPE, type_attr("Tcrops", INDEX, "int32")],
        doc="The inverse of SpaceToBatchND: interleaves the batch into blocks, and then crops them.",
        rule="batch_to_space_rule",
        kernel="batch_to_space_kernel",
        gradient={"input": "SpaceToBatchND(grad, block_shape, crops)"},
        mask="starts",
    ),
    Op(
        "DepthToSpace",
        "input: T -> output: T",
        DEPTH_ATTRS,
        doc="Spreads the channels of each pixel over a square of `block_size` pixels a side.",
        compose="depth_to_space_compose",
    ),
]
