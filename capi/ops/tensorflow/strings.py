"""Ops that split, join, hash, encode and read strings."""

from ..spec import (
    BOOL,
    CONSTANT,
    EVERY,
    INDEX,
    NUMBER,
    STRING,
    Attr,
    Op,
    bool_attr,
    int_attr,
    ints_attr,
    string_attr,
    type_attr,
)

EACH = "input: string -> output: string"
SEPARATOR = string_attr("separator", "")
UNIT = string_attr("unit", "BYTE", ["BYTE", "UTF8_CHAR"])
ENCODING = string_attr("encoding", "", ["", "utf-8"])
BUCKETS = int_attr("num_buckets", minimum=1)
TSPLITS = type_attr("Tsplits", INDEX, "int64")
FAULTS = [string_attr("errors", "replace", ["strict", "replace", "ignore"]), int_attr("replacement_char", 0xFFFD)]
TOKENS = "-> indices: int64, values: string, shape: int64"


def data_op(
    name: str, signature: str, attrs: list[Attr], doc: str, kernel: str, rule: str | None = None, checks: bool = True
) -> Op:
    """An op that no gradient flows through. With ``checks``, its kernel refuses some values."""
    refused = EVERY if checks else frozenset()
    return Op(name, signature, attrs, doc=doc, rule=rule, kernel=kernel, gradient=CONSTANT, checks_values=refused)


def each_string(name: str, signature: str, attrs: list[Attr], doc: str, kernel: str, checks: bool = False) -> Op:
    return data_op(name, signature, attrs, doc, kernel, "same_shape_rule", checks)


OPS = [
    each_string("StringLower", EACH, [ENCODING], "Makes ASCII letters small.", "string_lower_kernel", checks=True),
    each_string("StringUpper", EACH, [ENCODING], "Makes ASCII letters capital.", "string_upper_kernel", checks=True),
    each_string("StringStrip", EACH, [], "Removes ASCII white space from both ends.", "string_strip_kernel"),
    each_string(
        "StringLength", "input: string -> output: int32", [UNIT], "The length of each string.", "string_length_kernel"
    ),
    data_op(
        "Substr",
        "input: string, pos: T, len: T -> output: string",
        [type_attr("T", INDEX), UNIT],
        "Up to `len` units from `pos` on, which counts from the end if it is negative. Both broadcast with `input`.",
        "substr_kernel",
        "substr_rule",
    ),
    data_op(
        "StringSplit",
        f"input: string, delimiter: string {TOKENS}",
        [bool_attr("skip_empty", True)],
        "A sparse matrix of each string's tokens, split at any byte of `delimiter`, or into bytes if that is empty.",
        "string_split_kernel",
    ),
    data_op(
        "StringSplitV2",
        f"input: string, sep: string {TOKENS}",
        [int_attr("maxsplit", -1)],
        "A sparse matrix of each string's tokens, split at `sep`, or at runs of white space if that is empty.",
        "string_split_v2_kernel",
    ),
    data_op(
        "StringJoin",
        "inputs: N * string -> output: string",
        [int_attr("N", minimum=0), SEPARATOR],
        "Joins the strings at each index of `inputs`, which are scalars or of one shape.",
        "string_join_kernel",
        "string_join_rule",
        checks=False,
    ),
    data_op(
        "ReduceJoin",
        "inputs: string, reduction_indices: int32 -> output: string",
        [bool_attr("keep_dims", False), SEPARATOR],
        "Joins strings along the given axes, in the order that those are given.",
        "reduce_join_kernel",
        "reduce_join_rule",
        checks=False,
    ),
    data_op(
        "StringNGrams",
        "data: string, data_splits: Tsplits -> ngrams: string, ngrams_splits: Tsplits",
        [
            string_attr("separator"),
            ints_attr("ngram_widths", minimum=0),
            string_attr("left_pad"),
            string_attr("right_pad"),
            int_attr("pad_width"),
            bool_attr("preserve_short_sequences"),
            TSPLITS,
        ],
        "Each run of adjacent tokens in each ragged row, joined. Widths are at most 1,024.",
        "string_ngrams_kernel",
    ),
    each_string(
        "StringToHashBucketFast",
        "input: string -> output: int64",
        [BUCKETS],
        "FarmHash's Fingerprint64 of each string, modulo `num_buckets`.",
        "fast_bucket_kernel",
    ),
    data_op(
        "StringToHashBucketStrong",
        "input: string -> output: int64",
        [BUCKETS, ints_attr("key")],
        "SipHash-2-4 of each string, with the two words of `key`, modulo `num_buckets`.",
        "strong_bucket_kernel",
        "strong_bucket_rule",
        checks=False,
    ),
    each_string(
        "StringToHashBucket",
        "string_tensor: string -> output: int64",
        [BUCKETS],
        "MurmurHash64A of each string, modulo `num_buckets`.",
        "plain_bucket_kernel",
    ),
    data_op(
        "AsString",
        "input: T -> output: string",
        [
            type_attr("T", NUMBER | BOOL | STRING),
            int_attr("precision", -1),
            bool_attr("scientific", False),
            bool_attr("shortest", False),
            int_attr("width", -1),
            string_attr("fill", ""),
        ],
        "Each element as C's `printf` spells it, with `fill` for a flag. Width and precision are at most 1,000.",
        "as_string_kernel",
        "as_string_rule",
        checks=False,
    ),
    each_string(
        "StringToNumber",
        "string_tensor: string -> output: out_type",
        [type_attr("out_type", INDEX | {"uint32", "uint64", "float32", "float64"}, "float32")],
        "The number that each string spells.",
        "string_to_number_kernel",
        checks=True,
    ),
    data_op(
        "DecodeRaw",
        "bytes: string -> output: out_type",
        [type_attr("out_type", NUMBER | BOOL), bool_attr("little_endian", True)],
        "The numbers that the bytes of equally long strings hold, along a new last axis.",
        "decode_raw_kernel",
    ),
    each_string(
        "EncodeBase64", EACH, [bool_attr("pad", False)], "Base64, with `-` and `_` as digits.", "encode_base64_kernel"
    ),
    each_string("DecodeBase64", EACH, [], "Undoes EncodeBase64.", "decode_base64_kernel", checks=True),
    data_op(
        "UnicodeDecode",
        "input: string -> row_splits: Tsplits, char_values: int32",
        [string_attr("input_encoding"), *FAULTS, bool_attr("replace_control_characters", False), TSPLITS],
        "A ragged row of code points for each string. The encoding must be UTF-8.",
        "unicode_decode_kernel",
    ),
    data_op(
        "UnicodeEncode",
        "input_values: int32, input_splits: Tsplits -> output: string",
        [string_attr("output_encoding"), *FAULTS, TSPLITS],
        "A string for each ragged row of code points. The encoding must be UTF-8.",
        "unicode_encode_kernel",
    ),
    data_op(
        "RegexReplace",
        "input: string, pattern: string, rewrite: string -> output: string",
        [bool_attr("replace_global", True)],
        "StaticRegexReplace, with scalar inputs for its strings.",
        "regex_replace_kernel",
    ),
    data_op(
        "StaticRegexFullMatch",
        "input: string -> output: bool",
        [string_attr("pattern")],
        "Whether the whole of each string matches `pattern`, which is as for StaticRegexReplace.",
        "regex_full_match_kernel",
    ),
    data_op(
        "RegexFullMatch",
        "input: string, pattern: string -> output: bool",
        [],
        "StaticRegexFullMatch, with a scalar input for its pattern.",
        "regex_full_match_kernel",
    ),
]
