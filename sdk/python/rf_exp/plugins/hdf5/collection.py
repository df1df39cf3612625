"""Turns rows into recordings.

A file does not tell which rows were cut from one capture, but such rows are mostly neighbours. So a
recording is a run of neighbours with the same labels, and a split by recording keeps them together.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rf_exp import Collection, Config, ConfigError, Floats, Labels, Recording, Segment
from rf_exp.plugins.hdf5.datasets import open_dataset, open_file
from rf_exp.plugins.hdf5.labels import Indices, groups, read_column, text
from rf_exp.plugins.hdf5.samples import Samples

PARTS = 10
NOTE = (
    "An HDF5 file does not tell which rows come from one capture, so a split keeps only neighbouring "
    "rows together; if a label tells, split by that."
)


@dataclass(frozen=True)
class Part:
    """Rows with the same labels, laid end to end. Each is a segment, so no window spans two."""

    entry: Config
    samples: Samples
    labels: Labels
    rows: Indices

    def recording(self, simulated: bool) -> Recording:
        length = self.samples.length
        # A further test set leaves out what was trained on by this name, so `where` must not change it.
        labels = ", ".join(
            f"{name}={value}" for name, value in sorted(self.labels.items())
        )
        return Recording(
            name=f"{Path(self.entry['path']).name}:{self.entry['dataset'].lstrip('/')} ({labels})",
            samples=len(self.rows) * length,
            streams=self.samples.streams,
            labels=self.labels,
            sample_rate_hz=self.entry.get("sampleRateHz", 0),
            segments=(Segment(i * length, length) for i in range(len(self.rows))),
            simulated=simulated,
        )

    def read(self, offset: int, count: int) -> Floats:
        length, end = self.samples.length, offset + count
        pieces = [
            self.samples.read(
                int(self.rows[i]),
                max(offset - i * length, 0),
                min(end - i * length, length),
            )
            for i in range(offset // length, (end - 1) // length + 1)
        ]
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)


def collect(config: Config) -> Collection:
    parts: list[Part] = []
    for index, entry in enumerate(config["arrays"]):
        try:
            _refuse_twins(entry, config["arrays"][:index])
            parts += _parts(entry)
        except ConfigError as error:
            raise ConfigError(f"arrays[{index}].{error.path}", error.message) from error
    for name, values in config["where"].items():
        parts = _keep(parts, name, [text(value) for value in values])
    return Collection(
        [part.recording(config["simulated"]) for part in parts],
        read=lambda recording, offset, count: parts[recording].read(offset, count),
        notes=[NOTE] if any(part.samples.rows > 1 for part in parts) else [],
    )


def _refuse_twins(entry: Config, earlier: list[Config]) -> None:
    """The same rows under two names could lie on both sides of the split."""
    path = Path(entry["path"])
    for other in earlier:
        if other["dataset"].strip("/") != entry["dataset"].strip("/"):
            continue
        if path.exists() and path.samefile(other["path"]):
            raise ConfigError(
                "path", "this dataset of this file is listed twice; leave one out"
            )
        if path.name == Path(other["path"]).name and entry["labels"] == other["labels"]:
            raise ConfigError(
                "labels",
                f"{other['path']} has the same name and labels; add a label that tells the two apart",
            )


def _parts(entry: Config) -> Iterator[Part]:
    file = open_file(entry["path"])
    samples = Samples(open_dataset(file, entry["dataset"], "dataset"), entry["axes"])
    if "part" in entry["labels"]:
        raise ConfigError(
            "labels.part", "this source sets the label `part` itself; use another name"
        )
    columns = {
        name: read_column(file, name, given, samples.rows)
        for name, given in sorted(entry["labels"].items())
    }
    for labels, rows in groups(columns, samples.rows):
        for number, members in enumerate(np.array_split(rows, min(PARTS, len(rows)))):
            yield Part(entry, samples, labels | {"part": str(number)}, members)


def _keep(parts: list[Part], name: str, values: list[str]) -> list[Part]:
    found = dict.fromkeys(part.labels[name] for part in parts if name in part.labels)
    if not found:
        raise ConfigError(
            f"where.{name}",
            f"no row has this label; they have: {', '.join(parts[0].labels)}",
        )
    if absent := [value for value in values if value not in found]:
        raise ConfigError(
            f"where.{name}",
            f"no row has {name}={absent[0]}; the values are: {', '.join(list(found)[:30])}",
        )
    return [part for part in parts if part.labels.get(name) in values]
