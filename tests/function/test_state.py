"""A replay leaves tensors, variables and generators as the body would."""

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn, optim
from replaying import assert_same, check, normal, replayed


def compare(scenario):
    """``scenario`` takes a decorator and yields what it observes. Gives the function that it made, which replayed."""
    made = []

    def decorate(body):
        made.append(pt.function(body))
        return made[-1]

    def observations(decorator):
        pt.random.seed(0)
        return [[x.detach().copy() if isinstance(x, pt.Tensor) else x for x in seen] for seen in scenario(decorator)]

    assert_same(observations(decorate), observations(lambda body: body))
    assert made[0]._replay_count > 0, made[0].explain()
    return made[0]


def test_draws_and_reseeding():
    def scenario(decorate):
        own = pt.random.Generator(1)
        f = decorate(lambda x: [nn.dropout(x, 0.5), own.normal(shape=3), own.uniform(x - 1, x + 1), own.permutation(5)])
        for call in range(9):
            if call == 5:
                pt.random.seed(3)
                own.seed(4)
            yield [*f(normal(8)), pt.random.random(2), own.state]

    assert compare(scenario)._replay_count == 7


def test_a_body_that_reseeds():
    def body(seed):
        pt.random.seed(seed)
        return pt.random.normal(shape=3)

    check(pt.function(body), 5)
    unseeded = pt.function(body)
    assert len({unseeded(None).numpy().tobytes() for _ in range(6)}) == 6


class Network(nn.Module):
    def __init__(self):
        self.embed, self.norm = nn.Embedding(5000, 16), nn.BatchNorm(8)
        self.hidden, self.head = nn.Linear(16, 8), nn.Sequential(nn.Dropout(0.2), nn.Linear(8, 4))

    def forward(self, x):
        return self.head(nn.relu(self.norm(self.hidden(self.embed(x)))))


def batch(seed):
    return [np.random.default_rng(seed).integers(0, limit, 12) for limit in (20, 4)]


@pytest.mark.parametrize("by_tape", [False, True])
@pytest.mark.parametrize("convert", [pt.asarray, np.asarray])
@pytest.mark.parametrize("make", [optim.AdamW, lambda parameters: optim.SGD(parameters, 0.1, momentum=0.9)])
def test_a_training_step(make, convert, by_tape):
    def scenario(decorate):
        model = Network()
        optimizer = make(model.parameters())

        @decorate
        def step(x, y):
            if by_tape:
                with pt.GradientTape() as tape:
                    loss = nn.cross_entropy(model(x), y)
                optimizer.step(tape.gradient(loss, optimizer.parameters))
                return loss.detach()
            model.zero_grad()
            loss = nn.cross_entropy(model(x), y)
            loss.backward()
            optim.clip_grad_norm_(model.parameters(), 0.5)
            optimizer.step()
            return loss

        changes = {
            5: model.eval,
            10: model.train,
            12: lambda: setattr(optimizer, "weight_decay", 0.3),
            17: lambda: model.head.layers.__setitem__(0, nn.Dropout(0.6)),
            22: lambda: setattr(model.head[0], "p", 0.1),
            27: lambda: setattr(model.hidden.weight, "trainable", False),
        }
        for call in range(32):
            changes.get(call, int)()
            optimizer.lr = 0.01 / (call + 1)
            yield [step(*map(convert, batch(call))), model.head[1].weight.grad]
        yield [*model.state_dict().values(), *optimizer.state_dict().values()]

    assert compare(scenario)._replay_count >= 32 - 2 * 7


def test_gradients_accumulate_over_calls():
    def scenario(decorate):
        w = pt.Variable(normal(3))
        f = decorate(lambda x: (pt.tanh(w * x)).sum().backward())
        for call in range(12):
            f(normal(3, seed=call))
            yield [w.grad]
            if call % 3 == 2:
                w.clear_grad()

    compare(scenario)


def test_a_hook_that_is_added_later():
    def scenario(decorate):
        w, seen = pt.Variable(normal(3)), []

        @decorate
        def f(x):
            w.clear_grad()
            (w * x).sum().backward()

        for call in range(9):
            if call == 4:
                w.register_hook(lambda grad: seen.append(1) or grad * 2)
            f(normal(3, seed=call))
            yield [w.grad, len(seen)]

    compare(scenario)


def test_gradients_within_it():
    @pt.custom_gradient
    def clipped(x):
        y = pt.tanh(x)
        return y, lambda grad: pt.clip(grad * y, -0.1, 0.1)

    @pt.function
    def f(x):
        leaf = pt.Tensor(x, stop_gradient=False)
        (clipped(leaf) * x).sum().backward()
        return leaf.grad

    check(f, normal(4))
    assert_same(replayed(f, normal(4, seed=1)), f.__wrapped__(normal(4, seed=1)))


def test_a_captured_tensor_that_is_closed():
    w, count = normal(3), pt.zeros(())

    @pt.function
    def f(x):
        count[...] += 1
        return x * w

    check(f, normal(3))
    w.close()
    with pytest.raises(pt.errors.ClosedError):
        f(normal(3))
    assert count.item() == 6
    with pytest.raises(pt.errors.ClosedError):
        pt.function(lambda x: x + 1)(w)
    assert pt.function(lambda x: x.closed)(w)


def test_a_decoders_cache():
    def scenario(decorate):
        cache, position = pt.zeros((8, 4)), pt.zeros((), dtype=pt.int64)

        @decorate
        def decode(x, position):
            cache[position] = x
            scores = pt.where(pt.arange(8) <= position, cache @ x, -pt.inf)
            position += 1
            return nn.softmax(scores) @ cache + cache[position - 1]

        for call in range(8):
            yield [decode(normal(4, seed=call), position), cache, position]

    assert compare(scenario)._replay_count == 6


def test_variables_that_the_first_call_creates():
    def scenario(decorate):
        class Lazy(nn.Module):
            total = None

            @decorate
            def forward(self, x):
                if self.total is None:
                    self.total = pt.Variable(np.random.default_rng(0).normal(size=3).astype("f"), trainable=False)
                return self.total.assign_add(x) * 2

        model = Lazy()
        for call in range(6):
            yield [model(normal(3, seed=call)), model.total]

    assert compare(scenario)._replay_count == 3


def test_a_cache_that_the_first_call_fills():
    masks = {}

    @pt.function
    def f(x):
        if len(x) not in masks:
            masks[len(x)] = pt.tril(pt.ones((len(x), len(x))))
        return masks[len(x)] @ x

    for size in (3, 3, 3, 3, 4, 4, 4, 4):
        assert_same(f(normal(size)), pt.tril(pt.ones((size, size))) @ normal(size))
    replayed(f, normal(4))


def test_aliasing():
    def scenario(decorate):
        @decorate
        def f(x, y):
            before = y.copy()
            x *= 2
            return before, y + 1, x[1:], y

        for pick in (lambda t: (t[:4], t[4:]), lambda t: (t[:4], t[2:6]), lambda t: (t, t), lambda t: (t, t[::-1])):
            for call in range(4):
                whole = normal(8, seed=call)
                results = f(*pick(whole))
                for index, result in enumerate(results):
                    result[...] += index + 1
                yield [whole, *results]

    compare(scenario)


def test_results_are_never_overwritten():
    def scenario(decorate):
        f, kept = decorate(lambda x: (pt.tanh(x) * 2 + 1, pt.ones(3))), [(normal(3), None)]
        for _ in range(8):
            kept.append(f(kept[-1][0]))
            kept[-1][1][0] += len(kept)
        yield from kept

    compare(scenario)


def test_a_failure_in_the_middle():
    def scenario(decorate):
        before, after = pt.zeros(3), pt.Variable(0.0, trainable=False)

        @decorate
        def f(x, index):
            before[...] += x
            picked = x[index]
            after.assign_add(picked.sum())
            return picked

        for index in (0, 1, 2, 7, 1, -9, 0):
            try:
                outcome = f(normal(3), pt.asarray([index]))
            except IndexError as error:
                outcome = error
            yield [repr(outcome), before, after]

    assert compare(scenario)._replay_count == 3
