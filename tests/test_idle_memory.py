"""Freed memory goes back to the system once the program has had no use for it for a while."""

from fresh_process import run_quietly

PRELUDE = """
import os, psutil, sys, time
import pytensor as pt

def resident_megabytes():
    return psutil.Process().memory_info().rss >> 20

def thread_count():
    return psutil.Process().num_threads()

def use_and_free(*sizes):
    tensors = [pt.ones(size // 4) + 1 for size in sizes for _ in range(100_000_000 // size)]
    pin = bytearray(50_000)  # at the top of the heap, which then cannot just shrink
    return pin

pt.set_num_threads(1)
threads = thread_count()
"""


def test_idle_memory_is_given_back_in_a_parent_and_its_child():
    run_quietly(f"""{PRELUDE}
start = resident_megabytes()
pin = use_and_free(20_000_000)
assert pt.memory().cached_bytes >= 100_000_000
if (child := os.fork() if hasattr(os, "fork") else None) == 0:
    assert pt.memory().cached_bytes == 0
    threads = 1
small = [1_000_000, 20_000] if sys.platform == "linux" else []  # whose heap alone can be told to shrink
pin = use_and_free(20_000_000, *small)
threads = threads if child == 0 else thread_count() - 1
while thread_count() > threads:
    time.sleep(0.1)
assert pt.memory().cached_bytes == 0
assert resident_megabytes() < start + 40 or "libasan" in os.environ.get("LD_PRELOAD", "")
assert not child or os.waitpid(child, 0)[1] == 0
""")


def test_no_thread_watches_a_small_or_trimmed_cache():
    run_quietly(f"""{PRELUDE}
pt.ones(1_000_000) + 1
assert pt.memory().cached_bytes > 0 and thread_count() == threads
use_and_free(20_000_000)
assert thread_count() == threads + 1
pt.trim_memory()
assert pt.memory().cached_bytes == 0
while thread_count() > threads:
    time.sleep(0.01)
""")
