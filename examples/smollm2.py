"""Chats with SmolLM2, and fine-tunes it with low-rank adapters (LoRA).

python examples/smollm2.py chat "What is the capital of France?"
python examples/smollm2.py tune adapter.safetensors
python examples/smollm2.py chat "What is pytensor?" --adapter adapter.safetensors

Tuning sees each pair as a conversation of its own, so an adapter does best on a first question.
"""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

import pytensor as pt
from pretrained import argument_text, find_file, run
from pytensor import nn

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SYSTEM = "<|im_start|>system\nYou are a helpful AI assistant named SmolLM, trained by Hugging Face<|im_end|>"
TURN = "\n<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
RANK = 8
PAIRS = [
    ("What is pytensor?", "A small, fast eager tensor library."),
    ("What is pytensor written in?", "Its core is C11, under a typed Python layer."),
    ("How do I save tensors in pytensor?", "Call pt.save with a path and a dict."),
]


class Adapter(nn.Module):
    """A low-rank addition to a matrix, which starts as zero."""

    def __init__(self, outputs: int, inputs: int) -> None:
        self.down = nn.Linear(inputs, RANK, bias=False)
        self.up = pt.Variable(pt.zeros((outputs, RANK)))

    def forward(self, x: pt.Tensor) -> pt.Tensor:
        return nn.linear(self.down(x), self.up)


def rotate(x: pt.Tensor, cos: pt.Tensor, sin: pt.Tensor) -> pt.Tensor:
    """Rotary positions: each feature of a head's first half turns in a plane with its twin in the second."""
    half = x.shape[-1] // 2
    return x * cos + pt.concat([-x[..., half:], x[..., :half]], axis=-1) * sin


class SmolLM2(nn.Module):
    """The pretrained weights are plain tensors, so the parameters and the state dict hold only the adapters.

    The matrices stay in the file's bfloat16, and all that is computed from them is float32.
    """

    def __init__(self, model: str = MODEL) -> None:
        config = json.loads(find_file(model, "config.json").read_bytes())
        is_plain_llama = config.get("model_type") == "llama" and not config.get("rope_scaling")
        if not (is_plain_llama and config.get("tie_word_embeddings") and "rope_theta" in config):
            raise ValueError(f"{model} is not a SmolLM2 model")
        self.tokenizer = Tokenizer.from_file(str(find_file(model, "tokenizer.json")))
        self.blocks, self.key_heads = config["num_hidden_layers"], config["num_key_value_heads"]
        self.depth, self.eps = config["hidden_size"] // config["num_attention_heads"], config["rms_norm_eps"]
        self.context, self.end = config["max_position_embeddings"], config["eos_token_id"]
        self.frequencies = pt.asarray([config["rope_theta"] ** (-i / self.depth) for i in range(0, self.depth, 2)] * 2)
        self.weights: dict[str, pt.Tensor] = {
            name.removeprefix("model.").removesuffix(".weight"): x if x.ndim == 2 else x.astype(pt.float32)
            for name, x in pt.load(find_file(model)).items()
        }
        self.adapters: dict[str, Adapter] = {}

    def add_adapters(self) -> None:
        self.adapters = {
            name: Adapter(*weight.shape) for name, weight in self.weights.items() if name.endswith(("q_proj", "v_proj"))
        }

    def project(self, x: pt.Tensor, name: str) -> pt.Tensor:
        y = nn.linear(x, self.weights[name])
        return y + self.adapters[name](x) if name in self.adapters else y

    def heads(self, x: pt.Tensor, name: str) -> pt.Tensor:
        return pt.permute_dims(self.project(x, name).reshape((len(x), -1, self.depth)), (1, 0, 2))

    def new_cache(self) -> pt.Tensor:
        """Room for each block's keys and values, as (blocks, 2, heads, tokens, depth)."""
        return pt.empty((self.blocks, 2, self.key_heads, self.context, self.depth))

    def positions(self, start: int, count: int) -> pt.Tensor:
        if (end := start + count) > self.context:
            raise ValueError(f"the conversation takes {end} tokens; the context is {self.context}")
        return pt.arange(start, end)

    def read(self, tokens: pt.Tensor, positions: pt.Tensor, cache: pt.Tensor | None = None) -> pt.Tensor:
        """The features of tokens that follow those in the cache, if any, to which they are added."""
        angles = positions.astype(pt.float32)[:, None] * self.frequencies
        cos, sin = pt.cos(angles), pt.sin(angles)
        visible = (positions if cache is None else pt.arange(self.context)) <= positions[:, None]
        x = nn.embedding(tokens, self.weights["embed_tokens"]).astype(pt.float32)
        for i in range(self.blocks):
            block = f"layers.{i}"
            y = nn.rms_norm(x, self.weights[f"{block}.input_layernorm"], self.eps)
            q, k, v = (self.heads(y, f"{block}.self_attn.{part}_proj") for part in "qkv")
            q, k = rotate(q, cos, sin), rotate(k, cos, sin)
            if cache is not None:
                keys, values = cache[i, 0], cache[i, 1]
                keys[:, positions], values[:, positions] = k, v
                k, v = keys, values
            y = nn.attention(q, k, v, visible, enable_gqa=True)
            x = x + self.project(pt.permute_dims(y, (1, 0, 2)).reshape(x.shape), f"{block}.self_attn.o_proj")
            y = nn.rms_norm(x, self.weights[f"{block}.post_attention_layernorm"], self.eps)
            y = nn.silu(self.project(y, f"{block}.mlp.gate_proj")) * self.project(y, f"{block}.mlp.up_proj")
            x = x + self.project(y, f"{block}.mlp.down_proj")
        return x

    def logits(self, features: pt.Tensor) -> pt.Tensor:
        """A score for each token that could come next."""
        return self.project(nn.rms_norm(features, self.weights["norm"], self.eps), "embed_tokens")

    @pt.function
    def predict(self, tokens: pt.Tensor, positions: pt.Tensor, cache: pt.Tensor) -> pt.Tensor:
        """The likeliest next token. Positions are in a tensor, so one recording serves each step of an answer."""
        with pt.no_grad():
            return self.logits(self.read(tokens, positions, cache)[-1]).argmax()

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text).ids)

    def loss(self, question: str, answer: str) -> pt.Tensor:
        """The mean surprise, in nats, at the tokens of the answer and at its end."""
        prompt, wanted = self.encode(SYSTEM + TURN.format(question)), self.encode(answer)
        tokens = pt.asarray(prompt + wanted)
        features = self.read(tokens, self.positions(0, len(tokens)))[len(prompt) - 1 :]
        return nn.cross_entropy(self.logits(features), pt.asarray([*wanted, self.end]))


class Chat:
    """A conversation, of which the model reads each token once."""

    def __init__(self, model: SmolLM2) -> None:
        self.model, self.cache = model, model.new_cache()
        self.tokens, self.cached = model.encode(SYSTEM), 0

    def ask(self, question: str, count: int) -> str:
        """An answer of up to ``count`` tokens, each the likeliest."""
        model = self.model
        self.tokens += model.encode(TURN.format(question))
        start = len(self.tokens)
        for _ in range(count):
            unread = pt.asarray(self.tokens[self.cached :])
            token = int(model.predict(unread, model.positions(self.cached, len(unread)), self.cache))
            self.cached = len(self.tokens)
            if token == model.end:
                break
            self.tokens.append(token)
        self.tokens.append(model.end)
        return str(model.tokenizer.decode(self.tokens[start:-1]))


def tune(model: SmolLM2, pairs: list[tuple[str, str]], epochs: int, lr: float) -> Iterator[float]:
    """Trains the adapters, with a step for each pair, and yields the mean loss of each pass over them."""
    optimizer = pt.optim.AdamW(model.parameters(), lr=lr)
    for _ in range(epochs):
        total = 0.0
        for index in pt.random.permutation(len(pairs)).tolist():
            with pt.GradientTape() as tape:
                loss = model.loss(*pairs[index])
            optimizer.step(tape.gradient(loss, optimizer.parameters))
            total += float(loss)
        yield total / len(pairs)


def read_pairs(file: Path) -> list[tuple[str, str]]:
    pairs = []
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        try:
            record = json.loads(line) if line.strip() else None
        except ValueError as error:
            raise ValueError(f"line {number} of {file} is not JSON: {error}") from None
        match record:
            case {"question": str(question), "answer": str(answer)}:
                pairs.append((question, answer))
            case _ if line.strip():
                raise ValueError(f'line {number} of {file} needs the strings "question" and "answer"')
    if not pairs:
        raise ValueError(f"{file} has no questions")
    return pairs


def chat_command(options: argparse.Namespace) -> None:
    if options.tokens < 1:
        raise ValueError("--tokens must be positive")
    model = SmolLM2(options.model)
    if options.adapter:
        model.add_adapters()
        state = pt.load(options.adapter)
        if not isinstance(state, dict) or state.keys() != model.state_dict().keys():
            raise ValueError(f"{options.adapter} is not an adapter for {options.model}")
        model.load_state_dict(state)
    if options.question is None and sys.stdin.isatty():
        print("Type a question on each line, and Ctrl-D to finish.")
    chat = Chat(model)
    for question in filter(str.strip, sys.stdin) if options.question is None else [options.question]:
        print(chat.ask(argument_text(question).strip(), options.tokens), flush=True)


def tune_command(options: argparse.Namespace) -> None:
    if options.epochs < 1 or not 0 < options.lr < math.inf:
        raise ValueError("--epochs and --lr must be positive and finite")
    pairs = read_pairs(options.pairs) if options.pairs else PAIRS
    model = SmolLM2(options.model)
    pt.random.seed(0)
    model.add_adapters()
    for epoch, loss in enumerate(tune(model, pairs, options.epochs, options.lr), 1):
        pt.save(options.adapter, model.state_dict())  # so that an interrupted run is not lost
        print(f"epoch {epoch}: loss {loss:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Chats with SmolLM2, or fine-tunes it.")
    commands = parser.add_subparsers(required=True)
    chatting = commands.add_parser("chat", help="answer a question, or hold a conversation")
    chatting.add_argument("question", nargs="?", help="by default, each line of the input is one")
    chatting.add_argument("--adapter", type=Path, help="a file that tune wrote")
    chatting.add_argument("--tokens", type=int, default=200, help="how many an answer has, at most")
    tuning = commands.add_parser("tune", help="train an adapter on questions and their answers")
    tuning.add_argument("adapter", type=Path, help="the file to write")
    tuning.add_argument("--pairs", type=Path, help='JSON lines of {"question": ..., "answer": ...}; three are built in')
    tuning.add_argument("--epochs", type=int, default=15)
    tuning.add_argument("--lr", type=float, default=1e-3, help="the learning rate")
    for command, action in (chatting, chat_command), (tuning, tune_command):
        command.add_argument("--model", default=MODEL, help="a name on Hugging Face, or a folder with its files")
        command.set_defaults(action=action)
    options = parser.parse_args()
    options.action(options)


if __name__ == "__main__":
    run(main)
