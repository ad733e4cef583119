import numpy as np
import pytest
import torch

import distilgpt2
import pytensor as pt
from benchmarks import torch_language
from example_commands import complaint_of, run_without_torch
from pretrained import find_file

PROMPT = "The history of computing began with"


@pytest.fixture(scope="module")
def reference():
    return torch_language.GPT2(distilgpt2.MODEL)


def test_logits_agree_with_torch_however_the_text_is_fed(reference):
    model = distilgpt2.GPT2()
    tokens = model.tokenizer.encode("Tensors (naïvely, 多维数组) hold numbers, and eager ops run at once. " * 3).ids
    with torch.inference_mode():
        expected = reference.network(torch.tensor([tokens])).logits[0].numpy()
    for starts in ([0], [0, 1, 2, 5, 17, 18]):
        cache, spans = model.new_cache(len(tokens)), zip(starts, [*starts[1:], None], strict=True)
        logits = pt.concat([model.logits(model.read(tokens[start:end], cache, start)) for start, end in spans])
        np.testing.assert_allclose(logits.numpy(), expected, rtol=0, atol=1e-3)


def test_the_command_gives_the_same_50_tokens_from_a_folder_without_torch(reference):
    expected, model = reference.generate(PROMPT, 50), distilgpt2.GPT2()
    assert len(expected) == 50
    assert list(model.generate(model.tokenizer.encode(PROMPT).ids, 50)) == expected
    result = run_without_torch(distilgpt2, PROMPT, "--model", find_file(distilgpt2.MODEL).parent)
    assert result.stdout == PROMPT + reference.tokenizer.decode(expected) + "\n"


def test_a_temperature_samples_the_softmax():
    model, chances = distilgpt2.GPT2(), np.array([0.1, 0.3, 0.6])
    model.read = lambda *arguments: [None]
    model.logits = lambda features: pt.asarray(2 * np.log(chances), dtype=pt.float32)
    pt.random.seed(0)
    np.testing.assert_allclose(np.bincount(list(model.generate([], 1000, 2.0))) / 1000, chances, atol=0.05)


def test_bad_input_gets_one_line(tmp_path):
    folder = find_file(distilgpt2.MODEL).parent
    assert "1025 tokens; the context is 1024" in complaint_of(distilgpt2, " a" * 975, "--model", folder)
    assert f"{tmp_path} has no config.json" in complaint_of(distilgpt2, "a", "--model", tmp_path)
    assert "missing is no folder" in complaint_of(distilgpt2, "a", "--model", tmp_path / "missing")
    assert "no/model is no folder" in complaint_of(distilgpt2, "a", "--model", "no/model", HF_HUB_OFFLINE="1")
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    assert "is not a GPT-2 model" in complaint_of(distilgpt2, "a", "--model", tmp_path)
