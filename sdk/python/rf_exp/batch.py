"""Windows, as features and models get them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

# The size of one window along each axis. Windows leave a source as (samples, 2, streams): time, then
# I and Q, then the receiver. Feature steps keep time first where they have a time axis.
Shape = tuple[int, ...]
Floats = NDArray[np.float32]
# An augmentation acts in "train" only.
Phase = Literal["train", "validation", "test", "predict"]

# Where one window came from. The 32-byte layout is part of the protocol.
ROW = np.dtype(
    [
        ("offset", np.int64),  # its first sample in its recording
        ("seed", np.uint64),  # names its random draws in this epoch
        ("sample_rate_hz", np.float64),  # 0 if the recording states none
        ("recording", np.int32),  # indexes the source's recordings
        ("valid", np.int32),  # the leading samples that are not zero padding
    ]
)


@dataclass(frozen=True)
class Batch:
    """Read-only views of the memory shared with the runner, valid only during the call.

    The last batch of an epoch may be short.
    """

    # Has the shape (windows, *shape).
    data: Floats
    # Has a ROW for each window: rows["seed"][i] is the seed of window i.
    rows: NDArray[np.void]
    phase: Phase
    # Counts from 0. It is 0 outside training.
    epoch: int

    def __len__(self) -> int:
        return len(self.rows)
