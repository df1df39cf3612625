"""Makes what the runner would hand to a plugin, so that a test can call the plugin directly."""

import numpy as np
from numpy.typing import ArrayLike

from rf_exp.batch import ROW, Batch, Phase, Shape


def batch(
    windows: ArrayLike,
    phase: Phase = "train",
    epoch: int = 0,
    sample_rate_hz: float = 1e6,
) -> Batch:
    """Returns a read-only batch of windows that lie one after another in recording 0."""
    data = np.array(windows, dtype=np.float32)
    rows, index = np.zeros(len(data), ROW), np.arange(len(data))
    rows["offset"], rows["valid"] = index * data.shape[1], data.shape[1]
    rows["seed"], rows["sample_rate_hz"] = epoch << 32 | index, sample_rate_hz
    data.flags.writeable = rows.flags.writeable = False
    return Batch(data, rows, phase, epoch)


def noise(windows: int, shape: Shape, phase: Phase = "train", seed: int = 1) -> Batch:
    """Returns a batch of standard normal values."""
    return batch(np.random.default_rng(seed).standard_normal((windows, *shape)), phase)
