"""llama.cpp as a peer. Its `llama-bench` must be on the path, as after `conda install -c conda-forge llama.cpp`."""

from __future__ import annotations

import json
import subprocess
import tempfile
from pathlib import Path

import gguf

import pytensor as pt


def write_8_bit_model(folder: str, file: Path) -> None:
    """A Llama model in Q8_0, as llama.cpp's converter lays it out, but without the tokenizer."""
    config = json.loads(Path(folder, "config.json").read_bytes())
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_tokenizer_model("none")
    writer.add_vocab_size(config["vocab_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    depth = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in pt.load(Path(folder, "model.safetensors")).items():
        weight = tensor.astype(pt.float32).numpy()
        if name.endswith(("q_proj.weight", "k_proj.weight")):  # the features that turn together are neighbours there
            weight = weight.reshape(-1, 2, depth // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(f"{names[name.removesuffix('.weight')]}.weight", gguf.quantize(weight, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def decoding_time(folder: str, tokens: int) -> float:
    """The best time to read so many tokens one by one, over thread counts and both kinds of attention."""
    threads = pt.get_num_threads()
    counts = ",".join(map(str, {max(threads // 2, 1), threads}))
    with tempfile.TemporaryDirectory() as temporary:
        write_8_bit_model(folder, file := Path(temporary, "model.gguf"))
        options = f"--n-prompt 0 --n-gen {tokens} --threads {counts} --flash-attn 0,1 --repetitions 2 --output json"
        runs = json.loads(subprocess.check_output(["llama-bench", "--model", str(file), *options.split()]))
    return float(min(min(run["samples_ns"]) for run in runs)) / 1e9
