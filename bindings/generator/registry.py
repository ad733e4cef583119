"""Loads the op records, and checks what the rest of the generator relies on."""

from __future__ import annotations

import dataclasses
import importlib
import pkgutil

import ops
from ops.spec import DTYPES, Op


def load_families() -> dict[str, list[Op]]:
    """Each family's records, by the name of its module."""
    names = [info.name for info in pkgutil.walk_packages(ops.__path__, "ops.")]
    modules = {name.removeprefix("ops."): importlib.import_module(name) for name in names}
    return {name: list(module.OPS) for name, module in sorted(modules.items()) if hasattr(module, "OPS")}


def load_records(*, tensorflow: bool = True) -> list[Op]:
    """Every record, sorted by name."""
    families = [family for name, family in load_families().items() if tensorflow or not name.startswith("tensorflow.")]
    records = sorted((op for family in families for op in family), key=lambda op: op.name)
    names = [name for op in records for name in (op.name, *op.aliases)]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"declared twice: {sorted(repeated)}")
    for op in records:
        _check(op)
    return records


def with_aliases(records: list[Op]) -> list[Op]:
    """One record for each name that a caller can use, sorted."""
    aliases = [dataclasses.replace(op, name=alias, aliases=()) for op in records for alias in op.aliases]
    return sorted(records + aliases, key=lambda op: op.name)


def wrapped(records: list[Op]) -> list[Op]:
    """The same for the ops that Python, C# and Rust have wrappers for."""
    return [op for op in with_aliases(records) if not op.runs_functions]


def _check(op: Op) -> None:
    if (op.kernel is None) == (op.compose is None):
        raise ValueError(f"{op.name} needs either a kernel or a composition")
    attr_names = {attr.name for attr in op.attrs}
    for arg in op.inputs + op.outputs:
        if arg.type not in attr_names | DTYPES.keys() or arg.count not in attr_names | {None}:
            raise ValueError(f"{op.name}: {arg.name} names an attribute that is not declared")
    if isinstance(op.gradient, dict) and (unknown := op.gradient.keys() - {arg.name for arg in op.inputs}):
        raise ValueError(f"{op.name} has a gradient for {sorted(unknown)}, which are not its inputs")
