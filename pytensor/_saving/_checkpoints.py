"""Tensors on disk, as safetensors files.

The metadata entry ``pytensor`` holds JSON: a ``version``, and a ``tree`` that gives the nesting, the Python scalars,
and any dtype that safetensors lacks. Each node is a JSON scalar, or a list whose first item names its kind.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from .._core import _dtypes, _execute
from .._core._dtypes import DType
from .._core._handles import SafeTensorHandle
from .._core._nest import check_depth, flatten
from .._core._overrides import overridable
from .._core._state import current_state
from .._exchange import _elements
from .._exchange._casting import placed
from .._exchange._conversion import asarray
from .._native import ffi, lib
from .._system import PATH_SEPARATORS
from .._tensor import Tensor
from ..errors import DataLossError, DTypeError

__all__ = ["load", "save"]

_VERSION = 1
_SMALL_BYTES = 1 << 16
_METADATA = "__metadata__"
_DTYPES = {"BOOL": _dtypes.bool, "BF16": _dtypes.bfloat16, "C64": _dtypes.complex64} | {
    f"{dtype.name[0].upper()}{8 * dtype.itemsize}": dtype
    for dtype in _dtypes.BY_NAME.values()
    if dtype.name.startswith(("int", "uint", "float"))
}
# By their names in ml_dtypes. They load as float32, which holds each of their values.
_FLOAT8 = {
    "F8_E4M3": "float8_e4m3fn",
    "F8_E4M3FNUZ": "float8_e4m3fnuz",
    "F8_E5M2": "float8_e5m2",
    "F8_E5M2FNUZ": "float8_e5m2fnuz",
    "F8_E8M0": "float8_e8m0fnu",
}


def _stored_array(tensor: Tensor) -> np.ndarray[Any, Any]:
    values = np.asarray(tensor.numpy(), order="C")
    if tensor.dtype is _dtypes.complex128:
        return values[..., None].view(np.float64)
    if tensor.dtype is _dtypes.string:  # the lengths, then the contents
        strings = values.ravel().tolist()
        return np.frombuffer(b"".join([np.array(list(map(len, strings)), "<i8").tobytes(), *strings]), np.uint8)
    return values


def _encode(value: Any, path: tuple[Any, ...], arrays: dict[str, np.ndarray[Any, Any]]) -> Any:
    """The tree for ``value``. Its tensors go in ``arrays``, under their dotted paths."""
    if isinstance(value, int | float | str | None) and not isinstance(value, np.generic):
        return value
    if type(value) is complex:
        return ["complex", value.real, value.imag]
    if type(value) is bytes:
        return ["bytes", value.hex()]
    check_depth(len(path))
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return [kind, *(_encode(item, (*path, index), arrays) for index, item in enumerate(value))]
    key = ".".join(map(str, path)) or "tensor"
    if isinstance(value, Mapping):
        for name in value:
            if not isinstance(name, str | int):
                raise TypeError(f"cannot save the key {name!r}: keys must be str or int")
        return ["dict", *([name, _encode(item, (*path, name), arrays)] for name, item in value.items())]
    while key in arrays or key == _METADATA:
        key += "'"
    try:
        tensor = value if isinstance(value, Tensor) else asarray(value)
        arrays[key] = _stored_array(tensor)
    except TypeError as error:
        reason = f"pass the state_dict() of the {type(value).__name__}" if hasattr(value, "state_dict") else error
        raise TypeError(f"cannot save {key!r}: {reason}") from None
    return ["tensor", key] if tensor.dtype in _DTYPES.values() else ["tensor", key, tensor.dtype.name, tensor.shape]


def save(path: str | os.PathLike[str], tensors: Any) -> None:
    """Writes a dict of tensors as a safetensors file. Dicts, lists and tuples may nest, and hold Python scalars too.

    An old file keeps its owner, permissions and links, as with ``open``, and is not touched until the new contents are
    on disk.
    """
    write_checkpoint(path, tensors, flatten(tensors))


@overridable
def write_checkpoint(path: str | os.PathLike[str], tensors: Any, leaves: list[Any]) -> None:
    """The ``leaves`` of ``tensors`` are for an override to be found among."""
    import json

    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    from ._files import write_whole

    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(f"save takes the path first, and then the tensors, but was given {type(path).__name__} first")
    arrays: dict[str, np.ndarray[Any, Any]] = {}
    layout = {"version": _VERSION, "tree": _encode(tensors, (), arrays)}
    # Hugging Face's readers insist on a format, and the only one that they all take is PyTorch's.
    metadata = {"format": "pt", "pytensor": json.dumps(layout)}
    try:
        write_whole(os.fsdecode(path), lambda draft: save_file(arrays, draft, metadata))
    except SafetensorError as error:
        raise OSError(f"cannot write {os.fsdecode(path)}: {error}") from None


def _read(file: BinaryIO, dtype: DType, shape: list[int], size: int) -> Tensor:
    """A large tensor is read straight into its memory."""
    if dtype is _dtypes.bool:  # any nonzero byte is True
        return _elements.view_of(_elements.cast_op(dtype), _read(file, _dtypes.uint8, shape, size))
    if size <= _SMALL_BYTES and len(data := file.read(size)) == size:
        return _elements.from_memory(dtype, tuple(shape), data, size)
    with SafeTensorHandle._made_by(lib.TF_AllocateTensor, dtype.code, shape, len(shape), size) as host:
        if file.readinto(ffi.buffer(lib.TF_TensorData(host._pointer), size)) != size:  # type: ignore[attr-defined]
            raise DataLossError(f"{file.name} is truncated")
        return _execute.call_for_tensor(lib.TFE_NewTensorHandle, host._pointer)


def _read_entry(file: BinaryIO, key: str, entry: dict[str, Any]) -> Tensor:
    kind, shape, (begin, end) = entry["dtype"], entry["shape"], entry["data_offsets"]
    if kind in _DTYPES:
        return _read(file, _DTYPES[kind], shape, end - begin)
    if kind not in _FLOAT8:
        raise DTypeError(f"{file.name} holds {key!r} as {kind}, for which pytensor has no dtype")
    import ml_dtypes

    codes = _read(file, _dtypes.uint8, shape, end - begin).numpy()
    widened = np.ravel(codes).view(getattr(ml_dtypes, _FLOAT8[kind])).astype(np.float32)
    return _elements.from_memory(_dtypes.float32, tuple(shape), ffi.from_buffer(widened), widened.nbytes)


def _restored(stored: Tensor, dtype: DType, shape: tuple[int, ...]) -> Tensor:
    values = stored.numpy()
    if dtype is not _dtypes.string:
        if not dtype.itemsize:
            raise ValueError(f"{dtype} tensors are never saved")
        return _elements.from_memory(dtype, shape, ffi.from_buffer(values), values.nbytes)
    data, count = values.tobytes(), int(np.prod(shape))
    ends = [8 * count, *(8 * count + np.frombuffer(data, "<i8", count).cumsum()).tolist()]
    if ends[-1] != len(data):
        raise ValueError("the lengths of its strings do not add up")
    return _elements.from_strings(list(map(data.__getitem__, map(slice, ends, ends[1:]))), shape)


def _on(device: str, tensor: Tensor) -> Tensor:
    return placed(tensor, device) if device else tensor


def _is_dropped(node: Any, tensors: Mapping[str, Tensor]) -> bool:
    """Another program may take a tensor out of the file, and keep the metadata."""
    return isinstance(node, list) and node[:1] == ["tensor"] and node[1] not in tensors


def _decode(node: Any, tensors: dict[str, Tensor], used: set[str], device: str) -> Any:
    """The value for a tree. The tensors that it names get their dtypes back, and their names go in ``used``."""
    if _is_dropped(node, tensors):
        return None  # so that the other items of a list keep their positions
    match node:
        case ["tensor", key, dtype, shape]:
            tensors[key] = _restored(tensors[key], _dtypes.BY_NAME[dtype], tuple(shape))
            return _decode(["tensor", key], tensors, used, device)
        case ["tensor", key]:
            used.add(key)
            return _on(device, tensors[key])
        case ["dict", *pairs]:
            kept = ((name, item) for name, item in pairs if not _is_dropped(item, tensors))
            return {name: _decode(item, tensors, used, device) for name, item in kept}
        case ["list" | "tuple" as kind, *items]:
            return (list if kind == "list" else tuple)(_decode(item, tensors, used, device) for item in items)
        case ["complex", real, imag]:
            return complex(real, imag)
        case ["bytes", digits]:
            return bytes.fromhex(digits)
        case list() | dict():
            raise ValueError(f"{node!r} is unknown")
    return node


def _diagnosis(start: bytes) -> str:
    if start.startswith((b"PK\x03\x04", b"\x93NUMPY")) or (start[:1] == b"\x80" and start[8:9] != b"{"):
        return "is not a safetensors file: it looks like a pickle, or a file from torch.save or NumPy"
    if start.startswith(b"version https://git-lfs"):
        return "is not a safetensors file, but a Git LFS pointer to one: run `git lfs pull`"
    return "is truncated or damaged" if start[8:9] in (b"{", b"") else "is not a safetensors file"


def _read_file(name: str, device: str) -> tuple[Any, dict[str, Tensor]]:
    """What a safetensors file holds, and its tensors under their names there."""
    import json

    from safetensors import SafetensorError, safe_open

    with open(name, "rb") as file:
        try:
            with safe_open(name, "numpy"):  # which checks that the entries tile the file
                pass
        except SafetensorError as error:
            raise DataLossError(f"{name} {_diagnosis(file.read(32))} ({error})") from None
        entries = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        metadata = entries.pop(_METADATA, None) or {}
        in_order = sorted(entries, key=lambda key: entries[key]["data_offsets"])
        tensors = {key: _read_entry(file, key, entries[key]) for key in in_order}
    if "pytensor" not in metadata:
        return {key: _on(device, tensors[key]) for key in entries}, tensors
    try:
        layout = json.loads(metadata["pytensor"])
        if layout["version"] != _VERSION:
            raise ValueError(f"format {layout['version']} needs a newer pytensor")
        used: set[str] = set()
        value = {} if _is_dropped(layout["tree"], tensors) else _decode(layout["tree"], tensors, used, device)
        for key in (key for key in entries if key not in used):  # which another program added
            if not isinstance(value, dict) or key in value:
                raise ValueError(f"it leaves out {key!r}")
            value[key] = _on(device, tensors[key])
    except (ValueError, LookupError, TypeError) as error:
        raise DataLossError(f"{name} has pytensor metadata that cannot be used: {error!r}") from None
    return value, tensors


def _is_index(name: str) -> bool:
    """Whatever it is called, a safetensors file starts with the length of its header, whose high bytes are zero."""
    if not name.lower().endswith(".json"):
        return False
    with open(name, "rb") as file:
        return file.read(8)[4:] != bytes(4)


def _shard_paths(index: str) -> dict[str, str]:
    """The file of each tensor that a sharded checkpoint's index lists."""
    import json

    with open(index, "rb") as file:
        try:
            contents = json.load(file)
        except ValueError as error:
            raise DataLossError(f"{index} is not valid JSON: {error}") from None
    shards = contents.get("weight_map") if isinstance(contents, dict) else None
    if not isinstance(shards, dict):
        raise DataLossError(f"{index} is not the index of a sharded checkpoint: it has no weight_map")
    for key, shard in shards.items():
        if not isinstance(shard, str) or set(PATH_SEPARATORS) & set(shard.removeprefix("./")):
            raise DataLossError(f"{index} puts {key!r} in {shard!r}, which is not the name of a file beside it")
    # Links are not resolved: in Hugging Face's cache, each file is a link to another folder.
    paths = {key: os.path.join(os.path.dirname(index), shard) for key, shard in shards.items()}
    if missing := sorted(os.path.basename(path) for path in set(paths.values()) if not os.path.isfile(path)):
        raise FileNotFoundError(f"{index} lists shards that are not beside it: {missing}")
    return paths


def _read_shards(index: str, device: str) -> dict[str, Tensor]:
    paths = _shard_paths(index)
    shards = {path: _read_file(path, "")[1] for path in dict.fromkeys(paths.values())}
    for key, path in paths.items():
        if key not in shards[path]:
            raise DataLossError(f"{index} puts {key!r} in {path}, which lacks it")
    return {key: _on(device, shards[path][key]) for key, path in paths.items()}


def load(path: str | os.PathLike[str], *, device: str | None = None) -> Any:
    """Reads what ``save`` wrote. Nothing in the file is run.

    Any other safetensors file, or the ``index.json`` of a sharded checkpoint, gives a dict of tensors. 8-bit floats
    become float32. A truncated or foreign file raises ``errors.DataLossError``, which is a ``ValueError``.
    """
    name, device = os.fsdecode(path), device or current_state().device
    if device:
        placed(asarray(False), device)  # so that a bad device is not taken for a bad file
    return _read_shards(name, device) if _is_index(name) else _read_file(name, device)[0]
