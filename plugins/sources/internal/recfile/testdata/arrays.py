"""Writes this folder's files with NumPy and SciPy. Sample n of stream s is v - (v+1)j, with v = n + 100s."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy import io  # type: ignore[import-untyped]

here = Path(__file__).parent
v = np.arange(30).reshape(3, 10, 1) + np.array([0, 100])
z = v - 1j * (v + 1)  # windows, time, streams
rows, flat = z[:, :, 0], z[:, :, 0].ravel()


def iq(x: Any, axis: int) -> Any:
    return np.stack([x.real, x.imag], axis)


for name, array in {
    "complex64": flat.astype("<c8"),
    "big-endian": flat.astype(">c16"),
    "iq-first": iq(flat, 0),
    "iq-last-fortran": np.asfortranarray(iq(flat, 1), dtype="f4"),
    "int16": iq(flat, 1).astype("i2"),
    "streams": z.reshape(30, 2).T.copy(),
    "radioml": iq(rows, 1).astype("f4"),
    "windows-streams": np.asfortranarray(z),
    "names": np.array(["FM", "QPSK ü", "FM"]),
}.items():
    np.save(here / name, array)
np.savez(here / "stored", X=iq(rows, 2), y=np.array([7, 8, 7]))
np.savez_compressed(here / "packed", X=iq(rows, 2), y=np.eye(4)[[3, 0, 3]])
io.savemat(here / "plain.mat", {"x": flat, "fs": 1e6, "note": "text", "s": {"a": 1}})
io.savemat(here / "packed.mat", {"X": rows.T, "y": [7.0, 8, 7]}, do_compression=True)
io.wavfile.write(here / "int16.wav", 48000, iq(flat, 1).astype("i2"))
io.wavfile.write(here / "float.wav", 48000, iq(flat, 1).astype("f4"))
