import io
import sys

import numpy as np
import pytest
import torch
from transformers import AutoTokenizer, LlamaForCausalLM

import pytensor as pt
import smollm2
from pretrained import find_file

QUESTION = "What is the capital of France?"


@pytest.fixture(scope="module")
def model():
    return smollm2.SmolLM2()


@pytest.fixture(scope="module")
def reference():
    return LlamaForCausalLM.from_pretrained(smollm2.MODEL, dtype=torch.float32)


@pytest.fixture
def command(model, monkeypatch, capsys):
    """Runs the command on the model that is already loaded, without the adapters of earlier runs."""

    def run(*arguments):
        model.adapters.clear()
        monkeypatch.setattr(sys, "argv", ["smollm2.py", *map(str, arguments)])
        smollm2.main()
        return capsys.readouterr().out

    monkeypatch.setattr(smollm2, "SmolLM2", lambda name: model)
    yield run
    model.adapters.clear()


def test_logits_agree_with_transformers_with_and_without_a_cache(model, reference):
    tokens = model.encode("Tensors (naïvely, 多维数组) hold numbers, and eager ops run at once.")
    with torch.inference_mode():
        expected = reference(torch.tensor([tokens])).logits[0].numpy()
    cache = model.new_cache()
    tokens, positions = pt.asarray(tokens), pt.arange(len(tokens))
    pieces = [model.read(tokens[part], positions[part], cache) for part in np.s_[:5, 5:6, 6:]]
    for features in model.read(tokens, positions), pt.concat(pieces):
        np.testing.assert_allclose(model.logits(features).numpy(), expected, rtol=0, atol=1e-3)


def test_a_conversation_agrees_with_transformers(reference, command, monkeypatch):
    tokenizer, messages = AutoTokenizer.from_pretrained(smollm2.MODEL), []
    for question in QUESTION, "And of Italy?":
        messages.append({"role": "user", "content": question})
        prompt = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
        tokens = reference.generate(**prompt, max_new_tokens=10, do_sample=False)[0, prompt["input_ids"].shape[1] :]
        messages.append({"role": "assistant", "content": tokenizer.decode(tokens, skip_special_tokens=True)})
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{QUESTION}\n\nAnd of Italy?\n"))
    assert command("chat", "--tokens", 10) == "".join(f"{message['content']}\n" for message in messages[1::2])
    assert "Paris" in messages[1]["content"]


def test_tuning_lowers_the_loss_through_the_saved_adapter_alone(model, command, tmp_path):
    pairs, adapter = tmp_path / "pairs.jsonl", tmp_path / "adapter.safetensors"
    pairs.write_text(f'{{"question": "{QUESTION}", "answer": "Paris, of course."}}\n')
    before = float(model.loss(QUESTION, "Paris, of course."))
    command("tune", adapter, "--pairs", pairs, "--epochs", 3, "--lr", 5e-3)
    after = float(model.loss(QUESTION, "Paris, of course."))
    assert after < 0.7 * before
    command("chat", QUESTION, "--adapter", adapter, "--tokens", 1)
    assert float(model.loss(QUESTION, "Paris, of course.")) == pytest.approx(after, rel=1e-4)
    model.adapters.clear()
    assert float(model.loss(QUESTION, "Paris, of course.")) == pytest.approx(before, rel=1e-4)
    for name, original in pt.load(find_file(smollm2.MODEL)).items():
        weight = model.weights[name.removeprefix("model.").removesuffix(".weight")]
        assert (weight == original.astype(pt.float32)).all(), name


def test_bad_input_names_its_cause(command, tmp_path):
    file = tmp_path / "file"
    for text, complaint in [("\n", "no questions"), ("\n{", "line 2 .* not JSON"), ('{"question": "a"}', "needs")]:
        file.write_text(text)
        with pytest.raises(ValueError, match=complaint):
            command("tune", tmp_path / "adapter", "--pairs", file)
    pt.save(file, {"x": pt.zeros(1)})
    with pytest.raises(ValueError, match="is not an adapter"):
        command("chat", "a", "--adapter", file)
    with pytest.raises(ValueError, match="the context is 8192"):
        command("chat", " a" * 8192)
