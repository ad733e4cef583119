"""The layers that are composed of several ops. Their values are compared with PyTorch's in tests/peers."""

import numpy as np
import pytest

import pytensor as pt
from nn.layer_cases import FUNCTIONS, HAVE_CHANNELS, LAYERS, draws, results_of
from pytensor import nn
from replaying import assert_same, check, normal, replayed


def make(case, dtype=pt.float32):
    name, arguments, options, shapes, call = case
    layout = {"channels_first": True} if name in HAVE_CHANNELS else {}
    layer = getattr(nn, name)(*arguments, **options, **layout, dtype=dtype)
    return layer, call, [pt.asarray(x, dtype=dtype) for x in draws(shapes)]


def check_replays_with_gradients(function, inputs, parameters=()):
    @pt.function
    def run(*inputs):
        with pt.GradientTape() as tape:
            tape.watch(inputs)
            results = results_of(function(*inputs))
            loss = sum((y * y).sum() for y in results)
        return [y.detach() for y in results], tape.gradient(loss, [*inputs, *parameters])

    check(run, *inputs)


@pytest.mark.parametrize("case", LAYERS.values(), ids=LAYERS)
def test_layers_replay(case):
    layer, call, inputs = make(case)
    check_replays_with_gradients(lambda *xs: call(layer, *xs), inputs, layer.parameters())


@pytest.mark.parametrize(
    "function",
    [
        *FUNCTIONS.values(),
        lambda f, x: f.interpolate(x, 7),
        lambda f, x: f.interpolate(x[None], scale_factor=(1.5, 2), mode="bicubic"),
        lambda f, x: f.attention(x, x[:1], x[1:], enable_gqa=True),
    ],
)
def test_functions_replay_and_keep_their_dtype(function):
    check_replays_with_gradients(lambda x: function(nn, x), [normal(2, 4, 6)])
    assert function(nn, normal(2, 4, 6).astype(pt.bfloat16)).dtype is pt.bfloat16


@pytest.mark.parametrize("case", LAYERS.values(), ids=LAYERS)
def test_layers_in_16_bits(case):
    layer, call, inputs = make(case, pt.float16)
    expected = call(layer.astype(pt.float64), *(x.astype(pt.float64) for x in inputs))
    for y, exact in zip(results_of(call(layer, *inputs)), results_of(expected), strict=True):
        assert (y.dtype, exact.dtype) == (pt.float16, pt.float64)
        np.testing.assert_allclose(y.numpy(), exact.numpy(), atol=5e-3)


def test_channels_last_is_the_same_work():
    x, w, b = normal(2, 4, 5, 6), normal(4, 4, 3, 2, seed=1), normal(4, seed=2)
    for function, inputs, first, last in [
        (nn.group_norm, x, (2, b, b), (2, b, b)),
        (nn.interpolate, x, ((3, 8), None, "bilinear"), ((3, 8), None, "bilinear")),
        (nn.conv_transpose2d, x, (w, b, 2), (w.transpose(2, 3, 1, 0), b, 2)),
        (nn.conv1d, x[0, None, :, 0], (w[..., 0], b, 1, (2, 0)), (w[..., 0].transpose(2, 1, 0), b, 1, (2, 0))),
    ]:
        expected = pt.moveaxis(function(inputs, *first, channels_first=True), 1, -1)
        np.testing.assert_allclose(function(pt.moveaxis(inputs, 1, -1), *last), expected, atol=1e-5)


def test_a_replay_sees_a_replaced_weight():
    layer, x = nn.GRU(3, 4), normal(5, 2, 3)
    run = pt.function(lambda x: layer(x)[0])
    with pt.no_grad():
        check(run, x)
        layer.weight_hh_l0 = pt.Variable(normal(12, 4))
        check(run, x)


def test_dropout_within_layers_follows_the_mode_and_replays():
    x, lstm, heads = normal(5, 2, 4), nn.LSTM(4, 4, 2, dropout=0.5), nn.MultiheadAttention(4, 2, 0.5)
    for layer, body in (lstm, lambda: lstm(x)[0]), (heads, lambda: heads(x, x, x)[0]):
        run = pt.function(body)
        with pt.no_grad():
            assert len({str(run().tolist()) for _ in range(3)}) == 3
            pt.random.seed(1)
            expected = body()
            pt.random.seed(1)
            assert_same(replayed(run), expected)
            layer.eval()
            check(run)


def test_is_causal_stands_for_a_mask():
    layer, x = nn.MultiheadAttention(4, 2), normal(5, 2, 4)
    expected = layer(x, x, x, attn_mask=np.triu(np.ones((5, 5), bool), 1))[0].numpy()
    for need_weights in (False, True):
        result = layer(x, x, x, need_weights=need_weights, is_causal=True)[0]
        np.testing.assert_allclose(result.numpy(), expected, atol=1e-6)


def test_extreme_and_empty_inputs():
    np.testing.assert_allclose(nn.rms_norm([[3e30, -3e30], [0, 0]]), [[1, -1], [0, 0]], rtol=1e-6)
    np.testing.assert_allclose(nn.rms_norm([3e-30, -3e-30], eps=0), [1, -1], rtol=1e-6)
    np.testing.assert_allclose(nn.group_norm([[3e30, -3e30]], 1), [[1, -1]], rtol=1e-6)
    assert nn.binary_cross_entropy_with_logits([1e4, -1e4], [0, 0], reduction="none").tolist() == [1e4, 0]
    assert nn.kl_div([-np.inf, 0.0], [0, 1]).item() == 0
    assert nn.l1_loss(pt.full(100_000, 3, dtype=pt.float16), 0).item() == 3
    assert nn.interpolate([[[1], [2]]], 4).tolist() == [[[1], [1], [2], [2]]]
    assert nn.group_norm(pt.ones((0, 3, 4)), 2).shape == (0, 3, 4)
    y, h = nn.GRU(3, 4)(pt.ones((0, 2, 3)), pt.ones((1, 2, 4)))
    assert y.shape == (0, 2, 4) and (h == 1).all()
    assert nn.LSTM(3, 4)(pt.ones((5, 0, 3)))[0].shape == (5, 0, 4)


X = pt.ones((2, 3, 4))


@pytest.mark.parametrize(
    ("culprit", "call"),
    [
        ("hidden_size", lambda: nn.LSTM(3, 0)),
        ("num_layers", lambda: nn.GRU(3, 2, 1.5)),
        ("dropout", lambda: nn.GRU(3, 2, dropout=2)),
        ("x must", lambda: nn.LSTM(3, 2)(X)),
        ("state must", lambda: nn.LSTM(4, 2)(X, X)),
        ("c must", lambda: nn.LSTM(4, 2)(X, (pt.ones((1, 3, 2)), X))),
        ("num_heads", lambda: nn.MultiheadAttention(4, 3)),
        ("key must", lambda: nn.MultiheadAttention(4, 2, kdim=3)(X, X, X)),
        ("their batch", lambda: nn.MultiheadAttention(4, 2)(X, X[:, :1], X[:, :1])),
        ("attn_mask", lambda: nn.MultiheadAttention(4, 2)(X, X, X, attn_mask=X)),
        ("key_padding_mask", lambda: nn.MultiheadAttention(4, 2)(X, X, X, pt.ones((3, 2), dtype=pt.int32))),
        ("enable_gqa", lambda: nn.attention(pt.ones((3, 3, 4)), X, X, enable_gqa=True)),
        ("num_groups", lambda: nn.group_norm(X, 3)),
        ("bias", lambda: nn.group_norm(X, 2, None, [1.0])),
        ("weight", lambda: nn.rms_norm(X, [1.0])),
        ("weight", lambda: nn.conv1d(X, X)),
        ("in_channels", lambda: nn.Conv1d(3.5, 2, 1)),
        ("out_channels", lambda: nn.ConvTranspose2d(4, -2, 1)),
        ("kernel_size", lambda: nn.Conv2d(4, 2, (3, 0))),
        ("groups", lambda: nn.Conv2d(4, 2, 1, groups=0.5)),
        ("padding", lambda: nn.Conv1d(4, 2, 1, 1, -1)(X)),
        ("axis=", lambda: nn.glu(X, dim=0)),
        ("axis=", lambda: pt.split(X, 2, dim=0)),
        ("axis=", lambda: pt.linalg.norm(X, dim=0)),
        ("stride", lambda: nn.Conv1d(4, 2, 1, 0)(X)),
        ("output_padding", lambda: nn.ConvTranspose2d(4, 2, 1, 2, 0, 2)(X[None])),
        ("padding", lambda: nn.ConvTranspose2d(4, 2, 1, 2, 5)(X[None])),
        ("scale_factor", lambda: nn.interpolate(X, 2, 2)),
        ("scale_factor", lambda: nn.interpolate(X, scale_factor=0.1)),
        ("size", lambda: nn.interpolate(X, (2, 2))),
        ("mode", lambda: nn.interpolate(X, 2, mode="bilinear")),
        ("delta", lambda: nn.huber_loss(X, X, delta=0)),
        ("reduction", lambda: nn.l1_loss(X, X, reduction="batchmean")),
        ("pos_weight", lambda: nn.binary_cross_entropy_with_logits(X, X, pos_weight=[1, 2])),
        ("every target", lambda: nn.huber_loss(pt.ones((2, 1)), pt.ones(2))),
    ],
)
def test_a_wrong_argument_is_named(culprit, call):
    with pytest.raises((TypeError, ValueError), match=culprit):
        call()
