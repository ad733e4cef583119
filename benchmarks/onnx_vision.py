"""The ResNet-18 example as an ONNX graph, for the benchmarks."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper


def resnet18(model: Any) -> bytes:
    """Takes the example's model, whose batch norms are folded. The graph takes one image with its channels first."""
    nodes: list[Any] = []
    weights: list[Any] = []

    def constant(array: Any) -> str:
        weights.append(numpy_helper.from_array(np.ascontiguousarray(array), f"weight{len(weights)}"))
        return str(weights[-1].name)

    def node(op: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(op, inputs, [f"value{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def conv(x: str, layer: tuple[Any, Any], stride: int = 1) -> str:
        weight, bias = layer[0].numpy().transpose(3, 2, 0, 1), layer[1].numpy()
        return node("Conv", x, constant(weight), constant(bias), strides=[stride] * 2, pads=[weight.shape[-1] // 2] * 4)

    x = node("Relu", conv("image", model.stem, 2))
    x = node("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for first, second, shortcut in model.blocks:
        y = conv(node("Relu", conv(x, first, 2 if shortcut else 1)), second)
        x = node("Relu", node("Add", y, conv(x, shortcut, 2) if shortcut else x))
    x = node("Flatten", node("GlobalAveragePool", x))
    logits = node("Gemm", x, *(constant(part.numpy()) for part in model.head), transB=1)
    ends = [("image", (1, 3, 224, 224)), (logits, (1, 1000))]
    fed, fetched = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name, shape in ends)
    graph = helper.make_graph(nodes, "resnet18", fed, fetched, weights)
    return bytes(helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 18)]).SerializeToString())
