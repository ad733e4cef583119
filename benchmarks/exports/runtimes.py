"""Runs one model in one runtime: ``python -m benchmarks.exports.runtimes RUNTIME FOLDER THREADS``

It prints the seconds of a run, and the bytes that the model keeps resident. Every runtime computes in float32, and is
called in its fastest way that takes a NumPy array and gives one.
"""

from __future__ import annotations

import gc
import importlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from ..report import best_time
from .catalog import EXPECTED, INPUT

Run = Callable[[Any], Any]
Load = Callable[[Path, int], Run]


def import_openvino() -> Any:
    """Without its telemetry, which would report the import."""
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    return importlib.import_module("openvino")


def _pytensor() -> Load:
    import pytensor as pt

    pt.no_grad().__enter__()

    def load(folder: Path, threads: int) -> Run:
        pt.set_num_threads(threads)
        signature = pt.saved_model.load(folder).signatures["serving_default"]
        [key] = signature.outputs
        return lambda x: signature(x)[key].numpy()

    return load


def _litert() -> Load:
    from ai_edge_litert.interpreter import Interpreter

    def load(folder: Path, threads: int) -> Run:
        interpreter = Interpreter(str(folder / "model.tflite"), num_threads=threads)
        interpreter.allocate_tensors()
        fed, fetched = interpreter.get_input_details()[0]["index"], interpreter.get_output_details()[0]["index"]

        def run(x: Any) -> Any:
            interpreter.set_tensor(fed, x)
            interpreter.invoke()
            return interpreter.get_tensor(fetched)

        return run

    return load


def _openvino() -> Load:
    core = import_openvino().Core()

    def load(folder: Path, threads: int) -> Run:
        # It would choose bfloat16 on a CPU that has it.
        settings = {"INFERENCE_PRECISION_HINT": "f32", "PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": threads}
        settings["ENABLE_HYPER_THREADING"] = True
        request = core.compile_model(folder / "model.xml", "CPU", settings).create_infer_request()
        fed, fetched = request.get_input_tensor().data, request.get_output_tensor()

        def run(x: Any) -> Any:
            fed[...] = x
            request.infer(share_outputs=True)
            return fetched.data

        return run

    return load


def import_onnxruntime() -> Any:
    """Without its telemetry."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def _onnxruntime() -> Load:
    onnxruntime = import_onnxruntime()

    def load(folder: Path, threads: int) -> Run:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        fed, fetched = session.get_inputs()[0].name, [session.get_outputs()[0].name]
        return lambda x: session.run(fetched, {fed: x})[0]

    return load


RUNTIMES = {"pytensor": _pytensor, "LiteRT": _litert, "OpenVINO": _openvino, "ONNX Runtime": _onnxruntime}


def _resident_bytes() -> int:
    gc.collect()
    return int(psutil.Process().memory_info().rss)


def _work(runtime: str, folder: Path, threads: int) -> None:
    load, x, expected = RUNTIMES[runtime](), np.load(folder / INPUT), np.load(folder / EXPECTED)
    before = _resident_bytes()
    run = load(folder, threads)
    seconds = best_time(lambda: run(x), seconds=0.15, rounds=5)
    resident = _resident_bytes() - before
    np.testing.assert_allclose(run(x), expected, rtol=1e-3, atol=1e-4 * abs(expected).max(), err_msg=runtime)
    print(json.dumps([seconds, resident]))


if __name__ == "__main__":
    _work(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
