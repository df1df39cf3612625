"""A model builds networks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rf_exp.batch import Batch, Shape
from rf_exp.plugin import Config, Plugin
from rf_exp.task import Head

# Each window's class index.
Targets = NDArray[np.int32]


@dataclass(frozen=True)
class ModelRequest:
    """Asks for a freshly initialised network."""

    config: Config
    input: Shape
    head: Head
    # The most windows that one call will bring.
    batch: int = 256
    # The most that training will last.
    epochs: int = 10
    # 64 bits that name the initial weights and every later draw, such as dropout's.
    seed: int = 1


@dataclass(frozen=True)
class Layer:
    """One line of a network's summary."""

    # What the layer does, as in "conv 64 x 9, relu".
    name: str
    output: Shape
    # Counts the trained values.
    parameters: int


@dataclass(frozen=True)
class Description:
    """Tells users what was built."""

    layers: Sequence[Layer]
    # Names the arithmetic in use. Results are the same bytes only on one path.
    kernel_path: str = ""
    # Rough guesses at the time to train on one window, and at what save writes. `vet` estimates from
    # them; 0 means unknown.
    seconds_per_window: float = 0
    saved_bytes: int = 0
    # Counts the values that embed gives for each window. 0 means that none are offered.
    embedding: int = 0


class Network(ABC):
    """A model built for one input shape and head. After a cancelled call the runner discards it."""

    @abstractmethod
    def describe(self) -> Description:
        """Is called once, after the build."""

    @abstractmethod
    def train(self, batch: Batch, targets: Targets) -> float:
        """Takes one optimiser step, and returns the batch's mean loss before that step."""

    def end_epoch(self, epoch: int, validation_loss: float) -> None:
        """Is called after each epoch's validation and before its checkpoint.

        epoch counts from 0. The loss is NaN if the split has no validation set.
        """

    @abstractmethod
    def predict(self, batch: Batch) -> ArrayLike:
        """Returns logits of the shape (windows, classes). It must not change the network."""

    def embed(self, batch: Batch) -> tuple[ArrayLike, ArrayLike]:
        """Returns predict's logits, and the last layer's input as (windows, Description.embedding)."""
        raise NotImplementedError("it gives no embeddings")

    @abstractmethod
    def save(self, file: BinaryIO, metadata: dict[str, str]) -> None:
        """Writes all that training needs to go on to the same bytes.

        That is the weights, the optimiser's state and the position of any random stream. metadata
        holds the class names and the simulated mark; store it where the format has room.
        """

    @abstractmethod
    def load(self, file: BinaryIO) -> None:
        """Restores what save wrote, into a network built from the same configuration, input and head."""

    def export(self, file: BinaryIO, metadata: dict[str, str]) -> None:
        """Writes the loaded network as ONNX, from "input" to "logits", for any batch size."""
        raise NotImplementedError("it cannot be exported")


@dataclass(frozen=True, kw_only=True)
class Model(Plugin):
    kind = "model"
    # Called before training, also by `vet`, and many times in one process. Refuse a shape that does
    # not fit with a ConfigError.
    build: Callable[[ModelRequest], Network]
