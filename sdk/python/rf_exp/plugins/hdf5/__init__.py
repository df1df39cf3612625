"""Reads recordings from HDF5 files."""

from pathlib import Path

from rf_exp import Collection, OpenRequest, Source, serve
from rf_exp.plugins import require


def main() -> None:
    serve(
        Source(
            name="hdf5",
            summary="Rows of I/Q samples and their labels in HDF5 files, as in RadioML 2018",
            schema=Path(__file__).with_name("schema.cue").read_text(encoding="utf-8"),
            open=_open,
        )
    )


def _open(request: OpenRequest) -> Collection:
    require("h5py", "hdf5")
    from rf_exp.plugins.hdf5.collection import collect

    return collect(request.config)
