"""Under policy="explicit", the operands that the library adds to an op need not be on its device."""

import pytest

import pytensor as pt
from pytensor import errors


@pytest.fixture(autouse=True)
def context():
    with pt.Context(cpu_devices=2, policy="explicit"):
        yield


def ones_on(index):
    with pt.device(f"CPU:{index}"):
        return pt.ones((2, 3)) * 1


def variables_with_gradients():
    variables = []
    for index in range(2):
        with pt.device(f"CPU:{index}"):
            variables.append(pt.Variable(pt.ones(2)))
            (variables[-1] * 2).sum().backward()
    return variables


@pytest.mark.parametrize("draw", [lambda x: pt.nn.dropout(x, 0.5), pt.random.categorical])
def test_random_state_follows_the_input(draw):
    x = ones_on(1)
    assert draw(x).device == x.device


def test_a_draw_in_a_device_block():
    with pt.device("CPU:1"):
        assert pt.random.normal((2,)).device.endswith("CPU:1")


@pytest.mark.parametrize(("optimizer", "expected"), [(pt.optim.SGD, 0.5), (pt.optim.Adam, 0.75)])
def test_a_step_on_two_devices(optimizer, expected):
    variables = variables_with_gradients()
    optimizer(variables, lr=0.25).step()
    assert [v.tolist() for v in variables] == [pytest.approx([expected] * 2)] * 2
    assert [v.device[-1] for v in variables] == ["0", "1"]


def test_the_other_inputs_still_obey():
    x = ones_on(1)
    with pt.device("CPU:0"), pytest.raises(errors.InvalidArgumentError, match="placement policy"):
        pt.nn.dropout(x, 0.5)
