"""Trains a small byte-level language model for ten seconds, then lets it write."""

from __future__ import annotations

import argparse
import math
import sys
import time
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from tqdm import tqdm

import pytensor as pt

CONTEXT, EMBEDDING, HIDDEN, BATCH = 8, 24, 384, 128
SHORTEST_TEXT, LONGEST_TEXT, MOST_HELD_OUT = 2_000, 50_000_000, 10_000


class Model(pt.nn.Module):
    """Predicts a byte from the few before it."""

    def __init__(self, alphabet_size: int) -> None:
        self.embed = pt.nn.Embedding(alphabet_size, EMBEDDING)
        self.hidden = pt.nn.Linear(CONTEXT * EMBEDDING, HIDDEN)
        self.output = pt.nn.Linear(HIDDEN, alphabet_size)

    def forward(self, contexts: pt.Tensor, dropout: float = 0) -> pt.Tensor:
        features = self.embed(contexts).reshape(-1, CONTEXT * EMBEDDING)
        features = pt.nn.dropout(features, dropout) if dropout else features
        logits: pt.Tensor = self.output(pt.nn.gelu(self.hidden(features)))
        return logits

    def loss(self, text: pt.Tensor, starts: pt.Tensor, dropout: float = 0) -> pt.Tensor:
        """The mean surprise, in nats, at the byte that follows each context."""
        windows = pt.astype(text[starts[:, None] + pt.arange(CONTEXT + 1)], pt.int64)
        return pt.nn.cross_entropy(self(windows[:, :CONTEXT], dropout), windows[:, CONTEXT])


@pt.no_grad()
def evaluate(model: Model, text: pt.Tensor) -> float:
    return float(model.loss(text, pt.arange(len(text) - CONTEXT)))


def train(model: Model, text: pt.Tensor, checking: pt.Tensor, seconds: float) -> float:
    """Leaves the model as it was when it did best on ``checking``, and returns the steps per second."""
    scarcity = min(1, 10_000 / len(text))  # a short text would soon be learnt by heart
    optimizer = pt.optim.AdamW(model.parameters(), weight_decay=0.1 + 2 * scarcity)
    best_loss, best_state = math.inf, model.state_dict()
    steps, next_check, start = 0, 10, time.perf_counter()

    @pt.function  # after two steps, each is one call into the library
    def step() -> None:
        with pt.GradientTape() as tape:
            loss = model.loss(text, pt.random.integers(0, len(text) - CONTEXT, BATCH), dropout=0.6 * scarcity)
        optimizer.step(tape.gradient(loss, optimizer.parameters))

    with tqdm(total=100, bar_format="training {bar:30} {percentage:3.0f}%{postfix}") as progress:
        while (done := (time.perf_counter() - start) / seconds) < 1:
            optimizer.lr = 5e-3 * (1 - done)
            step()
            steps += 1
            if steps == next_check:
                next_check += min(steps // 2, 400)
                if (checked := evaluate(model, checking)) < best_loss:
                    best_loss, best_state = checked, model.state_dict()
                progress.set_postfix_str(f"loss {best_loss:.3f}", refresh=False)
                progress.update(100 * done - progress.n)
        progress.update(100 - progress.n)
    if best_loss < evaluate(model, checking):
        model.load_state_dict(best_state)
    return steps / seconds


def bigram_loss(text: pt.Tensor, held_out: pt.Tensor, alphabet_size: int) -> float:
    """The loss of predicting each byte from smoothed counts of what followed the one before it."""
    seen, asked = (pt.astype(part[:-1], pt.int32) * alphabet_size + part[1:] for part in (text, held_out))
    counts = pt.bincount(seen, minlength=alphabet_size**2).reshape(alphabet_size, alphabet_size) + 0.1
    chances = counts / counts.sum(axis=1, keepdims=True)
    return -float(pt.log(chances).reshape(-1)[asked[CONTEXT - 1 :]].mean())


@pt.no_grad()
def write(model: Model, prompt: list[int], length: int) -> list[int]:
    written = list(prompt)
    for _ in range(length):
        logits = model(pt.asarray([written[-CONTEXT:]]))
        written.append(int(pt.random.categorical(logits[0] / 0.7)))
    return written


def demonstrate(data: bytes, seconds: float) -> None:
    alphabet = bytes(sorted(set(data)))
    text = pt.asarray(np.frombuffer(data.translate(bytes.maketrans(alphabet, bytes(range(len(alphabet))))), np.uint8))
    spare = min(len(text) // 10, MOST_HELD_OUT)
    training, checking, held_out = text[: -2 * spare], text[-2 * spare : -spare], text[-spare:]

    pt.random.seed(0)
    model = Model(len(alphabet))
    speed = train(model, training, checking, seconds)
    baseline = bigram_loss(training, held_out, len(alphabet))
    sample = bytes(alphabet[index] for index in write(model, text[:CONTEXT].tolist(), 300)).decode(errors="replace")
    print("\n" + "".join(c if c.isprintable() or c == "\n" else " " for c in sample) + "\n")
    print(f"held-out loss: {evaluate(model, held_out):.3f} nats a byte (bigram baseline: {baseline:.3f})")
    print(f"speed: {speed:,.0f} steps a second, of {BATCH} examples each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="by default, the English text of Python's own help")
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # the terminal may lack the text's characters
    if not options.seconds > 0:
        sys.exit(f"--seconds must be positive, not {options.seconds}")
    try:
        if options.file:
            with options.file.open("rb") as file:
                data = file.read(LONGEST_TEXT)
        else:
            data = "\n".join(topics.values()).encode()
    except OSError as error:
        sys.exit(f"cannot read {options.file}: {error.strerror}")
    if len(data) < SHORTEST_TEXT:
        sys.exit(f"{options.file} has {len(data)} bytes, and training needs at least {SHORTEST_TEXT:,}")

    before = pt.memory().live_handles
    demonstrate(data, options.seconds)
    print(f"live handles: {before} before, {pt.memory().live_handles} after")


if __name__ == "__main__":
    main()
