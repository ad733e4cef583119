"""The pickles and checkpoints of version 0.1.0 load, and training goes on from them. What is stored must never change.

Run as a program, this writes such files for the installed version, in the folder that it is given.
"""

import functools
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import pytensor as pt
from pytensor import nn, optim

STORED = Path(__file__).parent / "stored" / "0.1.0"
# A few roundings of numbers near one. 0.1.0 kept no more than 16 bits of the state of a 16-bit parameter.
TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float32": 1e-5, "float64": 1e-12}
OPTIMIZERS = {
    "SGD": lambda x: optim.SGD(x, 0.125),
    "SGD with momentum": lambda x: optim.SGD(x, 0.125, 0.9, weight_decay=0.25),
    "lazy Nesterov": lambda x: optim.SGD(x, 0.125, 0.5, nesterov=True, lazy=True),
    "Adam": lambda x: optim.Adam(x, 0.25, (0.8, 0.95), 0.01, 0.25),
    "AdamW": lambda x: optim.AdamW(x, 0.25, weight_decay=0.5),
}
ACTIVATIONS = [nn.gelu, nn.log_softmax, nn.relu, nn.sigmoid, nn.silu, nn.softmax, nn.tanh, nn.layer_norm, nn.dropout]
ACTIVATIONS += [nn.global_avg_pool2d, nn.avg_pool2d, nn.max_pool2d, nn.attention, nn.cross_entropy, nn.mse_loss]
ACTIVATIONS += [pt.tanh, pt.exp, pt.sin, pt.abs, pt.square]
IDS = np.arange(4 * 6 * 6).reshape(4, 6, 6) ** 2 % 11 % 7


def wave(phase, shape, dtype):
    """Multiples of an eighth, which every float holds exactly."""
    return pt.asarray(np.round(8 * np.sin(phase + 2 * np.arange(np.prod(shape)))).reshape(shape) / 8, dtype=dtype)


def new_model(dtype):
    """Every class of layer."""
    return nn.Sequential(
        nn.Embedding(7, 2, dtype=dtype),
        nn.Conv2d(2, 4, (3, 2), padding=1, groups=2, bias=False, dtype=dtype),
        nn.BatchNorm(4, 0.01, 0.25, dtype=dtype),
        nn.silu,
        nn.MaxPool2d(3, 2),
        nn.Sequential(nn.Dropout(0.25), functools.partial(nn.gelu, approximate="tanh")),
        nn.global_avg_pool2d,
        nn.LayerNorm(4, 0.5, dtype=dtype),
        nn.Linear(4, 3, dtype=dtype),
    )


def trained(model):
    """The output before and after two steps, and the state then."""
    pt.random.seed(1)
    before, optimizer = model.eval()(IDS), optim.SGD(model.parameters(), 0.25)
    for _ in range(2):
        optimizer.zero_grad()
        nn.cross_entropy(model.train()(IDS), [0, 1, 2, 1]).backward()
        optimizer.step()
    return {"before": before, "after": model.eval()(IDS), **model.state_dict()}


def new_optimizer(name, dtype):
    """Of a variable and a plain leaf."""
    leaf = pt.Tensor(wave(1, (2,), dtype), stop_gradient=False)
    return OPTIMIZERS[name]({"variable": pt.Variable(wave(0, (3, 1), dtype)), "leaf": leaf})


def stepped(optimizer, steps):
    """The parameters after steps that take their gradients each way: dense, accumulated and sparse."""
    variable, leaf = optimizer.parameters
    for step in steps:
        grads = {"variable": wave(step, (3, 1), variable.dtype), "leaf": wave(-step, (2,), leaf.dtype)}
        if step % 3 == 2:
            grads["variable"] = pt.SelectedRows([0, 2], grads["variable"][:2], 3)
        variable.grad, leaf.grad = grads.values()
        optimizer.step(None if step % 3 == 1 else grads)
    optimizer.zero_grad()
    return {"variable": variable, "leaf": leaf}


def resumed(name, dtype, checkpoint):
    optimizer = new_optimizer(name, dtype)
    with pt.no_grad():
        for parameter, value in zip(optimizer.parameters, checkpoint["parameters"], strict=True):
            parameter[...] = pt.astype(value, dtype)
    optimizer.lr = 9
    optimizer.load_state_dict(checkpoint["optimizer"])
    return optimizer


def unpickled(name):
    return pickle.loads(pickle.loads((STORED / "pickles.pickle").read_bytes())[name])


def assert_as_stored(name, dtype, tensors):
    expected = json.loads((STORED / "results.json").read_text())[f"{name}, {dtype}"]
    assert list(tensors) == list(expected)
    for key, values in expected.items():
        found = pt.astype(tensors[key], pt.float64).numpy().ravel()
        np.testing.assert_allclose(found, values, TOLERANCES[dtype], TOLERANCES[dtype], err_msg=key)


@pytest.mark.parametrize("dtype", TOLERANCES)
def test_a_pickled_model_goes_on_training(dtype):
    model = unpickled(f"model, {dtype}")
    assert not any(module.training for module in model.modules())
    assert {x.dtype.name for x in model.parameters()} == {dtype}
    assert_as_stored("model", dtype, trained(model))


@pytest.mark.parametrize("dtype", TOLERANCES)
def test_a_models_checkpoint_goes_on_training(dtype):
    model = new_model(dtype)
    model.load_state_dict(pt.load(STORED / f"{dtype}.safetensors")["model"])
    assert_as_stored("model", dtype, trained(model))


@pytest.mark.parametrize("dtype", TOLERANCES)
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_a_pickled_optimizer_goes_on(name, dtype):
    optimizer = unpickled(f"{name}, {dtype}")
    assert [(type(x), x.dtype) for x in optimizer.parameters] == [(pt.Variable, dtype), (pt.Tensor, dtype)]
    assert_as_stored(name, dtype, stepped(optimizer, range(3, 6)))


@pytest.mark.parametrize("dtype", TOLERANCES)
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_an_optimizers_checkpoint_goes_on(name, dtype):
    optimizer = resumed(name, dtype, pt.load(STORED / f"{dtype}.safetensors")[name])
    assert_as_stored(name, dtype, stepped(optimizer, range(3, 6)))


def test_a_pickled_optimizer_still_steps_the_model_that_was_pickled_with_it():
    model, optimizer = unpickled("together")
    assert model[0].weight is model[1].weight
    model(pt.ones(2)).sum().backward()
    optimizer.step()
    assert_as_stored("together", "float32", model.state_dict())


def test_pickled_attributes():
    module = unpickled("attributes")
    assert module.activations == ACTIVATIONS
    assert (module.dtype, module.mask.tolist(), module.parameters()) == (pt.bfloat16, [True, False], [])
    assert module.state_dict()["frozen.scale"].tolist() == [1.5]


def test_a_pickled_generator_goes_on():
    generator, fresh = unpickled("generator"), pt.random.Generator(5)
    fresh.normal(), fresh.spawn(2)
    assert generator.state == fresh.state == tuple(pt.load(STORED / "float32.safetensors")["generator"])
    assert generator.integers(2**62, shape=3).tolist() == fresh.integers(2**62, shape=3).tolist()


def write(folder):
    generator, module, tied = pt.random.Generator(5), nn.Module(), nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 2))
    generator.normal(), generator.spawn(2)
    module.activations, module.dtype, module.mask = ACTIVATIONS, pt.bfloat16, pt.asarray([True, False])
    module.frozen = {"scale": pt.Variable([1.5], trainable=False)}
    tied[1].weight = tied[0].weight
    optimizer = optim.AdamW(tied.parameters(), 0.25)
    optimizer.step([wave(0, x.shape, x.dtype) for x in tied.parameters()])
    values = {"generator": generator, "attributes": module, "together": (tied, optimizer)}
    pickles = {name: pickle.dumps(value) for name, value in values.items()}
    tied(pt.ones(2)).sum().backward()
    optimizer.step()
    results = {"together, float32": tied.state_dict()}

    for dtype in TOLERANCES:
        pt.random.seed(0)
        model = new_model(dtype)
        trained(model)
        model.zero_grad()
        pickles[f"model, {dtype}"] = pickle.dumps(model)
        checkpoint = {"model": model.state_dict(), "generator": generator.state}
        results[f"model, {dtype}"] = trained(model)
        for name in OPTIMIZERS:
            stepped(optimizer := new_optimizer(name, dtype), range(3))
            pickles[f"{name}, {dtype}"] = pickle.dumps(optimizer)
            checkpoint[name] = {"parameters": optimizer.parameters, "optimizer": optimizer.state_dict()}
            results[f"{name}, {dtype}"] = stepped(resumed(name, "float64", checkpoint[name]), range(3, 6))
        pt.save(folder / f"{dtype}.safetensors", checkpoint)
    (folder / "pickles.pickle").write_bytes(pickle.dumps(pickles))
    listed = {name: {key: x.reshape(-1).tolist() for key, x in each.items()} for name, each in results.items()}
    (folder / "results.json").write_text(json.dumps(listed) + "\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    write(folder)
