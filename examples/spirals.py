"""Trains a network to tell three spirals apart, and saves it for serve.c: ``python spirals.py spirals.ptf``."""

from __future__ import annotations

import math
import sys

import pytensor as pt
from pytensor import nn

ARMS, BATCH, STEPS = 3, 128, 600


def spirals(count: int) -> tuple[pt.Tensor, pt.Tensor]:
    """Random points in the plane, and the arm that each lies on."""
    arms, radii = pt.random.integers(0, ARMS, count), pt.random.uniform(0.1, 1.0, count)
    angles = 4 * radii + arms.astype(radii.dtype) * (2 * math.pi / ARMS) + pt.random.normal(0.0, 0.15, count)
    return pt.stack([radii * pt.cos(angles), radii * pt.sin(angles)], axis=1), arms


def main(path: str) -> None:
    pt.random.seed(0)
    network = nn.Sequential(nn.Linear(2, 32), nn.tanh, nn.Linear(32, 32), nn.tanh, nn.Linear(32, ARMS))
    optimizer = pt.optim.Adam(network.parameters(), lr=0.01)

    @pt.function
    def step() -> pt.Tensor:
        points, arms = spirals(BATCH)
        optimizer.zero_grad()
        loss = nn.cross_entropy(network(points), arms)
        loss.backward()
        optimizer.step()
        return loss

    @pt.function
    def predict(points: pt.Tensor) -> pt.Tensor:
        """How likely each arm is."""
        return nn.softmax(network(points))

    for done in range(1, STEPS + 1):
        loss = step()
        if done % 100 == 0:
            print(f"step {done}: loss {loss.item():.4f}")
    predict.save(path, (pt.zeros((1, 2)),), (pt.zeros((BATCH, 2)),))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python spirals.py FILE")
    main(sys.argv[1])
