"""A physics-informed network: it learns to solve the heat equation from the equation alone, with no data."""

from __future__ import annotations

import math

import pytensor as pt
from pytensor import nn

DIFFUSIVITY, POINTS = 0.1, 128


def main(steps: int = 2000) -> float:
    """Solves u_t = DIFFUSIVITY * u_xx on the unit square, from a sine with cold ends. Gives the largest error."""
    pt.random.seed(0)
    network = nn.Sequential(nn.Linear(2, 24), nn.tanh, nn.Linear(24, 24), nn.tanh, nn.Linear(24, 1))
    optimizer = pt.optim.Adam(network.parameters())

    def temperature(x: pt.Tensor, t: pt.Tensor) -> pt.Tensor:
        """At one point. It meets the initial and boundary conditions whatever the network gives."""
        learned: pt.Tensor = network(pt.stack([x, t]))[0]
        return pt.sin(math.pi * x) + t * x * (1 - x) * learned

    def residual(x: pt.Tensor, t: pt.Tensor) -> pt.Tensor:
        u_t, u_xx = pt.grad(temperature, argnums=1), pt.grad(pt.grad(temperature))
        difference: pt.Tensor = u_t(x, t) - DIFFUSIVITY * u_xx(x, t)
        return difference

    @pt.function
    def step() -> pt.Tensor:
        x, t = pt.random.uniform(shape=(2, POINTS))
        optimizer.zero_grad()
        loss = pt.mean(pt.vmap(residual)(x, t) ** 2)
        loss.backward()
        optimizer.step()
        return loss

    for done in range(steps):
        optimizer.lr = 0.02 * (1 - done / steps)
        loss = step()
        if done % 200 == 0:
            print(f"step {done}: loss {loss.item():.2e}")

    x, t = pt.random.uniform(shape=(2, 1000))
    exact = pt.sin(math.pi * x) * pt.exp(-DIFFUSIVITY * math.pi**2 * t)
    with pt.no_grad():
        return float(abs(pt.vmap(temperature)(x, t) - exact).max())


if __name__ == "__main__":
    print(f"largest error: {main():.1e}")
