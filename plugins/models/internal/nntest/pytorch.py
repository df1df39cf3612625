"""Writes the models' fixtures: what PyTorch makes of each network.

Run it with PyTorch and NumPy installed: python pytorch.py

Windows, first weights and dropout masks come from rf-exp's counter-based random streams, which are
restated here, so the files hold only answers. They are computed in float64 and stored as float32, in
rf-exp's names and axis order.
"""

import json
import math
import struct
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

MODELS = Path(__file__).parents[2]
SEED = 1
# The windows in each step's batch. One more batch, of 6, is then scored.
ROWS = [6, 6, 6, 6, 1, 6, 6, 5, 6, 6]


def stream_at(seed: int, position: int) -> int:
    """random.At: SplitMix64."""
    z = (seed + (position + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def stream(purpose: str, *indices: int) -> int:
    """random.Seed, which hashes the purpose with FNV-1a."""
    name = 0xCBF29CE484222325
    for byte in purpose.encode():
        name = (name ^ byte) * 0x100000001B3 % 2**64
    seed = SEED
    for position in (0, name, *indices):
        seed = stream_at(seed, position)
    return seed


def uniform(seed: int, count: int, bound: float) -> Tensor:
    values = [((stream_at(seed, i) >> 40) / 2**23 - 1) * bound for i in range(count)]
    return torch.tensor(values, dtype=torch.float32).double()


def draw(counter: int) -> int:
    """The 24 random bits that kernel.Dropout gives a value."""
    bits = counter % 2**32
    bits = (bits ^ bits >> 16) * 0x85EBCA6B % 2**32
    return (bits ^ bits >> 13) * 0xC2B2AE35 % 2**32 >> 8


def dropout(
    x: Tensor, rate: float, step: int, layer: int, places: Tensor | None = None
) -> Tensor:
    """places holds the counter of each of a window's values. By default they count up."""
    counters = range(x[0].numel()) if places is None else places.flatten().tolist()
    keys = [stream("dropout", step, layer, row) for row in range(len(x))]
    bits = torch.tensor([[draw(key + i) for i in counters] for key in keys])
    keep = bits >= torch.tensor(rate, dtype=torch.float32) * 2**24
    return x * keep.reshape(x.shape) / (1 - rate)


def ours(tensor: Tensor) -> Tensor:
    """Views a PyTorch weight in rf-exp's axis order, which is the reverse."""
    return tensor.permute(*reversed(range(tensor.dim())))


class Network(nn.Module):
    """forward takes windows in rf-exp's axis order, and the step's number."""

    def __init__(self, shape: tuple[int, ...], classes: int) -> None:
        super().__init__()
        self.shape, self.classes = shape, classes
        # Parameters and statistics by their names in a checkpoint.
        self.arrays: dict[str, Tensor] = {}
        # The taps that a checkpoint holds, for weights that have some that meet only padding.
        self.taps: dict[str, slice] = {}

    def adopt(self, layers: Iterable[nn.Module], glorot: bool) -> None:
        """Registers the layers that have a weight and a bias, and draws those."""
        for index, layer in enumerate(layers):
            self.add_module(str(index), layer.double())
            weight = layer.get_parameter("weight")
            fan_in, fan_out = weight[0].numel(), weight[:, 0].numel()
            for name, parameter in layer.named_parameters():
                bound = fan_in**-0.5
                if glorot:
                    bound = math.sqrt(6 / (fan_in + fan_out)) * (name == "weight")
                values = uniform(stream(name, index), parameter.numel(), bound)
                ours(parameter.data).copy_(values.reshape(ours(parameter).shape))
                self.arrays[f"{index}.{name}"] = parameter

    def stored(self, name: str, tensor: Tensor) -> Tensor:
        return ours(tensor)[self.taps.get(name, slice(None))].clone()


class PaperNetwork(Network):
    def __init__(self) -> None:
        super().__init__((107, 4), 12)
        self.convs = [nn.Conv1d(i, o, 9) for i, o in [(4, 64), (64, 32), (32, 16)]]
        self.hidden, self.last = nn.Linear(6 * 16, 256), nn.Linear(256, self.classes)
        self.adopt([*self.convs, self.hidden, self.last], glorot=False)
        norms = [nn.BatchNorm1d(conv.out_channels).double() for conv in self.convs]
        self.norms = nn.ModuleList(norms)
        for index, norm in enumerate(norms):
            self.arrays |= {
                f"{index}.gamma": norm.weight,
                f"{index}.beta": norm.bias,
                f"{index}.running_mean": norm.get_buffer("running_mean"),
                f"{index}.running_variance": norm.get_buffer("running_var"),
            }

    def forward(self, x: Tensor, step: int) -> Tensor:
        for index, (conv, norm) in enumerate(zip(self.convs, self.norms, strict=True)):
            x = torch.max_pool1d(norm(torch.relu(conv(x.mT))), 2).mT
            x = dropout(x, 0.5, step, index) if self.training else x
        x = torch.relu(self.hidden(x.flatten(1)))
        logits: Tensor = self.last(dropout(x, 0.3, step, 3) if self.training else x)
        return logits


def pooled_steps(length: int, block: dict[str, Any]) -> list[int]:
    """The time steps that some pool of a block reads."""
    starts = range(0, length - block["pool"] + 1, block["stride"])
    return sorted({start + i for start in starts for i in range(block["pool"])})


def block_places(length: int, block: dict[str, Any]) -> Tensor:
    """An IQConv's dropout counts by slice of 16 filters, pooled step, I/Q and filter."""
    steps, filters = pooled_steps(length, block), torch.arange(block["filters"])
    rows = torch.zeros(length, 1, 1, dtype=torch.int64)
    rows[steps, 0, 0] = torch.arange(len(steps))
    return (
        32 * (filters // 16 * len(steps) + rows)
        + torch.tensor([[0], [16]])
        + filters % 16
    )


class HyperNetwork(Network):
    def __init__(self, shape: tuple[int, ...], config: dict[str, Any]) -> None:
        super().__init__(shape, 3)
        self.config, self.activation = config, getattr(torch, config["activation"])
        length, _, channels = shape
        self.convs, self.linears = [], []
        for index, block in enumerate(config["blocks"]):
            size, before = block["size"], (block["size"] - 1) // 2
            self.convs.append(
                nn.Conv2d(channels, block["filters"], (2, size), padding="same")
            )
            first = max(0, before - pooled_steps(length, block)[-1])
            self.taps[f"{index}.weight"] = slice(first, before + length)
            length = (length - block["pool"]) // block["stride"] + 1
            channels = block["filters"]
        inputs = length * 2 * channels
        for units in [*(dense["units"] for dense in config["dense"]), self.classes]:
            self.linears.append(nn.Linear(inputs, units))
            inputs = units
        self.adopt([*self.convs, *self.linears], glorot=True)

    def forward(self, x: Tensor, step: int) -> Tensor:
        for index, block in enumerate(self.config["blocks"]):
            x = self.activation(self.convs[index](x.transpose(1, 3))).transpose(1, 3)
            if self.training:
                x = dropout(
                    x, block["dropout"], step, index, block_places(x.shape[1], block)
                )
            x = torch.max_pool2d(
                x.transpose(1, 3), (1, block["pool"]), (1, block["stride"])
            )
            x = x.transpose(1, 3)
        x = x.flatten(1)
        for index, dense in enumerate(self.config["dense"]):
            x = self.activation(self.linears[index](x))
            if self.training:
                x = dropout(x, dense["dropout"], step, len(self.convs) + index)
        logits: Tensor = self.linears[-1](x)
        return logits


def windows(network: Network, step: int, rows: int) -> Tensor:
    values = uniform(stream("windows", step), rows * math.prod(network.shape), 1)
    return values.reshape(rows, *network.shape)


def write_safetensors(path: Path, tensors: dict[str, Tensor]) -> None:
    header: dict[str, object] = {"__metadata__": {"pytorch": torch.__version__}}
    data = b""
    for name, tensor in tensors.items():
        raw = tensor.detach().numpy().astype("<f4").tobytes()
        offsets = [len(data), len(data) + len(raw)]
        header[name] = {
            "dtype": "F32",
            "shape": list(tensor.shape),
            "data_offsets": offsets,
        }
        data += raw
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + data)


def train(network: Network, optimizer: torch.optim.Optimizer) -> dict[str, Tensor]:
    answers: dict[str, Tensor] = {}
    losses = []
    for step, rows in enumerate(ROWS):
        optimizer.zero_grad()
        targets = (step + 5 * torch.arange(rows)) % network.classes
        loss = nn.functional.cross_entropy(
            network(windows(network, step, rows), step), targets
        )
        torch.autograd.backward(loss)
        losses.append(loss.item())
        # Only Adam's state tells the gradients. The other optimisers show them in the weights.
        if step == 0 and isinstance(optimizer, torch.optim.Adam):
            for name, array in network.arrays.items():
                if array.grad is not None:
                    answers[f"gradient/{name}"] = network.stored(name, array.grad)
        optimizer.step()

    answers["losses"] = torch.tensor(losses)
    for name, array in network.arrays.items():
        answers[f"trained/{name}"] = network.stored(name, array)
    answers["logits"] = network.eval()(windows(network, len(ROWS), 6), 0)
    return answers


def write_hyper(path: Path, shape: tuple[int, ...], config: dict[str, Any]) -> None:
    keras: dict[str, Callable[..., torch.optim.Optimizer]] = {
        "adam": partial(torch.optim.Adam, eps=1e-7),
        "rmsprop": partial(torch.optim.RMSprop, alpha=0.9, eps=1e-7),
        "sgd": torch.optim.SGD,
    }
    network = HyperNetwork(shape, config)
    optimizer = keras[config["optimizer"]](network.parameters(), lr=config["rate"])
    answers = train(network, optimizer)
    if len(config["blocks"]) > 1 and config["optimizer"] == "adam":
        # Many of a later block's gradients are exactly 0, and a Fourier transform leaves rounding
        # errors there, which Adam scales up. Such networks' weights are compared under SGD.
        kept = ("gradient/", "losses")
        answers = {name: v for name, v in answers.items() if name.startswith(kept)}
    write_safetensors(path, answers)


def main() -> None:
    paper = PaperNetwork()
    answers = train(paper, torch.optim.Adam(paper.parameters(), lr=0.001))
    write_safetensors(MODELS / "papercnn/testdata/pytorch.safetensors", answers)

    cases = MODELS / "hypercnn/testdata/cases.json"
    for name, case in json.loads(cases.read_text()).items():
        write_hyper(
            cases.with_name(f"{name}.safetensors"), case["shape"], case["model"]
        )

    baseline = {
        "activation": "relu",
        "blocks": [{"filters": 64, "size": 16, "dropout": 0, "pool": 8, "stride": 8}],
        "dense": [{"units": 16, "dropout": 0}],
        "optimizer": "adam",
        "rate": 0.0001,
    }
    write_hyper(
        MODELS / "baselinecnn/testdata/pytorch.safetensors", (43, 2, 3), baseline
    )


if __name__ == "__main__":
    main()
