"""Real MPI jobs. The checks that each process makes are in checks/."""

import re
import subprocess
import sys

import pytest

from distributed.checks import CHECKS
from distributed.launch import ROOT, launch
from systems import posix_only

pytestmark = posix_only  # they take MPICH's launcher, which Windows lacks
MESHES = {"alone": (None, [0]), "2": (2, [0, 1]), "3": (3, [2, 0, 1]), "2x2": (4, [[0, 1], [2, 3]])}
START = "import sys, pytensor.distributed as d\nx = d.shard_tensor([1.0, 2.0], d.ProcessMesh([0, 1]), [d.Shard(0)])\n"


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("checkpoints")


@pytest.mark.parametrize("name", MESHES)
def test_every_check_passes(name, folder):
    count, mesh = MESHES[name]
    job = launch(count, "-m", "distributed.checks", mesh, folder)
    assert (job.returncode, job.stderr) == (0, ""), job.stdout + job.stderr
    assert re.findall(r"passed (\w+)", job.stdout) == list(CHECKS)


def test_the_example_trains_to_the_losses_of_one_process():
    job = launch(4, ROOT / "examples/char_model_parallel.py", "--steps", 16)
    assert job.returncode == 0, job.stderr
    first, *_, last = (list(map(float, row.split()[1:])) for row in job.stdout.splitlines()[1:-1])
    assert last == pytest.approx([last[0]] * 4, abs=1e-4) and last[0] < first[0] - 1


@pytest.mark.parametrize(
    ("ending", "complaint"), [("1 / 0", "ZeroDivisionError"), ("sys.exit(3)", r"(?s)MismatchError.*ranks \[1\]: exit")]
)
def test_a_process_that_ends_early_ends_the_job(ending, complaint):
    job = launch(2, "-c", f"{START}if d.get_rank(): {ending}\nx.full()\nprint('went on')", timeout=60)
    assert job.returncode and re.search(complaint, job.stderr) and "went on" not in job.stdout


def test_an_exception_before_the_first_mesh_ends_the_job():
    program = "import os, pytensor.distributed as d\n1 / int(os.environ['PMI_RANK'])\nd.ProcessMesh([0, 1])"
    job = launch(2, "-c", program, timeout=60)
    assert job.returncode and "ZeroDivisionError" in job.stderr


@pytest.mark.parametrize("ending", ["import pytensor; 1 / 0", "raise SystemExit(3)", "os._exit(0)"])
def test_a_process_that_ends_before_the_import_ends_the_job(ending):
    job = launch(
        2,
        "-c",
        f"import os\nif os.environ['PMI_RANK'] == '1': {ending}\n{START}",
        timeout=60,
        PYTENSOR_START_TIMEOUT="3",
    )
    assert job.returncode and "ended before it started MPI" in job.stderr


def test_a_process_that_is_slow_to_start_is_waited_for():
    job = launch(2, "-c", f"import os, time\ntime.sleep(3 * int(os.environ['PMI_RANK']))\n{START}")
    assert (job.returncode, job.stderr) == (0, "")


CHILDREN = """
import multiprocessing, subprocess, sys

def world_size():
    import pytensor.distributed as d
    return d.get_world_size()

def check_children():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(world_size) == 1
    program = "import pytensor.distributed as d; assert d.get_world_size() == 1"
    subprocess.run([sys.executable, "-c", program], check=True)

if __name__ == "__main__":
    check_children()
    assert world_size() == 2
    check_children()
    import pytensor.distributed as d
    d.barrier()
"""


def test_the_children_of_a_rank_are_jobs_of_their_own(tmp_path):
    (program := tmp_path / "children.py").write_text(CHILDREN)
    job = launch(2, program, timeout=120)
    assert job.returncode == 0, job.stderr


@pytest.mark.parametrize("variable", ["PYTENSOR_NUM_THREADS", "OMP_NUM_THREADS"])
def test_a_chosen_thread_count_stays(variable):
    program = f"{START}import pytensor\nassert pytensor.get_num_threads() == 6"
    assert launch(2, "-c", program, **{variable: "6"}).returncode == 0


def test_mpi4py_without_a_library_gets_advice():
    job = launch(None, "-c", START, MPI4PY_LIBMPI="/no/such/libmpi.so")
    assert "cannot load MPI library" in job.stderr and job.stderr.endswith("pip install mpi4py mpich\n")


def test_plain_programs_need_no_mpi():
    program = """
import sys
sys.modules["mpi4py"] = None
import pytensor as pt
assert "pytensor.distributed" not in sys.modules
pt.distributed.Shard(0)
assert (pt.ones(2) + [1, 2]).tolist() == [2, 3]
pt.distributed.get_rank()
"""
    errors = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stderr
    assert errors.endswith("pip install mpi4py mpich\n")


def test_the_docs_run_on_two_processes():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/distributed.md").read_text("utf-8"), re.DOTALL)
    job = launch(2, "-c", "\n".join(blocks))
    assert blocks and job.returncode == 0, job.stderr
