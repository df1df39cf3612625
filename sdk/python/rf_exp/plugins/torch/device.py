"""Readies the device, and the random streams."""

import os
import random

import numpy as np
import torch

from rf_exp import ConfigError, threads, uses


def select(name: str) -> torch.device:
    """Readies "cpu" or "cuda" for a build."""
    torch.set_num_threads(threads())
    repeat_results()
    uses(versions={"torch": str(torch.__version__)})
    # A runner that only plans, as on a cluster's login node, needs no more than the shapes.
    if name == "cpu" or os.environ.get("RF_EXP_PLAN_ONLY") == "1":
        return torch.device("cpu")
    if not torch.cuda.is_available():
        cause = (
            "finds no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES"
            if torch.version.cuda
            else "was built without CUDA; install a build with it"
        )
        raise ConfigError(
            "device", f'PyTorch {torch.__version__} {cause}, or set device: "cpu"'
        )
    uses(
        versions={"cuda": str(torch.version.cuda)}, device=torch.cuda.get_device_name()
    )
    return torch.device("cuda")


def repeat_results() -> None:
    """Asks for kernels that give the same bytes each time, wherever PyTorch has them."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.set_deterministic_debug_mode("warn")
    # That mode would also launch a kernel to fill each new tensor.
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]


def kernel_path(device: torch.device) -> str:
    """PyTorch's sums on the CPU depend on the instruction set and on the number of threads."""
    if device.type == "cuda":
        return "torch cuda"
    return f"torch {torch.backends.cpu.get_cpu_capability().lower()} x{threads()}"


def seed_all(seed: int, device: torch.device) -> None:
    """Seeds each global stream that a module might draw from."""
    seed %= 2**32
    torch.default_generator.manual_seed(seed)
    if device.type == "cuda":
        torch.cuda.manual_seed(seed)
    random.seed(seed)
    np.random.seed(seed)
