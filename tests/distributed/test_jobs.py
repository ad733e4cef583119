"""Real MPI jobs. The checks that each process makes are in checks/."""

import re
import subprocess
import sys

import pytest

from distributed.checks import CHECKS
from distributed.launch import ROOT, launch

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


def test_a_chosen_thread_count_stays():
    program = f"{START}import pytensor\nassert pytensor.get_num_threads() == 6"
    assert launch(2, "-c", program, PYTENSOR_NUM_THREADS="6").returncode == 0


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
