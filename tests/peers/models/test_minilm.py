import numpy as np
import pytest

import minilm
from benchmarks import torch_language
from example_commands import ASCII_LOCALE, complaint_of, run_without_torch
from pretrained import find_file

SENTENCES = ["A man is eating.", "", "Ünïcode, 文字 and emoji 🙂", "Someone has lunch.", "It goes on and on. " * 30]


@pytest.fixture(scope="module")
def expected():
    return torch_language.MiniLM(minilm.MODEL).embed(SENTENCES).numpy().astype(np.float64)


def test_embeddings_agree_with_torch_padded_or_alone(expected):
    model = minilm.MiniLM()
    alone = np.concatenate([model.embed([sentence]).numpy() for sentence in SENTENCES])
    for vectors in (model.embed(SENTENCES).numpy(), alone):
        np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
        assert np.vecdot(vectors, expected).min() > 0.99999


def test_the_command_reads_a_folder_and_needs_no_torch(expected):
    lines = run_without_torch(minilm, *SENTENCES, "--model", find_file(minilm.MODEL).parent).stdout.splitlines()
    cosines = expected @ expected[0]
    assert [line[8:] for line in lines] == [SENTENCES[i] for i in np.argsort(-cosines)]
    np.testing.assert_allclose([float(line[:6]) for line in lines], np.sort(cosines)[::-1], atol=1e-3)


def test_bad_input_gets_one_line(tmp_path):
    folder = find_file(minilm.MODEL).parent
    assert "513 tokens; the context is 512" in complaint_of(minilm, "a " * 511, "--model", folder)
    assert "missing is no folder" in complaint_of(minilm, "a", "--model", tmp_path / "missing")


def test_an_ascii_locale():
    result = run_without_torch(minilm, "un café", "un café", "--model", find_file(minilm.MODEL).parent, **ASCII_LOCALE)
    assert "1.000  un caf?" in result.stdout, result.stderr
