"""Times training through the torch plugin against the same module in a bare PyTorch loop.

It needs rf-exp on PATH, and the Python SDK with its torch extra in this Python.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import specs
import torch
from rf_exp.plugins.torch import device as devices
from rf_exp.plugins.torch import module, papers
from sides import ROOT, Sides, provenance
from torch import Tensor, nn

BATCH, LENGTH, CHANNELS, CLASSES = 256, 1024, 4, len(specs.PROTOCOLS)
EXAMPLE = ROOT / "examples/torch/resnet.py"
RESNET = {
    "use": "torch",
    "file": str(EXAMPLE),
    "class": "ResNet",
    "channelsFirst": True,
}
MODELS: dict[str, dict[str, Any]] = {
    "resnet": RESNET | {"args": {}},
    "wide-resnet": RESNET | {"args": {"width": 256}},
    "paper-cnn": {"use": "torch-paper-cnn"},
}
# The first epoch warms up, and the median of the others counts.
EPOCHS = 4


def through_plugin(sides: Sides, name: str, device: str, steps: int) -> float:
    """Windows a second in `rf-exp run`, with reading them and computing their features."""
    labels = [{"protocol": protocol} for protocol in specs.PROTOCOLS]
    spec = specs.data(sides.folder, labels, LENGTH, 1, steps * BATCH * 9 // 8) | {
        "split": {"by": "window", "validation": 0, "test": 1 / 9},
        "features": [{"use": "normalize", "method": "rms"}, {"use": "iq-mag-phase"}],
        "task": {"use": "protocol"},
        "model": MODELS[name] | {"device": device},
        "train": {"epochs": EPOCHS, "batch": BATCH},
    }
    record = provenance(sides.experiment(spec))["runs"][0]
    return float(record["train_windows"] / EPOCHS / median(record["epoch_seconds"][1:]))


def on_device(name: str, device: str) -> tuple[nn.Module, Tensor]:
    """A network, and a batch in the memory layout that the plugin gives it."""
    if name == "paper-cnn":
        windows = torch.randn(BATCH, 1, LENGTH, CHANNELS).permute(0, 3, 1, 2)
        network = papers.paper_cnn((LENGTH, CHANNELS), CLASSES)
    else:
        windows = torch.randn(BATCH, CHANNELS, LENGTH)
        resnet = module.load(EXAMPLE).ResNet
        network = resnet((CHANNELS, LENGTH), CLASSES, **MODELS[name]["args"])
    return network.to(device), windows.to(device)


def bare_loop(
    name: str, device: str, steps: int, threads: int, repeatable: bool
) -> float:
    """Windows a second on one batch that stays on the device. The loss is never read."""
    torch.set_num_threads(threads)
    if repeatable:
        devices.repeat_results()
    network, windows = on_device(name, device)
    targets = torch.randint(CLASSES, (BATCH,), device=device)
    optimizer = torch.optim.Adam(network.parameters())
    seconds = []
    for _ in range(EPOCHS):
        start = time.perf_counter()
        for _ in range(steps):
            optimizer.zero_grad()
            torch.autograd.backward(
                nn.functional.cross_entropy(network(windows), targets)
            )
            optimizer.step()
        torch.get_device_module(device).synchronize()
        seconds.append(time.perf_counter() - start)
    return steps * BATCH / median(seconds[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument(
        "--steps", type=int, default=4, help="in an epoch; try 200 on a GPU"
    )
    parser.add_argument("--rounds", type=int, default=3, help="turns for each side")
    arguments = parser.parse_args()
    device, steps, threads = arguments.device, arguments.steps, os.cpu_count() or 1
    program = shutil.which("rf-exp") or sys.exit("rf-exp is not on PATH; install it")

    where = torch.cuda.get_device_name() if device == "cuda" else "CPU"
    print(f"PyTorch {torch.__version__}, {where}, {threads} cores, windows/s\n")
    print(
        "| Model | `rf-exp run` | Bare loop | Ratio | Bare loop, any kernels | Ratio |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    # Like the plugin, each bare loop has a fresh process.
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as fresh,
    ):
        Path(folder, "rf-exp").symlink_to(Path(program).absolute())
        sides = Sides(Path(folder), threads)
        for name in arguments.models:
            turns = []
            for _ in range(arguments.rounds):
                turn = [through_plugin(sides, name, device, steps)]
                for repeatable in (True, False):
                    loop = fresh.submit(
                        bare_loop, name, device, steps, threads, repeatable
                    )
                    turn.append(loop.result())
                print(name, *map(round, turn), file=sys.stderr)
                turns.append(turn)
            ours, *bare = map(median, zip(*turns, strict=True))
            peers = " | ".join(f"{rate:,.0f} | {ours / rate:.2f}" for rate in bare)
            print(f"| {name} | {ours:,.0f} | {peers} |", flush=True)


if __name__ == "__main__":
    main()
