"""Writes a folder for each network: ``python -m benchmarks.exports.convert CACHE SEED NAME...``

The folder is the SavedModel, as Keras exports it, for any batch size. It also holds an input, TensorFlow's result, and
the model in each peer's format, made for that input's shape alone.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf  # type: ignore[import-untyped]
import tf2onnx
from tensorflow.python.framework import convert_to_constants  # type: ignore[import-untyped]
from tf2onnx.handler import tf_op

from .catalog import CATALOG, EXPECTED, INPUT
from .networks import network
from .runtimes import import_openvino


@tf_op("Erfc")
class _Erfc:
    """Keras's GELU has this op, which ONNX and its converter lack."""

    @classmethod
    def version_9(cls, graph: Any, node: Any, **_: object) -> None:
        one = graph.make_const(f"{node.name}/one", np.float32(1))
        erf = graph.make_node("Erf", node.input)
        node.type = "Sub"
        graph.replace_inputs(node, [one.output[0], erf.output[0]])


def export(name: str, seed: int, folder: Path) -> None:
    """Writes the expected result last, which marks the folder as complete."""
    model = network(name, seed)
    model.export(folder, verbose=False)
    x = np.random.default_rng(seed).random((CATALOG[name].batch, *model.input_shape[1:]), np.float32)
    np.save(folder / INPUT, x)

    signature = [tf.TensorSpec(x.shape, name="x")]
    function = tf.function(lambda x: model(x, training=False), input_signature=signature, autograph=False)
    concrete = function.get_concrete_function()
    frozen = convert_to_constants.convert_variables_to_constants_v2(concrete, lower_control_flow=False)
    (folder / "model.tflite").write_bytes(tf.lite.TFLiteConverter.from_concrete_functions([frozen]).convert())
    ends = [frozen.inputs[0].name], [frozen.outputs[0].name]
    tf2onnx.convert.from_graph_def(
        frozen.graph.as_graph_def(), name, *ends, opset=18, output_path=folder / "model.onnx"
    )
    openvino = import_openvino()
    graph = openvino.Core().read_model(folder)
    graph.reshape(x.shape)
    openvino.save_model(graph, folder / "model.xml", compress_to_fp16=False)
    np.save(folder / EXPECTED, function(x).numpy())


if __name__ == "__main__":
    for each in sys.argv[3:]:
        export(each, int(sys.argv[2]), Path(sys.argv[1], each))
