"""Which tests run, and the rule that each must close the handles that it opens."""

import gc
import os

import pytest

import pytensor as pt

pytest.register_assert_rewrite("op_cases")
# On some CPUs TensorFlow swaps in oneDNN's kernels, which check their input in other ways and crash on a reused op.
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"


def pytest_collection_modifyitems(config, items):
    """Leaves out the tests that are meant for another build or another Python."""
    kept, others = [], []
    for item in items:
        (kept if all(mark.args[0] for mark in item.iter_markers("only_if")) else others).append(item)
    config.hook.pytest_deselected(items=others)
    items[:] = kept


def pytest_collection_finish():
    """Some tests collect garbage often, and need not walk the other tests' cases each time."""
    gc.collect()
    gc.freeze()


def check_no_leak(before):
    """Garbage in cycles gets one collection. Nothing else may be left."""
    if pt.memory().live_handles > before:
        gc.collect()
    leaked = pt.memory().live_handles - before
    assert leaked <= 0, f"{leaked} handles are still open"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    before = pt.memory().live_handles
    result = yield
    check_no_leak(before)
    return result
