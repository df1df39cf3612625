"""The memory that is shared with the runner."""

import mmap
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from rf_exp.batch import ROW, Batch, Floats

SHARED_MEMORY_FD = 4
# A stretch inside one recording. The 16-byte layout is part of the protocol.
SPAN = np.dtype([("offset", np.int64), ("recording", np.int32), ("samples", np.int32)])


class SharedMemory:
    """Maps the runner's buffers as calls name them, and keeps them mapped."""

    def __init__(self) -> None:
        self._blocks: dict[int, mmap.mmap] = {}  # by offset

    def output(self, buffer: Any, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        if buffer.offset not in self._blocks:
            self._blocks[buffer.offset] = mmap.mmap(
                SHARED_MEMORY_FD, buffer.capacity, offset=buffer.offset
            )
        count = buffer.used // np.dtype(dtype).itemsize
        return np.frombuffer(self._blocks[buffer.offset], dtype, count)

    def input(self, buffer: Any, dtype: DTypeLike) -> NDArray[Any]:
        values = self.output(buffer, dtype)
        values.flags.writeable = False
        return values

    def batch(self, batch: Any) -> Batch:
        rows = self.input(batch.rows, ROW)
        data = self.input(batch.data, np.float32).reshape(len(rows), *batch.shape.axes)
        return Batch(data, rows, batch.phase, batch.epoch)


def fill(out: Floats, shape: tuple[int, ...], values: ArrayLike, giver: str) -> None:
    """Copies what a plugin's function gave to the start of out. Nothing is broadcast."""
    if values is None:
        raise TypeError(f"{giver} returned None, and must return an array")
    array = np.asarray(values)
    if array.shape != shape:
        raise ValueError(f"{giver} gave the shape {array.shape}, and must give {shape}")
    if np.iscomplexobj(array):
        raise TypeError(f"{giver} gave complex values, and must give real ones")
    np.copyto(out[: array.size].reshape(shape), array)
