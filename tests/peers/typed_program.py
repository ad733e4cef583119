"""The types that a user's program sees.

Nothing runs this: mypy checks it with the sources, and pyright in test_types.py. A line that ignores an error must have
one, since both report a comment that is not needed.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing_extensions import assert_type

import pytensor as pt
from pytensor import Tensor, nn


class Encoder(nn.Module):
    def __init__(self) -> None:
        self.first = nn.Linear(3, 4)
        self.rest: nn.Sequential = nn.Sequential(nn.relu, nn.Linear(4, 2))

    def forward(self, x: Tensor, *, scale: float = 1) -> dict[str, Tensor]:
        return {"code": self.rest(self.first(x)) * scale}


def modules(x: Tensor) -> None:
    assert_type(nn.Linear(3, 4)(x), Tensor)
    assert_type(nn.Conv1d(3, 4, 2)(x), Tensor)
    assert_type(nn.GroupNorm(2, 4)(x), Tensor)
    assert_type(nn.LSTM(3, 4)(x), tuple[Tensor, tuple[Tensor, Tensor]])
    assert_type(Encoder()(x, scale=2), dict[str, Tensor])
    assert_type(Encoder().eval()(x), dict[str, Tensor])
    Encoder()(x, scale="2")  # type: ignore[arg-type]
    Encoder()()  # type: ignore[call-arg]


def sequences(x: Tensor) -> None:
    assert_type(nn.Sequential(nn.Linear(3, 4), nn.relu, nn.Linear(4, 1))(x), Tensor)
    assert_type(nn.Sequential(nn.Linear(3, 4), nn.relu)(x), Tensor)
    assert_type(nn.Sequential(nn.Linear(3, 3), Encoder())(x), dict[str, Tensor])
    assert_type(nn.Sequential(nn.Sequential(nn.Dropout(), nn.GRU(3, 4)))(x), tuple[Tensor, Tensor])
    assert_type(nn.Sequential(*[nn.Linear(3, 3) for _ in range(4)])(x), Tensor)
    assert_type(nn.Sequential()(x), Tensor)


def tensors(x: Tensor, w: pt.Variable) -> None:
    assert_type(x @ w, Tensor)
    assert_type([[1.0]] @ x, Tensor)
    assert_type(2 * w + x, Tensor)
    assert_type(x[0].sum(), Tensor)
    assert_type(x.grad, Tensor | None)
    assert_type(w.grad, Tensor | None)
    assert_type(x.shape, tuple[int, ...])
    w.grad = None


def functions(x: Tensor) -> None:
    @pt.function
    def step(x: Tensor) -> tuple[Tensor, int]:
        return x, 1

    assert_type(step(x), tuple[Tensor, int])
    assert_type(pt.function(nn.Linear(3, 4))(x), Tensor)
    assert_type(pt.special.gammaln(x), Tensor)
    assert_type(pt.nn.Linear(3, 4).weight, pt.Variable)
