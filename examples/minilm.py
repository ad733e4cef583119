"""Embeds sentences with MiniLM, and ranks them by how close they are in meaning to the first.

python examples/minilm.py "A man is eating." "The sky is blue." "Someone has lunch."
"""

from __future__ import annotations

import argparse
import json

from tokenizers import Tokenizer

import pytensor as pt
from pretrained import argument_text, find_file, run
from pytensor import nn

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class MiniLM:
    def __init__(self, model: str = MODEL) -> None:
        config = json.loads(find_file(model, "config.json").read_bytes())
        if config.get("model_type") != "bert":
            raise ValueError(f"{model} is not a BERT model")
        self.tokenizer = Tokenizer.from_file(str(find_file(model, "tokenizer.json")))
        self.tokenizer.no_truncation()
        self.tokenizer.enable_padding(pad_id=config["pad_token_id"])
        self.heads, self.eps = config["num_attention_heads"], config["layer_norm_eps"]
        state = {name.removeprefix("encoder.layer."): x for name, x in pt.load(find_file(model)).items()}

        def layer(name: str) -> tuple[pt.Tensor, pt.Tensor]:
            return state[f"{name}.weight"], state[f"{name}.bias"]

        for i in range(config["num_hidden_layers"]):  # one product gives the queries, keys and values
            for kind in ("weight", "bias"):
                three = [state.pop(f"{i}.attention.self.{part}.{kind}") for part in ("query", "key", "value")]
                state[f"{i}.attention.self.{kind}"] = pt.concat(three)
        parts = ["attention.self", "attention.output.dense", "attention.output.LayerNorm"]
        parts += ["intermediate.dense", "output.dense", "output.LayerNorm"]
        self.blocks = [[layer(f"{i}.{part}") for part in parts] for i in range(config["num_hidden_layers"])]
        self.words, self.first_norm = state["embeddings.word_embeddings.weight"], layer("embeddings.LayerNorm")
        segment = state["embeddings.token_type_embeddings.weight"][0]
        self.positions = state["embeddings.position_embeddings.weight"] + segment

    def __call__(self, tokens: pt.Tensor, mask: pt.Tensor) -> pt.Tensor:
        """A unit vector for each row of ``tokens``. ``mask`` is false where the row is padded."""
        batch, length = tokens.shape
        if length > len(self.positions):
            raise ValueError(f"a sentence has {length} tokens; the context is {len(self.positions)}")
        x = nn.layer_norm(nn.embedding(tokens, self.words) + self.positions[:length], *self.first_norm, self.eps)
        visible = mask[:, None, None]
        for project, merge, norm_1, expand, shrink, norm_2 in self.blocks:
            qkv = nn.linear(x, *project).reshape((batch, length, 3, self.heads, -1))
            qkv = pt.permute_dims(qkv, (2, 0, 3, 1, 4))
            y = nn.attention(qkv[0], qkv[1], qkv[2], visible)
            x += nn.linear(pt.permute_dims(y, (0, 2, 1, 3)).reshape((batch, length, -1)), *merge)
            x = nn.layer_norm(x, *norm_1, self.eps)
            x += nn.linear(nn.gelu(nn.linear(x, *expand)), *shrink)
            x = nn.layer_norm(x, *norm_2, self.eps)
        total = (mask[:, None].astype(x.dtype) @ x)[:, 0]  # which points the same way as the mean
        return total / pt.linalg.vector_norm(total, axis=1, keepdims=True)

    def embed(self, sentences: list[str]) -> pt.Tensor:
        """A unit vector for each of one or more sentences."""
        rows = self.tokenizer.encode_batch_fast(sentences)
        return self(pt.asarray([row.ids for row in rows]), pt.asarray([row.attention_mask for row in rows]) == 1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints each sentence's cosine similarity to the first.")
    parser.add_argument("sentences", type=argument_text, nargs="+")
    parser.add_argument("--model", default=MODEL, help="a name on Hugging Face, or a folder with that model's files")
    options = parser.parse_args()
    vectors = MiniLM(options.model).embed(options.sentences)
    for cosine, sentence in sorted(zip((vectors @ vectors[0]).tolist(), options.sentences, strict=True), reverse=True):
        print(f"{cosine:6.3f}  {sentence}")


if __name__ == "__main__":
    run(main)
