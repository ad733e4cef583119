"""TF_GetAllOpList beside TensorFlow's own definitions."""

import pytest

import pytensor as pt
from c_programs import pytensor_library, tensorflow_library
from eager_client import load, serialized_op_list
from libtensorflow import CLIENT_OPS


def definitions(library):
    protos = pytest.importorskip("tensorflow.core.framework.op_def_pb2")
    return {op.name: op for op in protos.OpList.FromString(serialized_op_list(load(library))).op}


@pytest.fixture(scope="module")
def ours():
    return definitions(pytensor_library())


@pytest.fixture(scope="module")
def pairs(ours):
    theirs = definitions(tensorflow_library())
    assert set(CLIENT_OPS) <= ours.keys() & theirs.keys()
    return [(op, theirs[name]) for name, op in ours.items() if name in theirs]


def test_every_op_that_clients_issue_exists():
    assert set(CLIENT_OPS) <= set(pt.raw_ops.__all__)


def test_every_op_is_listed(ours):
    wrapped = [name for name, op in ours.items() if not any("func" in attr.type for attr in op.attr)]
    count = len(pt.raw_ops.__all__)
    assert wrapped[:count] == pt.raw_ops.__all__
    assert {"Placeholder", "Switch", "ApplyAdam"} <= set(wrapped[count:])


def arguments(args):
    return [(a.name, a.type, a.type_attr, a.number_attr, a.type_list_attr, a.is_ref) for a in args]


def interface(op):
    attrs = {attr.name: (attr.type, str(attr.default_value)) for attr in op.attr}
    return arguments(op.input_arg), arguments(op.output_arg), attrs


def test_ops_with_tensorflows_names_have_its_arguments_and_defaults(pairs):
    assert {op.name: interface(op) for op, _ in pairs} == {op.name: interface(op) for _, op in pairs}


def test_limits_are_no_tighter_than_tensorflows(pairs):
    tighter = []
    for op, reference in pairs:
        minima = {attr.name: attr.minimum for attr in reference.attr if attr.has_minimum}
        tighter += [(op.name, a.name) for a in op.attr if a.name in minima and a.minimum > minima[a.name]]
    assert tighter == []
