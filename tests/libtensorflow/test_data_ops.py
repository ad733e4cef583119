"""What rows of op_cases cannot show of the string, example and summary ops, beside TensorFlow in Python."""

import random

import numpy as np
import pytest

import pytensor as pt

tf = pytest.importorskip("tensorflow")


def outcome(library, op, arguments):
    try:
        outputs = tf.nest.flatten(getattr(library.raw_ops, op)(**arguments))
    except (pt.errors.InvalidArgumentError, tf.errors.InvalidArgumentError):
        return "refused"
    return repr([np.asarray(x.numpy(), object if x.dtype.name == "string" else None).tolist() for x in outputs])


def differing(op, calls):
    outcomes = ((arguments, outcome(pt, op, arguments), outcome(tf, op, arguments)) for arguments in calls)
    return [each for each in outcomes if each[1] != each[2]]


def texts(alphabet, count=200, longest=8):
    rng = random.Random(0)
    return ["".join(rng.choices(alphabet, k=rng.randrange(longest))).encode() for _ in range(count)]


def test_hashes_agree_at_every_length():
    rng = random.Random(0)
    strings, every = np.array([rng.randbytes(size) for size in range(300)], object), {"num_buckets": 2**63 - 1}
    assert differing("StringToHashBucketFast", [{"input": strings, **every}]) == []
    assert differing("StringToHashBucketStrong", [{"input": strings, "key": [-5, 2**62], **every}]) == []
    assert differing("StringToHashBucket", [{"string_tensor": strings, **every}]) == []


def test_splits_agree():
    lines, separators = texts("ab, \t"), [b"", b",", b", ", b"aa"]
    calls = [{"input": lines, "sep": sep, "maxsplit": most} for sep in separators for most in (-2, -1, 0, 1, 2)]
    assert differing("StringSplitV2", calls) == []
    calls = [{"input": lines, "delimiter": sep, "skip_empty": skip} for sep in separators for skip in (False, True)]
    assert differing("StringSplit", calls) == []


@pytest.mark.parametrize("dtype", ["int32", "int64", "uint64", "float32", "float64"])
def test_numbers_are_read_alike(dtype):
    edges = [b"%d" % (sign * 2**bits + step) for sign in (1, -1) for bits in (31, 63, 64) for step in (-1, 0)]
    spellings = [*texts("019.e-+ ", longest=5), *edges, b"inf", b"-Infinity", b"NaN", b"1e999", b"0x10", b"1\0"]
    assert differing("StringToNumber", [{"string_tensor": text, "out_type": dtype} for text in spellings]) == []


def test_base64_is_refused_alike():
    assert differing("DecodeBase64", [{"input": text} for text in texts("AQz-_=+", longest=9)]) == []


def test_whole_matches_agree():
    patterns = ["a*b?", "(a|ab)(c|bc)?", "a+?", "", r"[^a]{2}\b.*", "^a$|c+"]
    assert (
        differing("RegexFullMatch", [{"input": texts("abc ", longest=5), "pattern": each} for each in patterns]) == []
    )


def test_faulty_utf8_is_decoded_alike():
    rng, alphabet = random.Random(0), b"a\n\x80\x90\xa0\xbf\xc0\xc3\xe0\xe2\xed\xf0\xf4\xff"
    strings = np.array([bytes(rng.choices(alphabet, k=rng.randrange(6))) for _ in range(2000)], object)
    given = {"input": strings, "input_encoding": "UTF-8"}
    calls = [{**given, "errors": errors} for errors in ("strict", "replace", "ignore")]
    assert differing("UnicodeDecode", [*calls, {**given, "replace_control_characters": True}]) == []


def test_crosses_are_hashed_alike():
    sparse = {"indices": [np.int64([[0, 0], [0, 1]])], "values": [np.int64([5, -6])], "shapes": [np.int64([2, 2])]}
    given = {**sparse, "dense_inputs": [np.array([[b"a", b"b"], [b"c", b""]], object)], "hash_key": 0xDECAFCAFFE}
    given |= {"hashed_output": True, "out_type": "int64", "internal_type": "int64"}
    assert differing("SparseCross", [{**given, "num_buckets": count} for count in (0, 1000)]) == []


def events_written_by(library, folder):
    ops, step = library.raw_ops, np.int64(7)
    writer = ops.SummaryWriter(shared_name=str(folder))
    ops.CreateSummaryFileWriter(writer=writer, logdir=str(folder), max_queue=10, flush_millis=10, filename_suffix=".v2")
    ops.WriteScalarSummary(writer=writer, step=step, tag="loss", value=np.float64(0.1))
    ops.WriteHistogramSummary(writer=writer, step=step, tag="weights", values=np.float32([-3, 0, 1e-20, 2, 2, 1e30]))
    metadata = tf.compat.v1.SummaryMetadata(plugin_data={"plugin_name": "histograms"}).SerializeToString()
    for tensor in (np.float32([[0, 1, 5], [1, 2, 3]]), np.array([b"text"], object)):
        ops.WriteSummary(writer=writer, step=step, tensor=tensor, tag="tensor", summary_metadata=metadata)
    ops.FlushSummaryWriter(writer=writer)
    ops.CloseSummaryWriter(writer=writer)
    (path,) = folder.glob("events.out.tfevents.*.v2")
    events = list(tf.compat.v1.train.summary_iterator(str(path)))
    assert all(abs(event.wall_time - path.stat().st_mtime) < 600 for event in events)
    return [(event.file_version, event.step, event.summary) for event in events]


def test_tensorflow_reads_our_events_as_it_does_its_own(tmp_path):
    assert events_written_by(pt, tmp_path / "ours") == events_written_by(tf, tmp_path / "theirs")


@pytest.mark.filterwarnings("ignore")  # TensorFlow's, about its own older interfaces
def test_keras_preprocessing_layers_run_from_a_saved_model(tmp_path):
    layers, vocabulary = pytest.importorskip("keras").layers, ["the", "cat", "a", "ñ", "the cat"]
    lines = np.array([[b"The cat, sat!"], [b""], ["añ a cat".encode()]], object)
    crossing = layers.HashedCrossing(7)
    pipelines = {
        "words": layers.TextVectorization(vocabulary=vocabulary, output_sequence_length=4),
        "ngrams": layers.TextVectorization(vocabulary=vocabulary, ngrams=2, output_mode="count"),
        "characters": layers.TextVectorization(vocabulary=vocabulary, split="character"),
        "lookup": layers.StringLookup(vocabulary=vocabulary, num_oov_indices=3, output_mode="one_hot"),
        "hashing": layers.Hashing(7, salt=3),
        "crossing": lambda x: crossing((x, x)),
    }
    spec = tf.TensorSpec([None, 1], tf.string, name="x")
    signatures = {
        name: tf.function(lambda x, run=run: {"y": run(x)}, autograph=False).get_concrete_function(spec)
        for name, run in pipelines.items()
    }
    module = tf.Module()
    lookups = [getattr(layer, "_lookup_layer", layer) for layer in pipelines.values()]
    module.tables = [layer.lookup_table for layer in lookups if hasattr(layer, "lookup_table")]
    tf.saved_model.save(module, str(tmp_path), signatures)
    model = pt.saved_model.load(tmp_path)
    for name, function in signatures.items():
        expected = function(tf.constant(lines))["y"].numpy()
        np.testing.assert_array_equal(model.signatures[name](x=lines)["y"].numpy(), expected, name, strict=True)
