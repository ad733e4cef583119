"""Optimizers, clipping and checkpoints."""

import numpy as np
import pytest

import pytensor as pt
from pytensor.distributed import Replicate, Shard, shard_tensor

from . import common
from .common import along, case, same, values

TOKENS, LABELS = np.arange(14).reshape(7, 2) * 5 % 9, np.arange(7) % 3


def _model(mesh=None):
    """The first mesh dimension splits the layers. The norm's variables stay plain."""
    pt.random.seed(0)
    wide = {"dtype": pt.float64}
    model = pt.nn.Sequential(
        pt.nn.Embedding(200, 3, **wide),
        lambda x: x.reshape(-1, 6),
        pt.nn.Linear(6, 5, **wide),
        pt.nn.gelu,
        pt.nn.Linear(5, 3, **wide),
        pt.nn.LayerNorm(3, **wide),
    )
    for layer, name, axis in [(0, "weight", 0), (2, "weight", 0), (2, "bias", 0), (4, "weight", 1)] if mesh else []:
        setattr(model[layer], name, shard_tensor(getattr(model[layer], name), mesh, {"d0": Shard(axis)}))
    return model


def _train(model, optimizer, tokens, steps, *, taped=False):
    losses = []
    for _ in range(steps):
        with pt.scope():
            with pt.GradientTape() as tape:
                loss = pt.nn.cross_entropy(model(tokens), LABELS)
            if taped:
                gradients, norm = pt.optim.clip_by_global_norm(tape.gradient(loss, optimizer.parameters), 0.5)
                optimizer.step(pt.optim.clip_by_value(gradients, 0.1))
            else:
                optimizer.zero_grad()
                loss.backward()
                norm = pt.optim.clip_grad_norm_(optimizer.parameters, 0.5)
                pt.optim.clip_grad_value_(optimizer.parameters, 0.1)
                optimizer.step()
            losses.append((float(loss), float(norm)))
    return losses


def check_training_matches_one_process(mesh):
    batch = shard_tensor(TOKENS, mesh, [Replicate()] * (mesh.ndim - 1) + [Shard(0)])
    for taped, make in [
        (True, lambda p: pt.optim.SGD(p, 0.1, 0.9)),
        (False, lambda p: pt.optim.AdamW(p, 0.05)),
        (False, lambda p: pt.optim.RMSprop([{"params": p[:1], "centered": True}, {"params": p[1:]}], weight_decay=0.1)),
    ]:
        reference = _model()
        expected = _train(reference, make(reference.parameters()), TOKENS, 3, taped=taped)
        for model, tokens in [(_model(), batch), (_model(mesh), TOKENS), (_model(mesh), batch)]:
            with case(taped, type(model[0].weight), type(tokens)):
                same(_train(model, make(model.parameters()), tokens, 3, taped=taped), expected)
                for actual, wanted in zip(model.parameters(), reference.parameters(), strict=True):
                    same(actual, wanted, 1e-7)


def check_a_leaf_is_stepped_by_a_whole_gradient(mesh):
    x = pt.Tensor(values(5, 4), process_mesh=mesh, placements=along(mesh, 1), stop_gradient=False)
    pt.optim.SGD([x], 0.25).step([pt.asarray(values(5, 4))])
    same(x, 0.75 * values(5, 4))


def check_checkpoints_load_on_other_meshes(mesh):
    """Resumes from its own file, and from those that jobs of other sizes have left."""
    reference, model = _model(), _model(mesh)
    expected = _train(reference, pt.optim.Adam(reference.parameters(), 0.05), TOKENS, 3)
    optimizer = pt.optim.Adam(model.parameters(), 0.05)
    _train(model, optimizer, TOKENS, 1)
    state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": 1}
    pt.save(common.folder / f"{mesh.shape}.safetensors", state)

    backwards = pt.distributed.ProcessMesh(mesh.process_ids[::-1])
    paths = sorted(common.folder.glob("*.safetensors"))
    assert paths
    for path, resumed in [(paths[0], _model()), *((path, _model(backwards)) for path in paths)]:
        optimizer, loaded = pt.optim.Adam(resumed.parameters()), pt.load(path)
        resumed.load_state_dict(loaded["model"])
        optimizer.load_state_dict(loaded["optimizer"])
        same(_train(resumed, optimizer, TOKENS, 2), expected[1:])
    with pytest.raises(FileNotFoundError):
        pt.save(common.folder / "missing" / "file", state)
