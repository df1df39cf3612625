"""Seeded draws from Table 2 of arXiv 2204.13819. Run it to rewrite the file that lists them."""

import json
import random
from pathlib import Path
from typing import TypedDict

FILE = Path(__file__).parents[1] / "plugins/models/hypercnn/testdata/draws.json"
COUNT, SEED, CLASSES = 20, 1, 3
DROPOUTS = [0, 0.15, 0.3, 0.45, 0.6]


class Block(TypedDict):
    filters: int
    size: int
    dropout: float
    pool: int
    stride: int


class Dense(TypedDict):
    units: int
    dropout: float


class Model(TypedDict):
    activation: str
    blocks: list[Block]
    dense: list[Dense]
    optimizer: str
    rate: float


class Draw(TypedDict):
    length: int
    streams: int
    batch: int
    model: Model


def lengths(draw: Draw) -> list[int]:
    """The samples that reach each block, and then the dense layers."""
    steps = [draw["length"]]
    for block in draw["model"]["blocks"]:
        steps.append((steps[-1] - block["pool"]) // block["stride"] + 1)
    return steps


def layer_flop(draw: Draw) -> list[int]:
    """Each layer's forward pass on one window by direct arithmetic, taps on padding included."""
    steps, channels, flop = lengths(draw), draw["streams"], []
    for length, block in zip(steps, draw["model"]["blocks"], strict=False):
        flop.append(8 * length * block["size"] * channels * block["filters"])
        channels = block["filters"]
    inputs = steps[-1] * 2 * channels
    for units in [*(dense["units"] for dense in draw["model"]["dense"]), CLASSES]:
        flop.append(2 * inputs * units)
        inputs = units
    return flop


def draw_any(source: random.Random) -> Draw:
    def pick(first: int, last: int, step: int = 1) -> int:
        return source.randrange(first, last + 1, step)

    blocks = [
        Block(
            filters=pick(16, 160, 16),
            size=pick(16, 160, 16),
            dropout=source.choice(DROPOUTS),
            pool=pick(5, 75, 10),
            stride=pick(5, 55, 10),
        )
        for _ in range(pick(1, 3))
    ]
    dense = [
        Dense(units=pick(10, 100, 10), dropout=source.choice(DROPOUTS))
        for _ in range(pick(1, 4))
    ]
    model = Model(
        activation=source.choice(["relu", "tanh", "sigmoid"]),
        blocks=blocks,
        dense=dense,
        optimizer=source.choice(["adam", "sgd", "rmsprop"]),
        rate=source.choice([0.01, 0.001, 0.0001, 0.00001]),
    )
    return Draw(
        length=pick(128, 512, 32),
        streams=pick(1, 6),
        batch=pick(32, 320, 32),
        model=model,
    )


def load() -> list[Draw]:
    draws: list[Draw] = json.loads(FILE.read_text())
    return draws


def main() -> None:
    source = random.Random(SEED)
    lines: list[str] = []
    while len(lines) < COUNT:
        if min(lengths(draw := draw_any(source))) > 0:
            lines.append(json.dumps(draw))
    FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
