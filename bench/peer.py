"""Trains paper-cnn in PyTorch on tensors already in memory, and prints windows per second."""

import argparse
import time

import torch
from torch import nn

BATCH, CHANNELS, LENGTH, CLASSES = 256, 4, 1024, 12
LAYOUTS = {
    "channels-first": torch.contiguous_format,
    "channels-last": torch.channels_last,
}
WARM_UP_STEPS = 5


def paper_cnn() -> nn.Module:
    """The paper's network with 1x9 Conv2d, which unlike Conv1d has a channels-last layout."""
    layers: list[nn.Module] = []
    for inputs, outputs in [(CHANNELS, 64), (64, 32), (32, 16)]:
        layers += [nn.Conv2d(inputs, outputs, (1, 9)), nn.ReLU(inplace=True)]
        layers += [nn.BatchNorm2d(outputs), nn.MaxPool2d((1, 2)), nn.Dropout(0.5)]
    layers += [
        nn.Flatten(),
        nn.Linear(1936, 256),
        nn.ReLU(inplace=True),
        nn.Dropout(0.3),
    ]
    return nn.Sequential(*layers, nn.Linear(256, CLASSES))


def windows_per_second(layout: torch.memory_format, steps: int) -> float:
    network = paper_cnn()
    for parameter in network.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=layout)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.001, fused=True)
    windows = torch.randn(BATCH, CHANNELS, 1, LENGTH).contiguous(memory_format=layout)
    targets = torch.randint(CLASSES, (BATCH,))

    def seconds(count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(windows), targets).backward()
            optimizer.step()
        return time.perf_counter() - start

    seconds(WARM_UP_STEPS)
    return steps * BATCH / seconds(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layout", choices=LAYOUTS)
    parser.add_argument("threads", type=int)
    parser.add_argument("steps", type=int)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(arguments.threads)
    print(windows_per_second(LAYOUTS[arguments.layout], arguments.steps))


if __name__ == "__main__":
    main()
