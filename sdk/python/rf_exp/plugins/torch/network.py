"""Trains a PyTorch module as a Network."""

import json
import sys
from collections.abc import Callable
from typing import BinaryIO

import torch
from torch import Tensor, nn

from rf_exp import (
    Batch,
    ConfigError,
    Description,
    Floats,
    ModelRequest,
    Network,
    Targets,
)
from rf_exp.plugins.torch import device, export
from rf_exp.plugins.torch.probe import probe
from rf_exp.plugins.torch.stepper import CudaStepper, Stepper

OPTIMIZERS: dict[str, Callable[..., torch.optim.Optimizer]] = {
    "adam": torch.optim.Adam,
    "adamw": torch.optim.AdamW,
    "sgd": torch.optim.SGD,
    "rmsprop": torch.optim.RMSprop,
}
# The running means that each optimiser keeps for a parameter, by default.
MOMENTS = {"adam": 2, "adamw": 2, "sgd": 0, "rmsprop": 1}


class TorchNetwork(Network):
    """arrange puts a batch from the runner into the layout that the module takes.

    Each step seeds the random streams from its number, so the count of steps is all their state.
    """

    def __init__(
        self,
        request: ModelRequest,
        make: Callable[[], nn.Module],
        arrange: Callable[[Tensor], Tensor],
        optimize: Callable[[list[nn.Parameter]], torch.optim.Optimizer],
    ) -> None:
        self._request, self._arrange, self._steps = request, arrange, 0
        self._device = device.select(request.config["device"])
        self._seed(0)
        self._module = make().to(self._device)
        # Three is unlike the I/Q axis, so that a mix-up of the two shows.
        self._example = torch.randn(3, *request.input).to(self._device)
        self._probe = probe(
            self._module, arrange(self._example.clone()), len(request.head.classes)
        )
        trained = [p for p in self._module.parameters() if p.requires_grad]
        if not trained:
            raise ConfigError(
                "",
                "the module has no parameters to train; keep its layers in attributes, or in an nn.ModuleList",
            )
        self._optimizer = optimize(trained)
        kind = CudaStepper if self._device.type == "cuda" else Stepper
        self._stepper = kind(self._optimizer)

    def describe(self) -> Description:
        copies = 1 + MOMENTS[self._request.config["optimizer"]]
        return Description(
            self._probe.layers,
            kernel_path=device.kernel_path(self._device),
            saved_bytes=copies * sum(p.nbytes for p in self._module.parameters()),
            embedding=self._probe.last.in_features if self._probe.last else 0,
        )

    def train(self, batch: Batch, targets: Targets) -> float:
        windows = self._stepper.stage(batch.data)
        classes = self._stepper.stage(targets.astype("int64"))
        self._stepper.wait()
        self._steps += 1
        self._seed(self._steps)
        self._module.train()
        if len(batch) == 1:
            for norm in self._probe.pointwise_norms:
                norm.eval()
        classes = classes.to(self._device, non_blocking=True)
        loss = nn.functional.cross_entropy(self._forward(windows), classes)
        return self._stepper.step(loss)

    def end_epoch(self, epoch: int, validation_loss: float) -> None:
        self._stepper.wait()

    def predict(self, batch: Batch) -> Floats:
        self._stepper.wait()
        self._seed(0)
        self._module.eval()
        with torch.no_grad():
            logits = self._forward(self._stepper.stage(batch.data))
        return logits.float().numpy(force=True)

    def embed(self, batch: Batch) -> tuple[Floats, Floats]:
        assert self._probe.last  # The runner asks only if describe has offered.
        inputs: list[Tensor] = []
        with self._probe.last.register_forward_pre_hook(
            lambda _, given: inputs.append(given[0])
        ):
            return self.predict(batch), inputs[-1].float().numpy(force=True)

    def save(self, file: BinaryIO, metadata: dict[str, str]) -> None:
        self._stepper.wait()
        # Pickle's bytes tell which strings are one object, and a resume must not change them.
        moments = {
            index: {sys.intern(name): value for name, value in state.items()}
            for index, state in self._optimizer.state_dict()["state"].items()
        }
        saved = {
            "module": self._module.state_dict(),
            "optimizer": moments,
            "steps": self._steps,
            "metadata": json.dumps(metadata),
        }
        torch.save(saved, file)

    def load(self, file: BinaryIO) -> None:
        self._stepper.wait()
        saved = torch.load(file, map_location="cpu", weights_only=True)
        self._module.load_state_dict(saved["module"])
        self._optimizer.load_state_dict(
            self._optimizer.state_dict() | {"state": saved["optimizer"]}
        )
        self._steps = saved["steps"]

    def export(self, file: BinaryIO, metadata: dict[str, str]) -> None:
        self._stepper.wait()
        file.write(export.to_onnx(self._module, self._arrange, self._example, metadata))

    def _forward(self, staged: Tensor) -> Tensor:
        windows = staged.to(self._device, non_blocking=True)
        logits: Tensor = self._module(self._arrange(windows))
        return logits

    def _seed(self, step: int) -> None:
        device.seed_all(self._request.seed + step, self._device)
