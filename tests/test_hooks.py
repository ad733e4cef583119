"""Hooks and custom gradients: Python code in a backward pass."""

import contextlib
import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest

import pytensor as pt
from pytensor import Variable as V


def test_hooks_see_the_whole_gradient_and_replace_it_in_order():
    w, seen = V(3.0), []
    h = w * 2
    h.register_hook(lambda grad: seen.append(grad.item()))
    h.register_hook(lambda grad: grad + 1)
    h.register_hook(lambda grad: grad.numpy() * 10)
    y = h * h
    del h
    y.backward()
    assert (seen, w.grad.item()) == ([12], 260)


def test_hooks_run_for_tapes_until_they_are_removed():
    w = V(3.0)
    with pt.GradientTape(persistent=True) as tape:
        y = w * w
    first, second = w.register_hook(lambda grad: grad * 2), w.register_hook(lambda grad: grad + 1)
    assert [grad.item() for grad in tape.gradient(y, [w, w])] == [13, 13]
    first.remove(), first.remove()
    with second:
        assert tape.gradient(y, w).item() == 7
    assert tape.gradient(y, w).item() == 6


def test_a_hook_may_write_to_its_gradient_alone():
    a, b = V([1.0, 2.0]), V([1.0, 2.0])
    a.register_hook(lambda grad: grad.__setitem__(0, 0))
    (a + b).sum().backward()
    assert (a.grad.tolist(), b.grad.tolist()) == ([0, 1], [1, 1])


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_comes_out_of_the_pass(error):
    def refuse(grad):
        raise type(error)(*error.args)

    w = V(1.0)
    with w.register_hook(refuse), pytest.raises(type(error)) as caught:
        (w * 2).backward()
    assert (caught.value.args, caught.traceback[-1].name, w.grad) == (error.args, "refuse", None)
    (w * 2).backward()
    assert w.grad.item() == 2


def test_bad_hooks():
    w = V([1.0, 2.0])
    with w.register_hook(lambda grad: grad.sum()), pytest.raises(ValueError, match=r"hook turned.*\[2\].*\[\]"):
        w.sum().backward()
    with pytest.raises(pt.errors.FailedPreconditionError, match="stop_gradient"):
        pt.asarray(1.0).register_hook(print)


@pytest.mark.parametrize("taped", [False, True])
def test_hooks_that_refer_to_their_tensors_are_collected(taped):
    def run():
        w = V(1.0)
        with pt.GradientTape() if taped else contextlib.nullcontext() as tape:
            h = w * 2
        w.register_hook(lambda grad: grad + w)
        h.register_hook(lambda grad: grad * h)
        if not taped:
            h.backward()
        assert (tape.gradient(h, w) if taped else w.grad).item() == 5
        return weakref.ref(w), weakref.ref(h)

    references = run()
    gc.collect()
    assert [reference() for reference in references] == [None, None]


@pytest.mark.parametrize("prepare", [id, lambda h: h[...].sum(), lambda h: setattr(h, "stop_gradient", False)])
def test_such_a_hook_lasts_as_long_as_its_graph_and_no_longer(prepare):
    def run():
        h = w * 2
        prepare(h)
        h.register_hook(lambda grad: grad * h)
        gc.collect()
        return h * 1, weakref.ref(h)

    w = V(3.0)
    y, reference = run()
    gc.collect()
    y.backward(retain_graph=True)
    assert w.grad.item() == 12
    del y
    gc.collect()
    assert reference() is None


@pt.custom_gradient
def softplus(x):
    e = pt.exp(x)
    return pt.log(1 + e), lambda grad: grad * (1 - 1 / (1 + e))


def test_a_custom_gradient_replaces_the_recorded_one():
    x = V([0.0, 100.0])
    with pt.scope() as scope:
        y = scope.keep(softplus(x))
    x.assign([1.0, 1.0])
    y.backward()
    assert x.grad.tolist() == [0.5, 1]


def test_a_custom_gradient_can_be_differentiated():
    slope = pt.value_and_grad(softplus)
    assert pt.value_and_grad(lambda x: slope(x)[1])(0.0)[1].item() == 0.25


def test_nested_arguments_and_several_results():
    @pt.custom_gradient
    def function(pair, index, b, scale):
        def gradient(of_sum, of_index, of_unused):
            assert of_index is None
            return [of_sum * scale, None], None, of_sum.numpy() + of_unused.numpy() + 1

        return (pair[0].numpy() + b.numpy(), {"index": index, "unused": pair[1] * b}), gradient

    first, second, b = V([1.0, 2.0]), V([1.0, 1.0]), V(3.0)
    total, rest = function([first, second], pt.asarray(7), b, 5)
    total.backward()
    assert (total.tolist(), rest["index"].item()) == ([4, 5], 7)
    assert (first.grad.tolist(), second.grad, b.grad.item()) == ([5, 5], None, 4)


def test_a_custom_gradient_may_run_a_pass_of_its_own():
    @pt.custom_gradient
    def recomputed(x):
        return x.detach() ** 3, lambda grad: grad * pt.value_and_grad(lambda x: x**3)(x)[1]

    x = V(2.0)
    (recomputed(x) * 2).backward()
    assert x.grad.item() == 24


def test_the_forward_function_may_run_a_pass_of_its_own():
    @pt.custom_gradient
    def eager(x):
        value, slope = pt.value_and_grad(lambda x: x**3)(x)
        return value, lambda grad: grad * slope

    x = V(2.0)
    eager(x).backward()
    assert x.grad.item() == 12


def test_bad_custom_gradients():
    w, x = V(2.0), V([1.0, 2.0])
    with pytest.raises(ValueError, match="not one of its inputs"):
        pt.custom_gradient(lambda x: (x * w, lambda grad: grad))(x)
    with pytest.raises(TypeError, match="gradient function"):
        pt.custom_gradient(lambda x: x)(x)
    with pytest.raises(ValueError, match=r"\[2, 1\] does not fit"):
        pt.custom_gradient(lambda x: (x, lambda grad: np.ones((2, 1))))(x).backward()
    with pytest.raises(ValueError, match="gave 1"):
        pt.custom_gradient(lambda a, b: (a * b, lambda grad: grad))(x, w).backward()


def test_exit_with_live_functions():
    program = """if True:
        import pytensor as pt
        w = pt.Variable(1.0)
        w.register_hook(print)
        y = pt.custom_gradient(lambda x: (x, lambda grad: grad * y))(w)
        y.register_hook(lambda grad: y)
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


class Layer:
    """Its gradient function reaches its results, through ``self``."""

    def __call__(self, x):
        @pt.custom_gradient
        def halves(x):
            return (x * 0.5, x * 0.5), lambda first, second: (first + second) * self.slope

        self.slope, self.results = 0.5, halves(x)
        return self.results[0] + self.results[1]


@pytest.mark.parametrize("depth", [1, 5])
def test_a_custom_gradient_that_reaches_its_results_lasts_as_long_as_its_graph_and_no_longer(depth):
    y = w = V(3.0)
    layers = [Layer() for _ in range(depth)]
    for layer in layers:
        y = layer(y)
    references = list(map(weakref.ref, layers))
    del layers, layer
    gc.collect()
    y.backward(retain_graph=True)
    assert w.grad.item() == 1
    del y
    gc.collect()
    assert [reference() for reference in references] == [None] * depth


@pytest.mark.parametrize("recorded", [True, False])
def test_a_result_does_not_keep_a_gradient_function_that_is_no_longer_needed(recorded):
    def doubled(x):
        def gradient(grad):
            return 2 * grad

        references.append(weakref.ref(gradient))
        return 2 * x, gradient

    references = []
    y = pt.custom_gradient(doubled)(V(1.0, trainable=recorded))
    if recorded:
        y.backward()
    assert (references[0](), y.item()) == (None, 2)
