"""A model for rf-exp. For a PyTorch module you need no plugin: see `rf-exp plugin show torch`."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import rf_exp
from numpy.typing import NDArray


class Network(rf_exp.Network):
    def __init__(self, request: rf_exp.ModelRequest) -> None:
        """Gets the fields of schema.cue, already checked. Every random draw comes from request.seed."""
        self.lags, self.rate = request.config["lags"], request.config["rate"]
        if self.lags > request.input[0]:
            raise rf_exp.ConfigError(
                "lags",
                f"a window has only {request.input[0]} samples; ask for fewer lags",
            )
        draw = np.random.default_rng(request.seed)
        self.weights = 0.01 * draw.standard_normal(
            (self.lags, len(request.head.classes))
        )

    def describe(self) -> rf_exp.Description:
        return rf_exp.Description(
            [
                rf_exp.Layer("autocorrelation", (self.lags,), 0),
                rf_exp.Layer("dense", self.weights.shape[1:], self.weights.size),
            ]
        )

    def forward(
        self, batch: rf_exp.Batch
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Gives each window's autocorrelation and logits."""
        x = batch.data.reshape(*batch.data.shape[:2], -1)
        sums = [
            np.einsum("wtc,wtc->w", x[:, lag:], x[:, : x.shape[1] - lag])
            for lag in range(self.lags)
        ]
        correlation = np.stack(sums, axis=1, dtype=np.float64) / x[0].size
        return correlation, correlation @ self.weights

    def train(self, batch: rf_exp.Batch, targets: rf_exp.Targets) -> float:
        """Takes one step of gradient descent on the cross-entropy. An epoch's last batch may be short."""
        correlation, logits = self.forward(batch)
        log_probability = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
        truth = np.eye(logits.shape[1])[targets]
        self.weights -= (
            self.rate * correlation.T @ (np.exp(log_probability) - truth) / len(batch)
        )
        return float(-np.sum(truth * log_probability) / len(batch))

    def predict(self, batch: rf_exp.Batch) -> NDArray[np.float64]:
        return self.forward(batch)[1]

    def save(self, file: BinaryIO, metadata: dict[str, str]) -> None:
        """Writes all that training needs to go on. An optimiser with a state must write that too."""
        np.save(file, self.weights)

    def load(self, file: BinaryIO) -> None:
        self.weights = np.load(file)


PLUGIN = rf_exp.Model(
    name="{{.Name}}",
    summary="Softmax regression on each window's autocorrelation",
    schema=Path(__file__).with_name("schema.cue").read_text(encoding="utf-8-sig"),
    build=Network,
)
