"""The specs that rf-exp is timed on, and their recordings of noise."""

from itertools import product
from pathlib import Path
from typing import Any

import draws
import numpy as np

PROTOCOLS, TRANSMITTERS = ["4G", "5G", "WiFi"], ["a", "b", "c", "d"]
SAMPLE_RATE_HZ = 7.68e6
SEARCHED_DRAW = 18
# The windows of each data set, and those of them that train.
WINDOWS, TRAINING_WINDOWS = 7200, 6480
LINEAR = {"use": "cnn", "layers": []}
CHANGES = ["phase", "carrier-offset", "noise", "gain", "multipath", "time-shift"]
AUGMENTATIONS = [f"random-{change}" for change in CHANGES]
# Changes to paper_cnn's spec that time one feature step, or the layers of `cnn`.
STEPS: dict[str, dict[str, Any]] = {
    f"`{name}`, into a linear model": {"features": [{"use": name}], "model": LINEAR}
    for name in [*AUGMENTATIONS, "spectrum", "spectrogram", "autocorrelation", "symbol"]
} | {
    "Train `cnn`: a residual block, global pooling and two heads": {
        "model": {"use": "cnn", "heads": ["protocol", "transmitter"]}
    }
}


def write_noise(path: Path, samples: int) -> Path:
    """Writes cf32 samples, unless the file exists."""
    if not path.exists():
        np.random.default_rng(list(path.name.encode())).standard_normal(
            2 * samples, dtype=np.float32
        ).tofile(path)
    return path


def data(
    folder: Path, classes: list[dict[str, str]], length: int, streams: int, count: int
) -> dict[str, Any]:
    """A spec's source, windows and split, with a recording for each class's labels."""
    samples = count // len(classes) * length * streams
    recordings = [
        {
            "path": str(
                write_noise(
                    folder / f"{'-'.join(labels.values())}-{count}.cf32", samples
                )
            ),
            "sampleRateHz": SAMPLE_RATE_HZ,
            "streams": streams,
            "labels": labels,
        }
        for labels in classes
    ]
    return {
        "source": {"use": "files", "recordings": recordings},
        "windows": {"length": length, "count": count, "skipIdle": False},
        "split": {"by": "window", "validation": 0.05, "test": 0.05},
    }


def paper_cnn(folder: Path, epochs: int) -> dict[str, Any]:
    """Paper 1's model, features, window and batch."""
    classes = [
        {"protocol": p, "transmitter": t} for p, t in product(PROTOCOLS, TRANSMITTERS)
    ]
    return data(folder, classes, 1024, 1, WINDOWS) | {
        "features": [{"use": "normalize", "method": "rms"}, {"use": "iq-mag-phase"}],
        "task": {"use": "joint"},
        "model": {"use": "paper-cnn"},
        "train": {"epochs": epochs, "batch": 256},
    }


def hyper_cnn(
    folder: Path, draw: draws.Draw, epochs: int, count: int = WINDOWS
) -> dict[str, Any]:
    """A draw, on paper 2's windows of 512 samples and six streams."""
    crop = {"use": "multi-stream", "streams": draw["streams"], "length": draw["length"]}
    return data(folder, [{"protocol": p} for p in PROTOCOLS], 512, 6, count) | {
        "features": [crop, {"use": "normalize", "method": "min-max"}],
        "task": {"use": "protocol"},
        "model": {"use": "hyper-cnn", **draw["model"]},
        "train": {"epochs": epochs, "batch": draw["batch"]},
    }


def search(folder: Path) -> dict[str, Any]:
    """A small Hyperband search around the largest draw, so that its trials are long."""
    return hyper_cnn(
        folder, draws.load()[SEARCHED_DRAW], epochs=3, count=3 * WINDOWS
    ) | {
        "search": {
            "space": {"model": {"rate": {"min": 1e-5, "max": 1e-3, "scale": "log"}}}
        }
    }
