"""Reads samples from a dataset with any order of axes."""

from typing import Any

import numpy as np

from rf_exp import ConfigError, Floats

ORDER = ("time", "iq", "stream")


class Samples:
    """A dataset seen as rows, each with the shape (length, 2, streams)."""

    def __init__(self, dataset: Any, axes: list[str]) -> None:
        self._dataset, self._axes = dataset, axes
        dtype = dataset.dtype
        # MATLAB stores a complex number as a pair of fields.
        self._fields = dtype.names if dtype.names and len(dtype.names) == 2 else None
        part = dtype[0] if self._fields else dtype
        if part.kind not in "fic":
            raise ConfigError(
                "dataset",
                f"{self} holds {dtype}; samples must be floats, signed integers or complex",
            )
        self._scale = np.float32(
            2.0 ** (1 - 8 * part.itemsize) if part.kind == "i" else 1
        )
        self._complex = bool(self._fields) or part.kind == "c"

        sizes = dict(zip(axes, dataset.shape, strict=False))
        if (
            not len(axes) == len(sizes) == dataset.ndim
            or "time" not in sizes
            or sizes.get("iq") != (None if self._complex else 2)
        ):
            iq = (
                'and no "iq", as the samples are complex'
                if self._complex
                else 'and "iq" for one of length 2'
            )
            raise ConfigError(
                "axes",
                f'{self} has the shape {dataset.shape}; name each axis once, with "time" {iq}',
            )
        self.rows: int = sizes.get("row", 1)
        self.length: int = sizes["time"]
        self.streams: int = sizes.get("stream", 1)
        read = [axis for axis in axes if axis != "row"] + ["iq"] * self._complex
        self._order = [read.index(axis) for axis in ORDER if axis in read]

    def __str__(self) -> str:
        return f'"{self._dataset.name.lstrip("/")}" in {self._dataset.file.filename}'

    def read(self, row: int, start: int, stop: int) -> Floats:
        wanted = {"row": row, "time": slice(start, stop)}
        values = self._dataset[
            tuple(wanted.get(axis, slice(None)) for axis in self._axes)
        ]
        if self._complex:
            parts = (
                [values[field] for field in self._fields]
                if self._fields
                else [values.real, values.imag]
            )
            values = np.stack(parts, axis=-1)
        samples: Floats = np.multiply(
            values.transpose(self._order), self._scale, dtype=np.float32
        )
        if not np.isfinite(samples).all():
            raise ValueError(
                f"row {row} of {self} has NaN or infinite samples; mend it, or leave its labels out with `where`"
            )
        return samples.reshape(-1, 2, self.streams)
