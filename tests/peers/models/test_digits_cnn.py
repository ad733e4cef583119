import numpy as np
import pytest
import torch

import digits_cnn
import pytensor as pt
from benchmarks import torch_vision


@pytest.fixture
def default_dtype(request):
    before = pt.get_default_dtype()
    pt.set_default_dtype(request.param)
    yield request.param
    pt.set_default_dtype(before)


# In float32, rounding sooner or later picks another of two nearly equal maxima, and the runs drift apart from there.
@pytest.mark.parametrize(
    ("default_dtype", "tolerance"), [("float64", 1e-9), ("float32", 1e-3)], indirect=["default_dtype"]
)
def test_the_first_losses_agree_with_torch(default_dtype, tolerance):
    pt.random.seed(0)
    images, labels = (tensor[: 20 * digits_cnn.BATCH] for tensor in digits_cnn.shuffled_digits())
    ours, theirs = digits_cnn.Network(), torch_vision.DigitsNetwork().to(getattr(torch, default_dtype))
    state = {name: torch.tensor(value.numpy()) for name, value in ours.state_dict().items()}
    theirs.load_state_dict({name: v.permute(3, 2, 0, 1) if v.ndim == 4 else v for name, v in state.items()})

    rate = digits_cnn.LEARNING_RATE
    batches = torch.tensor(images.numpy()).permute(0, 3, 1, 2), torch.tensor(labels.numpy())
    expected = torch_vision.train_epoch(theirs, torch.optim.Adam(theirs.parameters(), lr=rate), *batches)
    losses = digits_cnn.train_epoch(ours, pt.optim.Adam(ours.parameters(), lr=rate), images, labels)
    assert len(losses) == 20
    np.testing.assert_allclose(losses, expected, rtol=tolerance)


def test_it_reads_held_out_digits():
    assert digits_cnn.main() >= 0.97
