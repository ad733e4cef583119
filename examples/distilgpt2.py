"""Continues a text with DistilGPT2, or another GPT-2, keeping the keys and values of earlier tokens in a cache.

python examples/distilgpt2.py "The history of computing began"
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator

from tokenizers import Tokenizer

import pytensor as pt
from pretrained import argument_text, find_file, run
from pytensor import nn

MODEL = "distilbert/distilgpt2"


class GPT2:
    def __init__(self, model: str = MODEL) -> None:
        config = json.loads(find_file(model, "config.json").read_bytes())
        if config.get("model_type") != "gpt2":
            raise ValueError(f"{model} is not a GPT-2 model")
        self.tokenizer = Tokenizer.from_file(str(find_file(model, "tokenizer.json")))
        self.heads, self.context, self.end = config["n_head"], config["n_positions"], config["eos_token_id"]
        state = {name.removeprefix("transformer."): x for name, x in pt.load(find_file(model)).items()}

        def layer(name: str) -> tuple[pt.Tensor, pt.Tensor]:
            weight = state[f"{name}.weight"]  # the file has matrices as (inputs, outputs)
            return weight.T if weight.ndim == 2 else weight, state[f"{name}.bias"]

        parts = "ln_1", "attn.c_attn", "attn.c_proj", "ln_2", "mlp.c_fc", "mlp.c_proj"
        self.blocks = [[layer(f"h.{i}.{part}") for part in parts] for i in range(config["n_layer"])]
        self.words, self.positions, self.last_norm = state["wte.weight"], state["wpe.weight"], layer("ln_f")

    def new_cache(self, length: int) -> pt.Tensor:
        """Room for each block's keys and values, as (blocks, 2, heads, tokens, depth)."""
        if length > self.context:
            raise ValueError(f"the prompt and its continuation take {length} tokens; the context is {self.context}")
        return pt.empty((len(self.blocks), 2, self.heads, length, self.words.shape[1] // self.heads))

    def read(self, tokens: list[int], cache: pt.Tensor, start: int = 0) -> pt.Tensor:
        """The features of tokens that follow the ``start`` ones in the cache, to which they are added."""
        count, end = len(tokens), start + len(tokens)
        x: pt.Tensor = nn.embedding(tokens, self.words) + self.positions[start:end]
        for i, (norm_1, project, merge, norm_2, expand, shrink) in enumerate(self.blocks):
            qkv = nn.linear(nn.layer_norm(x, *norm_1), *project)
            qkv = pt.permute_dims(qkv.reshape((count, 3, self.heads, -1)), (1, 2, 0, 3))
            cache[i, :, :, start:end] = qkv[1:]
            y = nn.attention(qkv[0], cache[i, 0, :, :end], cache[i, 1, :, :end], causal=True)
            x += nn.linear(pt.permute_dims(y, (1, 0, 2)).reshape((count, -1)), *merge)
            x += nn.linear(nn.gelu(nn.linear(nn.layer_norm(x, *norm_2), *expand), "tanh"), *shrink)
        return x

    def logits(self, features: pt.Tensor) -> pt.Tensor:
        """A score for each token that could come next."""
        return nn.linear(nn.layer_norm(features, *self.last_norm), self.words)

    def generate(self, prompt: list[int], count: int, temperature: float = 0.0) -> Iterator[int]:
        """Up to ``count`` more tokens, each the likeliest unless there is a temperature."""
        tokens, start = prompt or [self.end], 0
        cache = self.new_cache(len(tokens) + count)
        for _ in range(count):
            scores = self.logits(self.read(tokens, cache, start)[-1])
            if temperature:  # Gumbel noise makes the largest score a sample of the softmax
                scores -= temperature * pt.log(-pt.log(pt.random.uniform(0, 1, scores.shape)))
            start, tokens = start + len(tokens), [int(scores.argmax())]
            if tokens == [self.end]:
                return
            yield tokens[0]


def main() -> None:
    parser = argparse.ArgumentParser(description="Continues a text.")
    parser.add_argument("prompt", type=argument_text)
    parser.add_argument("--tokens", type=int, default=50, help="how many to add, at most")
    parser.add_argument("--temperature", type=float, default=0.0, help="0, the default, takes the likeliest token")
    parser.add_argument("--model", default=MODEL, help="a name on Hugging Face, or a folder with that model's files")
    options = parser.parse_args()
    if options.tokens < 0 or not options.temperature >= 0:
        raise ValueError("--tokens and --temperature cannot be negative")
    model = GPT2(options.model)
    prompt = model.tokenizer.encode(options.prompt).ids
    print(model.tokenizer.decode([*prompt, *model.generate(prompt, options.tokens, options.temperature)]))


if __name__ == "__main__":
    run(main)
