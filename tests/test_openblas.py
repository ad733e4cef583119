"""OpenBLAS and the thread pool beside the rest of a process. Large complex products always go to OpenBLAS."""

import os
import shutil

import numpy as np
import pytest

import pytensor as pt
from fresh_process import run_quietly
from pytensor._runtime._process import blas_path
from systems import linux_only, posix_only

PRELUDE = """
import ctypes, os, threading, time
import numpy as np
import pytensor as pt

real, complex_ = pt.ones((512, 512)), pt.ones((512, 512), dtype=pt.complex64)

def multiply():
    assert (real @ real)[-1, -1] == 512 and (complex_ @ complex_)[-1, -1] == 512
    assert (pt.linalg.eigvalsh(pt.eye(100)) == 1).all()

def multiply_in_background():
    started = threading.Event()
    def forever():
        multiply()
        started.set()
        while True:
            complex_ @ complex_
    threading.Thread(target=forever, daemon=True).start()
    started.wait()
"""


def run(script, **environment):
    run_quietly(PRELUDE + script, **environment)


@posix_only
def test_fork_during_a_product():
    run("""
multiply_in_background()
for _ in range(3):
    if (child := os.fork()) == 0:
        multiply()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
""")


@pytest.mark.parametrize("delay", [0.002, 0.011])
def test_exit_during_a_product(delay):
    run(f"multiply_in_background(); time.sleep({delay})")


@linux_only
def test_other_copies_keep_their_threads():
    run("""
path = next(line.split()[-1] for line in open("/proc/self/maps") if "numpy" in line and "openblas" in line)
numpys_threads = ctypes.CDLL(path).scipy_openblas_get_num_threads64_
pt.set_num_threads(1)
before = numpys_threads(), len(os.listdir("/proc/self/task")), os.sched_getaffinity(0)
multiply()
assert before == (numpys_threads(), len(os.listdir("/proc/self/task")), os.sched_getaffinity(0))
# SciPy's own copy has these names, and would be bound to ours if they were global.
assert not hasattr(ctypes.CDLL(None), "scipy_cblas_sgemm")
""")


def test_a_copy_that_the_program_loaded_keeps_its_threads():
    run("""
from pytensor._runtime._process import blas_path
library = ctypes.CDLL(blas_path())
library.scipy_openblas_set_num_threads(2)
multiply()
assert library.scipy_openblas_get_num_threads() == 2
""")


@pytest.mark.parametrize("name", ["blas_path()", "'libscipy_openblas.so'"])
@linux_only
def test_a_copy_that_the_program_loads_later_has_its_own_threads(name):
    script = f"""
from pytensor._runtime._process import blas_path
x = pt.random.standard_normal((600, 600)).astype("complex64")
before = (x @ x).numpy()
library = ctypes.CDLL({name})
assert library.scipy_openblas_get_num_threads() == min(len(os.sched_getaffinity(0)), 64)
library.scipy_openblas_set_num_threads(3)
assert ((x @ x).numpy() == before).all() and library.scipy_openblas_get_num_threads() == 3
"""
    run(script, LD_LIBRARY_PATH=os.path.dirname(blas_path()))


@posix_only
def test_it_loads_where_no_private_copy_can_be_made():
    run("""
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
multiply()
""")


@linux_only
def test_the_environment_names_the_library(tmp_path):
    path = tmp_path / "chosen.so"
    shutil.copy(blas_path(), path)
    with path.open("ab") as file:
        file.write(b"the chosen one")
    script = """
multiply()
(copy,) = (entry.path for entry in os.scandir("/proc/self/fd") if "pytensor-library" in os.path.realpath(entry.path))
assert open(copy, "rb").read().endswith(b"the chosen one")
"""
    run(script, PYTENSOR_OPENBLAS=str(path), LD_LIBRARY_PATH=os.path.dirname(blas_path()))


@pytest.mark.only_if("libasan" not in os.environ.get("LD_PRELOAD", ""))
@linux_only
def test_with_little_address_space():
    run("""
import resource
def leave(megabytes):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))
pt.set_num_threads(2)
x = pt.asarray([[4.0, 0.0], [0.0, 16.0]])
leave(20)
assert pt.linalg.det(x) == 64 and pt.linalg.inv(x)[1, 1] == 1 / 16
try:
    pt.linalg.eigvalsh(x)
    raise SystemExit("OpenBLAS cannot have fitted")
except pt.errors.ResourceExhaustedError:
    pass
leave(200)
assert pt.linalg.eigvalsh(x)[1] == 16
leave(25)
assert (pt.linalg.eigvalsh(pt.broadcast_to(pt.eye(100), (200, 100, 100))) == 1).all()
""")


@linux_only
def test_idle_workers_sleep():
    run("""
pt.set_num_threads(3)
multiply()
tasks = [f"/proc/self/task/{task}/stat" for task in os.listdir("/proc/self/task")]
while (states := [open(task).read().split()[1:3] for task in tasks]).count(["(pytensor)", "S"]) < 2:
    time.sleep(0.01)
""")


@pytest.mark.parametrize(
    ("dtype", "m", "k", "n"),
    [
        ("complex64", 600, 256, 520),
        ("complex64", 70, 90, 110),
        ("float32", 530, 300, 515),
        ("float32", 1, 800, 2051),
        ("float32", 9, 400, 1030),
        ("float64", 20, 3000, 30),
        ("bfloat16", 1, 300, 9001),
        ("float16", 50, 300, 260),
    ],
)
def test_same_bits_at_any_thread_count(dtype, m, k, n):
    rng = np.random.default_rng(0)
    a, b = (pt.asarray(rng.normal(size=shape)).astype(dtype) for shape in [(m, k), (k, n)])
    transposed = pt.asarray(np.ascontiguousarray(b.numpy().T)).mT
    results = set()
    try:
        for threads in (1, 2, 5):
            pt.set_num_threads(threads)
            results.add(((a @ b).numpy().tobytes(), (a @ transposed).numpy().tobytes()))
    finally:
        pt.set_num_threads(0)
    assert len(results) == 1
