"""The limits that a program or its launcher puts on threads."""

import pytest

from fresh_process import run_quietly
from pytensor._system import allowed_cpus
from systems import linux_only

PRELUDE = """
import os, psutil, sys, threading
import pytensor as pt

def is_worker(task):
    try:
        return open(f"/proc/self/task/{task}/comm").read() == "pytensor\\n"
    except (FileNotFoundError, ProcessLookupError):  # a thread that was ending
        return False

first_threads = psutil.Process().num_threads()

def workers():
    if sys.platform != "linux":  # which alone lists their names
        return range(psutil.Process().num_threads() - first_threads)
    return list(filter(is_worker, map(int, os.listdir("/proc/self/task"))))

def work():
    x = pt.ones((1000, 1000))
    assert (x @ x)[0, 0] == 1000

def on_a_pinned_thread(function):
    def pinned():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        function()
    thread = threading.Thread(target=pinned)
    thread.start()
    thread.join()
"""


@pytest.mark.parametrize(
    ("environment", "count"),
    [
        ({"OMP_NUM_THREADS": "1"}, 1),
        ({"OMP_NUM_THREADS": "3,2"}, 3),
        ({"TF_NUM_INTRAOP_THREADS": "1", "OMP_NUM_THREADS": "4"}, 1),
        ({"TF_NUM_INTRAOP_THREADS": "0", "OMP_NUM_THREADS": "4"}, 4),
        ({"PYTENSOR_NUM_THREADS": "5", "TF_NUM_INTRAOP_THREADS": "1", "OMP_NUM_THREADS": "1"}, 5),
    ],
)
def test_the_environment(environment, count):
    run_quietly(f"{PRELUDE}work()\nassert len(workers()) < pt.get_num_threads() == {count}", **environment)


@pytest.mark.parametrize("first", ["import threadpoolctl", ""])
def test_threadpoolctl_in_either_order_of_imports(first):
    run_quietly(f"""{first}{PRELUDE}
from threadpoolctl import threadpool_info, threadpool_limits
pt.set_num_threads(3)
assert [pool["num_threads"] for pool in threadpool_info() if pool["internal_api"] == "pytensor"] == [3]
for api in (None, "blas"):
    with threadpool_limits(1, user_api=api):
        work()
        assert pt.get_num_threads() == 1 and not workers()
    assert pt.get_num_threads() == 3
""")


@linux_only
def test_a_pinned_thread_limits_only_itself():
    run_quietly(f"""{PRELUDE}
default = pt.get_num_threads()
pt.set_num_threads(0)
def first_op():
    work()
    assert pt.get_num_threads() == 1 and not workers()
on_a_pinned_thread(first_op)
assert pt.get_num_threads() == default
""")


@pytest.mark.only_if(len(allowed_cpus()) > 1)
@linux_only
def test_workers_run_where_their_caller_may():
    run_quietly(f"""{PRELUDE}
pt.set_num_threads(2)
def work_until_followed():
    while [os.sched_getaffinity(task) for task in workers()] != [os.sched_getaffinity(0)]:
        work()
on_a_pinned_thread(work_until_followed)
work_until_followed()
on_a_pinned_thread(work_until_followed)
""")
