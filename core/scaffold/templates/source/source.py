"""A source for rf-exp."""

from functools import cache
from pathlib import Path

import numpy as np
import rf_exp
from numpy.typing import NDArray

SAMPLES = 20_000
POINTS = {"BPSK": 2, "QPSK": 4}


def open_recordings(request: rf_exp.OpenRequest) -> rf_exp.Collection:
    """Describes the recordings. For plain files of samples, give each its path and format, and no read."""
    recordings = [
        rf_exp.Recording(
            name=f"{modulation}-{take}",
            samples=SAMPLES,
            sample_rate_hz=1e6,
            labels={"protocol": modulation},
            simulated=True,  # Remove this only for samples that a radio received.
        )
        for modulation in POINTS
        for take in range(request.config["recordings"])
    ]

    @cache
    def simulate(recording: int) -> NDArray[np.complex128]:
        draw = np.random.default_rng([request.seed, recording])
        points = POINTS[recordings[recording].labels["protocol"]]
        symbols = np.exp(2j * np.pi * draw.integers(points, size=SAMPLES) / points)
        noise = draw.standard_normal(SAMPLES) + 1j * draw.standard_normal(SAMPLES)
        return np.asarray(
            symbols + noise * np.sqrt(10 ** (-request.config["snrDB"] / 10) / 2)
        )

    def read(recording: int, offset: int, samples: int) -> NDArray[np.complex128]:
        return simulate(recording)[offset : offset + samples]

    return rf_exp.Collection(recordings, read)


PLUGIN = rf_exp.Source(
    name="{{.Name}}",
    summary="Simulates BPSK and QPSK in noise",
    schema=Path(__file__).with_name("schema.cue").read_text(encoding="utf-8-sig"),
    open=open_recordings,
)
