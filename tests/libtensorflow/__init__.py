"""Comparisons with the libraries in TensorFlow's wheel."""

from pathlib import Path

from generator import registry

# The ops that libtensorflow's clients for Node, C++, C#, Rust and Ruby issue.
CLIENT_OPS = Path(__file__).with_name("client_ops.txt").read_text(encoding="utf-8").split()
# And others that models use, of those that TensorFlow runs eagerly on a CPU.
MODEL_OPS = Path(__file__).with_name("model_ops.txt").read_text(encoding="utf-8").split()
# Those with which models take text, examples, and sparse or ragged input.
DATA_OPS = [
    op.name for name in ("strings", "features", "sparse") for op in registry.load_families()[f"tensorflow.{name}"]
]
