"""The hdf5 source."""

import shutil

import h5py
import numpy as np
import pytest
from conftest import ROOT
from rf_exp import ConfigError
from rf_exp.plugins.hdf5.collection import collect

# Writes down the phase and the I values of each window.
SPY = """
    #!/usr/bin/env python3
    import rf_exp

    def apply(batch):
        with open("seen.txt", "a") as seen:
            for window in batch.data[:, :, 0, 0].astype(int):
                print(batch.phase, *window, file=seen)
        return batch.data * 1e-3

    rf_exp.serve(rf_exp.Feature(name="spy", summary="Spies", build=lambda r: rf_exp.Step(r.input, apply)))
"""


def write(path, **datasets):
    with h5py.File(path, "w") as file:
        file.update(datasets)
    return str(path)


def open_arrays(*entries, where=None):
    default = {"dataset": "X", "axes": ["row", "time", "iq"], "labels": {}}
    return collect(
        {
            "arrays": [default | entry for entry in entries],
            "where": where or {},
            "simulated": False,
        }
    )


def test_the_example_learns_a_file_with_radiomls_layout(user):
    classes, snrs = (
        np.repeat(np.arange(24), 40),
        np.tile(np.repeat([0, 10, 20, 30], 10), 24),
    )
    starts = np.random.default_rng(1).uniform(size=(len(classes), 1))
    angles = 2 * np.pi * ((classes[:, None] - 12) / 25 * np.arange(1024) + starts)
    samples = np.stack([np.cos(angles), np.sin(angles)], axis=2).astype(np.float32)
    write(
        user.folder / "tones.hdf5",
        X=samples,
        Y=np.eye(24, dtype=np.int64)[classes],
        Z=snrs[:, None],
    )
    shutil.copy(ROOT / "examples/hdf5/radioml2018.cue", user.folder)
    command = [
        "run",
        "radioml2018.cue",
        "-t",
        "data=tones.hdf5",
        "--out",
        "out",
        "--set",
        "train.batch=16",
    ]
    user.rf_exp(*command)
    run = user.read("results")["runs"][0]
    assert run["simulated"]
    assert run["windows"] == {"train": 432, "validation": 144, "test": 144, "idle": 0}
    assert len(run["test"]["classes"]) == 24
    assert run["test"]["accuracy"] > 0.5

    with h5py.File(user.folder / "tones.hdf5", "r+") as file:
        file["X"][11, 0, 0] = 0
    assert "taken from the cache" not in user.rf_exp(
        *command, "--set", "train.epochs=10"
    )


@pytest.mark.parametrize("by", ["recording", "part"])
def test_no_window_spans_rows_and_no_row_lies_in_two_sets(user, by):
    rows = np.arange(200)
    write(
        user.folder / "rows.h5",
        X=np.broadcast_to(rows[:, None, None], (200, 50, 2)).astype("f4"),
        Y=rows % 2,
        Z=rows // 100,
    )
    user.write("spy.py", SPY)
    array = {
        "path": "rows.h5",
        "labels": {"protocol": {"dataset": "Y"}, "snr": {"dataset": "Z"}},
    }
    user.run(
        source={"use": "hdf5", "simulated": False, "arrays": [array]},
        windows={"length": 16},
        split={"by": by},
        features=[{"use": "./spy.py"}],
        tests={"grid": {"source.where.snr": [[1]]}},
    )
    sides = {}
    for line in (user.folder / "seen.txt").read_text().splitlines():
        phase, *values = line.split()
        (row,) = set(map(int, values))
        # Five neighbours of one class make a recording.
        sides.setdefault((row // 10, row % 2), set()).add(phase)
    assert len(sides) == 40
    assert set(map(frozenset, sides.values())) == {
        frozenset([phase]) for phase in ("train", "validation", "test")
    }


WANTED = np.random.default_rng(1).integers(-128, 128, (30, 7, 2, 3)) / 128
COMPLEX = WANTED[:, :, 0] + 1j * WANTED[:, :, 1]


@pytest.mark.parametrize(
    ("stored", "axes"),
    [
        (WANTED, "row time iq stream"),
        (WANTED.transpose(3, 2, 0, 1).astype(">f4"), "stream iq row time"),
        ((WANTED * 128).astype("i1"), "row time iq stream"),
        ((WANTED * 32768).astype("i2"), "row time iq stream"),
        (COMPLEX.transpose(0, 2, 1).astype("c8"), "row stream time"),
        (COMPLEX.view([("real", "f8"), ("imag", "f8")]), "row time stream"),
        (COMPLEX.reshape(-1, 3), "time stream"),
    ],
)
def test_each_layout_gives_the_same_samples(tmp_path, stored, axes):
    found = open_arrays(
        {"path": write(tmp_path / "a.h5", X=stored), "axes": axes.split()}
    )
    pieces = [
        found.read(index, offset, count)
        for index, recording in enumerate(found.recordings)
        for offset, count in [(0, 3), (3, 13), (16, recording.samples - 16)]
    ]
    np.testing.assert_array_equal(np.concatenate(pieces), WANTED.reshape(-1, 2, 3))


def test_labels_come_from_numbers_texts_and_constants(tmp_path):
    path = write(
        tmp_path / "a.h5",
        X=np.ones((3, 4, 2)),
        n=[1, 0, 1],
        f=np.float32([0.1, -0.0, 10]),
        t=["é", "b", "c"],
    )
    labels = {
        "n": {"dataset": "n", "names": ["no", "yes"]},
        "f": {"dataset": "f"},
        "t": {"dataset": "t"},
        "day": 2,
    }
    found = open_arrays({"path": path, "labels": labels}, where={"f": [0.1, 0]})
    assert [recording.labels for recording in found.recordings] == [
        {"n": "no", "f": "0", "t": "b", "day": "2", "part": "0"},
        {"n": "yes", "f": "0.1", "t": "é", "day": "2", "part": "0"},
    ]


@pytest.mark.parametrize(
    ("entry", "field", "cause"),
    [
        ({"path": "/absent.h5"}, "path", "there is no file"),
        ({"path": __file__}, "path", "not a whole HDF5 file"),
        ({"dataset": "x"}, "dataset", "it has: X, Y, Z, bytes, empty"),
        ({"dataset": "bytes"}, "dataset", "holds uint8"),
        ({"dataset": "empty"}, "dataset", "is empty"),
        ({"axes": ["row", "iq", "time"]}, "axes", "has the shape (3, 4, 2)"),
        ({"axes": ["time", "iq"]}, "axes", "name each axis once"),
        (
            {"labels": {"a": {"dataset": "X"}}},
            "labels.a.dataset",
            "the samples have 3 rows",
        ),
        (
            {"labels": {"a": {"dataset": "Y"}}},
            "labels.a.dataset",
            "row 2 is not one-hot",
        ),
        (
            {"labels": {"a": {"dataset": "Z", "names": ["a", "b"]}}},
            "labels.a.names",
            "the value -1",
        ),
        ({"labels": {"part": 1}}, "labels.part", "another name"),
    ],
)
def test_a_bad_field_is_blamed(tmp_path, entry, field, cause):
    path = write(
        tmp_path / "a.h5",
        X=np.ones((3, 4, 2)),
        Y=[[1, 0], [0, 1], [1, 1]],
        Z=[0, 1, -1],
        bytes=np.ones(3, "u1"),
        empty=[],
    )
    with pytest.raises(ConfigError) as refusal:
        open_arrays({"path": path} | entry)
    assert refusal.value.path == f"arrays[0].{field}"
    assert cause in refusal.value.message


def test_a_file_under_two_names_is_refused(tmp_path):
    path = write(tmp_path / "a.h5", X=np.ones((3, 4, 2)))
    (tmp_path / "b.h5").symlink_to(path)
    with pytest.raises(ConfigError, match="listed twice"):
        open_arrays({"path": path}, {"path": str(tmp_path / "b.h5")})


@pytest.mark.parametrize(
    ("where", "cause"),
    [({"snr": [5]}, "the values are: 10"), ({"sn": [10]}, "they have: snr")],
)
def test_a_filter_that_matches_nothing_is_refused(tmp_path, where, cause):
    path = write(tmp_path / "a.h5", X=np.ones((3, 4, 2)))
    with pytest.raises(ConfigError, match=cause):
        open_arrays({"path": path, "labels": {"snr": 10}}, where=where)


def test_a_sample_that_is_not_finite_is_refused(tmp_path):
    found = open_arrays({"path": write(tmp_path / "a.h5", X=[[[0, 1]], [[np.nan, 0]]])})
    with pytest.raises(ValueError, match='row 1 of "X" in .*a.h5 has NaN'):
        found.read(1, 0, 1)


def test_it_passes_plugin_check(user):
    write(user.folder / "a.h5", X=WANTED[..., 0], Y=np.arange(30) % 2)
    arrays = '[{path: "a.h5", labels: protocol: dataset: "Y"}]'
    fields = [f"--set=arrays={arrays}", "--set=simulated=true"]
    user.rf_exp("plugin", "check", "hdf5", *fields)
