"""Takes optimiser steps, and on a GPU keeps the runner's calls off their critical path."""

import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

# Such tensors are only copied from.
warnings.filterwarnings("ignore", "The given NumPy array is not writable")


class Stepper:
    """Does each thing at once."""

    def __init__(self, optimizer: torch.optim.Optimizer) -> None:
        self._optimizer = optimizer

    def stage(self, values: NDArray[Any]) -> Tensor:
        """Copies values out of the runner's memory, since a module may work in place on its input."""
        return torch.from_numpy(values).clone()

    def step(self, loss: Tensor) -> float:
        """Begins a step down the loss's gradient, and returns the loss."""
        self._descend(loss)
        return loss.item()

    def wait(self) -> None:
        """Must come between a step and any use of the module or the optimiser. Raises that step's error."""

    def _descend(self, loss: Tensor) -> None:
        self._optimizer.zero_grad()
        torch.autograd.backward(loss)
        self._optimizer.step()


class CudaStepper(Stepper):
    """Launches the backward pass from another thread, while the loss goes out and the next batch comes in.

    Kernels reach the one stream in the order of a plain loop, so the numbers are that loop's.
    """

    def __init__(self, optimizer: torch.optim.Optimizer) -> None:
        super().__init__(optimizer)
        self._thread = ThreadPoolExecutor(1)
        self._descent: Future[None] | None = None

    def stage(self, values: NDArray[Any]) -> Tensor:
        """The GPU fetches pinned memory without making the caller wait."""
        return torch.from_numpy(values).pin_memory()

    def step(self, loss: Tensor) -> float:
        value = loss.detach().to("cpu", non_blocking=True)
        arrived = torch.cuda.current_stream().record_event()  # type: ignore[no-untyped-call]
        self._descent = self._thread.submit(self._descend, loss)
        arrived.synchronize()
        return value.item()

    def wait(self) -> None:
        if self._descent:
            self._descent.result()
