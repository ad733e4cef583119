"""Language models, beside transformers on eager torch, ONNX Runtime and llama.cpp, each in its own process"""

from __future__ import annotations

import functools
import os
import random
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .processes import Ways, compare, folder_of, run
from .report import Row, best_time

_TOKENS, _DECODED = 50, 128  # llama-bench decodes as many by default
_FILES = "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"
_WORDS = "the a of in old small river town market people found built near every winter road morning bread".split()  # noqa: SIM905


def _sentences(seed: int, count: int) -> list[str]:
    """The first has 9 words, and the others from 5 to 30."""
    draw = random.Random(seed)
    return [" ".join(draw.choices(_WORDS, k=draw.randint(5, 30) if i else 9)) for i in range(count)]


def _whole(tokens: list[int]) -> None:
    if len(tokens) != _TOKENS:
        raise RuntimeError("the text ended early, so its time is not comparable: try another seed")


def _generate_pytensor(seed: int, folder: str) -> Ways:
    from distilgpt2 import GPT2

    model, (prompt,) = GPT2(folder), _sentences(seed, 1)
    yield lambda: _whole(list(model.generate(model.tokenizer.encode(prompt).ids, _TOKENS)))


def _generate_torch(seed: int, folder: str) -> Ways:
    from .torch_language import GPT2

    model, (prompt,) = GPT2(folder), _sentences(seed, 1)
    yield lambda: _whole(model.generate(prompt, _TOKENS))


def _sentence_pytensor(seed: int, folder: str, count: int = 1) -> Ways:
    from minilm import MiniLM

    model, sentences = MiniLM(folder), _sentences(seed, count)
    yield lambda: model.embed(sentences)


def _sentence_torch(seed: int, folder: str, count: int = 1) -> Ways:
    from .torch_language import MiniLM

    model, sentences = MiniLM(folder), _sentences(seed, count)
    yield lambda: model.embed(sentences)


def _batch_pytensor(seed: int, folder: str) -> Ways:
    return _sentence_pytensor(seed, folder, 32)


def _batch_torch(seed: int, folder: str) -> Ways:
    return _sentence_torch(seed, folder, 32)


def _encoded_batch(seed: int, folder: str) -> tuple[Any, Any]:
    """The tokens of 32 sentences, padded to the longest, and their mask."""
    import numpy as np
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(Path(folder, "tokenizer.json")))
    tokenizer.enable_padding()
    rows = tokenizer.encode_batch(_sentences(seed, 32))
    return np.array([row.ids for row in rows]), np.array([row.attention_mask for row in rows])


def _encoder_pytensor(seed: int, folder: str) -> Ways:
    import pytensor as pt
    from minilm import MiniLM

    tokens, mask = _encoded_batch(seed, folder)
    model = MiniLM(folder)
    encode = pt.function(lambda tokens, mask: model(pt.asarray(tokens), pt.asarray(mask) == 1))
    yield lambda: encode(tokens, mask).numpy()


def _encoder_onnxruntime(seed: int, folder: str) -> Ways:
    """Its model stops before the pooling, which ours includes."""
    from .exports.runtimes import import_onnxruntime

    tokens, mask = _encoded_batch(seed, folder)
    inputs, threads = {"input_ids": tokens, "attention_mask": mask}, int(os.environ["OMP_NUM_THREADS"])
    inputs["token_type_ids"] = 0 * tokens
    onnxruntime = import_onnxruntime()
    for count in {max(threads // 2, 1), threads}:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = count
        session = onnxruntime.InferenceSession(Path(folder, "onnx/model.onnx"), options, ["CPUExecutionProvider"])
        yield functools.partial(session.run, None, inputs)


def _decode_pytensor(seed: int, folder: str) -> Ways:
    """As llama-bench does, it starts from an empty cache. It also picks each token, which that does not."""
    import pytensor as pt
    from smollm2 import SmolLM2

    model = SmolLM2(folder)
    cache, first = model.new_cache(), model.encode(_sentences(seed, 1)[0])[0]

    def decode() -> None:
        token = first
        for position in range(_DECODED):
            token = int(model.predict(pt.asarray([token]), model.positions(position, 1), cache))

    yield decode


def _reading_time(size: int) -> float:
    """How long it takes just to read as many bytes as a model's matrices take, which each token must do."""
    import pytensor as pt

    return best_time(pt.ones(size // 4, dtype=pt.float32).sum)


def _beside_onnxruntime(seed: int, folder: str) -> Row:
    exported = folder_of("Xenova/all-MiniLM-L6-v2", "tokenizer.json")
    folder_of("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    runs = [(run(_encoder_pytensor, seed, folder)[1], run(_encoder_onnxruntime, seed, exported)[1]) for _ in range(2)]
    ours, theirs = map(min, zip(*runs, strict=True))
    return Row("MiniLM, a batch of 32, in `pt.function`", ours, "ONNX Runtime", theirs, 1.15)


def _decoding(seed: int) -> Iterator[Row]:
    folder, work = folder_of("HuggingFaceTB/SmolLM2-135M-Instruct", *_FILES), f"SmolLM2-135M, {_DECODED} tokens"
    ours = run(_decode_pytensor, seed, folder)[1]
    reading = _DECODED * _reading_time(Path(folder, "model.safetensors").stat().st_size)
    yield Row(f"{work}, beside the memory's limit", ours, "reading", reading)
    if shutil.which("llama-bench"):
        from .llama_cpp import decoding_time

        yield Row(f"{work}, bfloat16 beside 8 bits", ours, "llama.cpp", decoding_time(folder, _DECODED), 2)
    else:
        print("llama.cpp is left out: llama-bench is not on the path", file=sys.stderr)


def measure(seed: int) -> Iterator[Row]:
    folder, work = folder_of("distilbert/distilgpt2", *_FILES), f"{_TOKENS} tokens"
    steady, first = compare("DistilGPT2", work, _generate_pytensor, _generate_torch, seed, folder, target=2)
    yield from (steady, first)
    reading = _TOKENS * _reading_time(4 * (6 * 12 * 768 + 50257) * 768)
    yield Row(f"DistilGPT2, {work}, beside the memory's limit", steady.ours, "reading", reading)
    folder = folder_of("sentence-transformers/all-MiniLM-L6-v2", *_FILES)
    yield from compare("MiniLM", "one short sentence", _sentence_pytensor, _sentence_torch, seed, folder, target=2)
    yield from compare("MiniLM", "a batch of 32", _batch_pytensor, _batch_torch, seed, folder, target=1.05)
    yield _beside_onnxruntime(seed, folder)
    yield from _decoding(seed)
