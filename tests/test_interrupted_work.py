"""Ctrl-C during products, attention and convolutions. Each would take minutes, and so fail its script's time limit."""

import pytest

from fresh_process import run_quietly
from systems import posix_only

PRELUDE = """
import signal, threading
import pytensor as pt
from pytensor import nn, raw_ops

signal.signal(signal.SIGINT, signal.default_int_handler)

def repeated(*shape, dtype="float32", stored=1):
    return pt.broadcast_to(pt.ones(shape[-stored:], dtype=dtype), shape)

def interrupt(work):
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    handles = pt.memory().live_handles
    try:
        timer.start()
        work()
    except KeyboardInterrupt as error:
        assert error.__context__ is None
    else:
        raise SystemExit("it was not interrupted")
    assert pt.memory().live_handles == handles
    assert (pt.ones((600, 600)) @ pt.ones((600, 600)) == 600).all()
"""

WORK = [
    "repeated(2000, 10**7) @ repeated(10**7, 2000)",
    "repeated(100, 10**7, dtype='int64') @ repeated(10**7, 10**4, dtype='int64')",
    "repeated(10**6) @ repeated(10**6, 10**7)",
    "repeated(10**7, 10**6) @ repeated(10**6)",
    "repeated(16, 10**6) @ repeated(10**6, 10**6).T",
    "repeated(200, 10**4, dtype='complex64') @ repeated(10**4, 10**6, dtype='complex64')",
    "repeated(10**6, 8, 10**6) @ repeated(10**6, 10**6, 8)",
    "pt.einsum('ij,jk->ik', repeated(2000, 10**7), repeated(10**7, 2000))",
    "repeated(2000, 10**7, dtype='bfloat16') @ repeated(10**7, 2000, dtype='bfloat16')",
    "repeated(2000, 10**7, dtype='float16') @ repeated(10**7, 2000)",
    "nn.attention(*[repeated(10**6, 16)] * 3)",
    "raw_ops.AttentionGrad(query=(x := repeated(10**6, 4)), key=x, value=x, mask=[], dy=x)",
    "nn.conv2d(pt.ones((1, 1000, 1000, 2)), pt.ones((500, 500, 2, 64)))",
    "nn.conv2d(pt.ones((1, 2000, 2000, 1)), pt.ones((1000, 1000, 1, 1)))",
    "raw_ops.Convolve(input=pt.ones((1, 10**7, 1)), filter=pt.ones((10**5, 1, 1)))",
    *(
        call.format(image=(1, 1000, 1000, channels), taps=(500, 500, channels, outputs), result=(1, 501, 501, outputs))
        for channels, outputs in [(2, 8), (1, 1)]
        for call in (
            "raw_ops.ConvolveInputGrad(input_sizes={image}, filter=pt.ones({taps}), out_backprop=pt.ones({result}))",
            "raw_ops.ConvolveFilterGrad(input=pt.ones({image}), filter_sizes={taps}, out_backprop=pt.ones({result}))",
        )
    ),
]


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_long_work(threads):
    calls = "".join(f"interrupt(lambda: {work})\n" for work in WORK)
    run_quietly(f"{PRELUDE}pt.set_num_threads({threads})\n{calls}")


@posix_only
def test_a_handler_decides_whether_the_op_goes_on():
    script = """
calls = []
def handler(number, frame):
    calls.append((pt.ones((200, 200)) @ pt.ones((200, 200))).min().item())
    if len(calls) == 3 and refuses:
        raise TimeoutError

signal.signal(signal.SIGALRM, handler)
refuses, length = False, 10**4
while len(calls) < 3:  # until the product is long enough for the handler to run within it
    calls.clear()
    length *= 2
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    product = repeated(300, length) @ repeated(length, 300)
    signal.setitimer(signal.ITIMER_REAL, 0)
    assert (product == length).all() and set(calls) <= {200}

refuses, calls = True, []
signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
try:
    repeated(2000, 10**7) @ repeated(10**7, 2000)
except TimeoutError:
    signal.setitimer(signal.ITIMER_REAL, 0)
else:
    raise SystemExit("it was not stopped")
"""
    run_quietly(PRELUDE + script)
