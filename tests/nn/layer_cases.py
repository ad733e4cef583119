"""Calls of layers that read the same for pytensor and for PyTorch."""

import numpy as np

HIDDEN = np.triu(np.ones((4, 4), bool), 1)
PADDED = np.arange(4) >= np.array([[4], [2], [3]])


def case(name, *arguments, shapes, call=lambda layer, *inputs: layer(*inputs), **options):
    """A class, its arguments, the shapes of its floating inputs, and how to call it."""
    return name, arguments, options, shapes, call


def attending(**options):
    def call(layer, x, *rest):
        convert = getattr(x, "new_tensor", None)  # PyTorch takes no arrays
        given = {
            name: convert(value).bool() if convert and isinstance(value, np.ndarray) else value
            for name, value in options.items()
        }
        return layer(x, *(rest or (x, x)), **given)

    return call


def with_pair(layer, x, h, c):
    return layer(x, (h, c))


LAYERS = {
    "rms norm": case("RMSNorm", 5, shapes=[(2, 3, 5)]),
    "rms norm, eps": case("RMSNorm", 5, 0.5, shapes=[(4, 5)]),
    "group norm": case("GroupNorm", 2, 6, shapes=[(3, 6, 4, 5)]),
    "plain group norm": case("GroupNorm", 2, 6, 0.1, False, shapes=[(3, 6)]),
    "conv1d": case("Conv1d", 4, 6, 3, 2, 1, 2, 2, shapes=[(2, 4, 11)]),
    "conv1d, same": case("Conv1d", 4, 3, 3, padding="same", bias=False, shapes=[(2, 4, 7)]),
    "transposed": case("ConvTranspose2d", 4, 6, (3, 2), 2, 1, (1, 0), 2, shapes=[(2, 4, 5, 3)]),
    "transposed, dilated": case("ConvTranspose2d", 3, 2, 2, (1, 2), 0, 2, 1, False, 3, shapes=[(2, 3, 4, 3)]),
    "transposed, sparse": case("ConvTranspose2d", 4, 4, 2, 3, groups=4, shapes=[(1, 4, 3, 3)]),
    "self-attention": case("MultiheadAttention", 6, 2, shapes=[(4, 3, 6)], call=attending(attn_mask=HIDDEN)),
    "fused attention": case(
        *("MultiheadAttention", 6, 3),
        batch_first=True,
        shapes=[(3, 4, 6)],
        call=attending(need_weights=False, attn_mask=HIDDEN, key_padding_mask=PADDED),
    ),
    "cross-attention": case(
        *("MultiheadAttention", 6, 2),
        kdim=3,
        vdim=5,
        shapes=[(2, 3, 6), (4, 3, 3), (4, 3, 5)],
        call=attending(key_padding_mask=PADDED, average_attn_weights=False),
    ),
    "attention, added mask": case(
        *("MultiheadAttention", 6, 2),
        shapes=[(4, 3, 6), (6, 4, 4)],
        call=lambda layer, x, mask: layer(x, x, x, attn_mask=mask),
    ),
    "attention, no batch": case("MultiheadAttention", 6, 2, bias=False, shapes=[(2, 6), (4, 6), (4, 6)]),
    "lstm": case("LSTM", 3, 4, shapes=[(5, 2, 3)]),
    "deep lstm": case("LSTM", 3, 4, 2, True, True, 0, True, shapes=[(2, 5, 3), (4, 2, 4), (4, 2, 4)], call=with_pair),
    "lstm, no batch": case("LSTM", 3, 4, 2, False, True, shapes=[(5, 3), (2, 4), (2, 4)], call=with_pair),
    "gru": case("GRU", 3, 4, bias=False, shapes=[(5, 3)]),
    "deep gru": case("GRU", 3, 4, 2, True, True, 0, True, shapes=[(2, 5, 3), (4, 2, 4)]),
}
HAVE_CHANNELS = ("GroupNorm", "Conv1d", "ConvTranspose2d")

ACTIVATIONS = [
    "elu",
    "glu",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "leaky_relu",
    "logsigmoid",
    "mish",
    "relu6",
    "selu",
    "softplus",
    "softsign",
]
# Each takes the module of functions, and a tensor of shape (2, 4, 6).
FUNCTIONS = {name: lambda f, x, name=name: getattr(f, name)(3 * x) for name in ACTIVATIONS} | {
    "options": lambda f, x: f.elu(x, 0.3) + f.leaky_relu(x, 0.4) + f.softplus(x, 2.5) + f.hardtanh(x, -0.2, 0.7),
    "mse_loss": lambda f, x: f.mse_loss(x[0], x[1], reduction="none") + f.mse_loss(x[0], x[1], reduction="sum"),
    "l1_loss": lambda f, x: f.l1_loss(x[0], x[1]) + f.l1_loss(x[0], x[1], reduction="none"),
    "huber_loss": lambda f, x: f.huber_loss(x[0], x[1]) + f.huber_loss(x[0], x[1], delta=0.4, reduction="none"),
    "binary": lambda f, x: f.binary_cross_entropy_with_logits(30 * x[0], f.sigmoid(x[1])),
    "weighted binary": lambda f, x: f.binary_cross_entropy_with_logits(
        x[0], f.sigmoid(x[1]), abs(x[0].detach()), pos_weight=abs(x[1, 0].detach()), reduction="none"
    ),
    "kl_div": lambda f, x: f.kl_div(f.log_softmax(x[0], -1), f.softmax(x[1], -1), reduction="batchmean"),
    "kl_div of logs": lambda f, x: f.kl_div(x[0], x[1], log_target=True, reduction="sum"),
    "kl_div with zeros": lambda f, x: f.kl_div(x[0], f.relu(x[1].detach()), reduction="none"),
}


def draws(shapes):
    rng = np.random.default_rng(0)
    return [rng.normal(size=shape) for shape in shapes]


def results_of(nested):
    if isinstance(nested, tuple):
        return [result for part in nested for result in results_of(part)]
    return [] if nested is None else [nested]
