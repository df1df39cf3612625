"""Times one peer on tensors already in memory, and prints its best layout's windows per second."""

import argparse
import importlib
import math
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import draws
import torch
from torch import Tensor, nn

PAPER_SHAPE, PAPER_CLASSES = (256, 4, 1, 1024), 12
LAYOUTS = [torch.channels_last, torch.contiguous_format]
ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "relu": lambda: nn.ReLU(inplace=True),
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
}
OPTIMIZERS: dict[str, Callable[..., torch.optim.Optimizer]] = {
    "adam": partial(torch.optim.Adam, fused=True),
    "sgd": partial(torch.optim.SGD, fused=True),
    "rmsprop": partial(torch.optim.RMSprop, alpha=0.9),
}

# One way to do the work: a call that takes one batch through it.
Step = Callable[[], object]
Axes = Callable[[int, int], tuple[int, int]]
AXES: list[Axes] = [lambda time, iq: (time, iq), lambda time, iq: (iq, time)]


def paper_cnn() -> nn.Module:
    """The paper's network with 1x9 Conv2d, which unlike Conv1d has a channels-last layout."""
    layers: list[nn.Module] = []
    for inputs, outputs in [(PAPER_SHAPE[1], 64), (64, 32), (32, 16)]:
        layers += [nn.Conv2d(inputs, outputs, (1, 9)), nn.ReLU(inplace=True)]
        layers += [nn.BatchNorm2d(outputs), nn.MaxPool2d((1, 2)), nn.Dropout(0.5)]
    layers += [nn.Flatten(), nn.Linear(1936, 256), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers, nn.Dropout(0.3), nn.Linear(256, PAPER_CLASSES))


def hyper_cnn(draw: draws.Draw, axes: Axes) -> nn.Module:
    """axes puts a size along time and one across I/Q in the order of the tensors' axes."""
    model, channels = draw["model"], draw["streams"]
    activation = ACTIVATIONS[model["activation"]]
    layers: list[nn.Module] = []
    for block in model["blocks"]:
        size = axes(block["size"], 2)
        layers += [nn.Conv2d(channels, block["filters"], size, padding="same")]
        layers += [activation(), nn.Dropout(block["dropout"])]
        layers += [nn.MaxPool2d(axes(block["pool"], 1), axes(block["stride"], 1))]
        channels = block["filters"]
    layers.append(nn.Flatten())
    inputs = draws.lengths(draw)[-1] * 2 * channels
    for dense in model["dense"]:
        layers += [nn.Linear(inputs, dense["units"]), activation()]
        layers += [nn.Dropout(dense["dropout"])]
        inputs = dense["units"]
    return nn.Sequential(*layers, nn.Linear(inputs, draws.CLASSES))


def lay_out(
    network: nn.Module, shape: tuple[int, ...], layout: torch.memory_format
) -> Tensor:
    """Puts the network's filters in a memory layout, and returns a batch in the same."""
    for parameter in network.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=layout)
    return torch.rand(shape).contiguous(memory_format=layout)


def training(network: nn.Module, windows: Tensor, method: str, rate: float) -> Step:
    optimizer = OPTIMIZERS[method](network.parameters(), lr=rate)
    targets = torch.randint(draws.CLASSES, (len(windows),))

    def step() -> None:
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(network(windows), targets))
        optimizer.step()

    return step


def train_paper_cnn(layout: torch.memory_format) -> Step:
    network = paper_cnn()
    return training(network, lay_out(network, PAPER_SHAPE, layout), "adam", 0.001)


def train_hyper_cnn(draw: draws.Draw, layout: torch.memory_format, axes: Axes) -> Step:
    network, model = hyper_cnn(draw, axes), draw["model"]
    shape = (draw["batch"], draw["streams"], *axes(draw["length"], 2))
    windows = lay_out(network, shape, layout)
    return training(network, windows, model["optimizer"], model["rate"])


def predict_with_pytorch(layout: torch.memory_format, parts: int) -> Step:
    network = paper_cnn().eval()
    batches = lay_out(network, PAPER_SHAPE, layout).chunk(parts)
    return torch.inference_mode()(lambda: [network(batch) for batch in batches])


def predict_with_onnx_runtime(parts: int) -> Step:
    runtime = importlib.import_module("onnxruntime")  # Only one environment has it.
    options = runtime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    batches = torch.rand(PAPER_SHAPE).chunk(parts)
    with tempfile.TemporaryDirectory() as folder:
        file, network = Path(folder, "model.onnx"), paper_cnn().eval()
        torch.onnx.export(network, batches[:1], file, input_names=["x"], dynamo=False)
        session = runtime.InferenceSession(file, options)
    return lambda: [session.run(None, {"x": batch.numpy()}) for batch in batches]


def ways(work: str) -> tuple[int, list[Callable[[], Step]]]:
    """The windows in a step, and the makers of every way to take it."""
    parts = (16, 1)  # Prediction may cut its batch into parts that stay in cache.
    paper: dict[str, list[Callable[[], Step]]] = {
        "train": [partial(train_paper_cnn, layout) for layout in LAYOUTS],
        "pytorch-predict": [
            partial(predict_with_pytorch, layout, n)
            for layout in LAYOUTS
            for n in parts
        ],
        "onnx-predict": [partial(predict_with_onnx_runtime, n) for n in parts],
    }
    if work in paper:
        return PAPER_SHAPE[0], paper[work]
    draw = draws.load()[int(work)]
    return draw["batch"], [
        partial(train_hyper_cnn, draw, layout, axes)
        for layout in LAYOUTS
        for axes in AXES
    ]


def time_steps(make: Callable[[], Step], threads: int, to: Connection) -> None:
    """Sends 0 when it is ready, and then each step's seconds, until it is killed."""
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    torch.set_num_threads(threads)
    step = make()
    to.send(0.0)
    while True:
        start = time.perf_counter()
        step()
        to.send(time.perf_counter() - start)


def median_seconds(
    make: Callable[[], Step], threads: int, budget: float, best: float
) -> float:
    """Times one way after a warm-up step, and gives up on it once it is clearly not the best.

    It runs in a process of its own, since some layouts of very long filters crash PyTorch.
    """
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=time_steps, args=(make, threads, sender))
    child.start()
    sender.close()
    patience = None if best == math.inf else 1.5 * best + 0.5
    times: list[float] = []
    try:
        receiver.recv()
        while (len(times) < 2 or sum(times[1:]) < budget) and receiver.poll(patience):
            times.append(receiver.recv())
    except EOFError:
        print("one layout crashed the peer, and is left out", file=sys.stderr)
        return math.inf
    finally:
        child.kill()
        child.join()
    return median(times[1:] or [math.inf])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("threads", type=int)
    parser.add_argument("seconds", type=float, help="for each layout")
    parser.add_argument(
        "work", help="train, pytorch-predict, onnx-predict or a draw's index"
    )
    arguments = parser.parse_args()
    windows, makers = ways(arguments.work)
    torch.optim.SGD([torch.zeros(1)])  # Its slow imports then come before the forks.
    best = math.inf
    for make in makers:
        best = min(
            best, median_seconds(make, arguments.threads, arguments.seconds, best)
        )
    if best == math.inf:
        sys.exit("every layout failed")
    print(windows / best)


if __name__ == "__main__":
    main()
