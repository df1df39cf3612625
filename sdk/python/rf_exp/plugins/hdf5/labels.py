"""Reads each row's labels, and groups the rows by them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rf_exp import ConfigError, Labels
from rf_exp.plugins.hdf5.datasets import open_dataset

Indices = NDArray[np.intp]
# One-hot rows are read this many at a time.
BLOCK_ROWS = 1 << 16


@dataclass(frozen=True)
class Column:
    """One label of every row."""

    values: list[str]
    # An index into values for each row.
    codes: Indices


def text(value: object) -> str:
    """A value as a label. 10, 10.0 and "10" are the same."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value + 0, trim="-")
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def read_column(file: Any, name: str, given: Any, rows: int) -> Column:
    if not isinstance(given, dict):
        return Column([text(given)], np.zeros(rows, np.intp))
    field = f"labels.{name}"
    dataset = open_dataset(file, given["dataset"], f"{field}.dataset")
    if dataset.size == rows:
        values = np.ravel(dataset[()])
    elif dataset.ndim == 2 and len(dataset) == rows:
        values = np.concatenate(list(_hot_columns(dataset, f"{field}.dataset")))
    else:
        raise ConfigError(
            f"{field}.dataset",
            f"it has the shape {dataset.shape}, and the samples have {rows} rows; give one value or one one-hot row for each",
        )
    distinct, codes = np.unique(values, return_inverse=True)
    texts = [text(value) for value in distinct]
    if "names" in given:
        names = {str(index): name for index, name in enumerate(given["names"])}
        if unnamed := [value for value in texts if value not in names]:
            raise ConfigError(
                f"{field}.names",
                f"the file has the value {unnamed[0]}, and these name only 0 to {len(names) - 1}; name every value",
            )
        texts = [names[value] for value in texts]
    merged, recoded = np.unique(texts, return_inverse=True)  # Values may share a name.
    return Column(merged.tolist(), recoded[codes])


def _hot_columns(dataset: Any, field: str) -> Iterator[Indices]:
    for start in range(0, len(dataset), BLOCK_ROWS):
        hot = dataset[start : start + BLOCK_ROWS] != 0
        if (wrong := np.flatnonzero(hot.sum(axis=1) != 1)).size:
            raise ConfigError(
                field,
                f"row {start + wrong[0]} is not one-hot; give a dataset with one value or one class for each row",
            )
        yield hot.argmax(axis=1)


def groups(columns: dict[str, Column], rows: int) -> Iterator[tuple[Labels, Indices]]:
    """Yields each combination of labels, and its rows in the file's order."""
    combination = np.zeros(rows, np.intp)
    for column in columns.values():
        _, combination = np.unique(
            combination * len(column.values) + column.codes, return_inverse=True
        )
    ends = np.cumsum(np.bincount(combination))
    for members in np.split(np.argsort(combination, kind="stable"), ends[:-1]):
        yield (
            {name: c.values[c.codes[members[0]]] for name, c in columns.items()},
            members,
        )
