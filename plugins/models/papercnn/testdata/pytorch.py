"""Writes pytorch.safetensors: what PyTorch makes of the paper's network.

Run it with PyTorch and NumPy installed: python pytorch.py

Windows, first weights and dropout masks come from rf-exp's counter-based random streams, which are
restated here, so the file holds only answers. It is computed in float64 and stored as float32, in
rf-exp's names and axis order.
"""

import json
import struct
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

SEED, LENGTH, CHANNELS, CLASSES = 1, 107, 4, 12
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


def ours(tensor: Tensor) -> Tensor:
    """Views a PyTorch weight in rf-exp's axis order, which is the reverse."""
    return tensor.permute(*reversed(range(tensor.dim())))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convs = [
            nn.Conv1d(i, o, 9) for i, o in [(CHANNELS, 64), (64, 32), (32, 16)]
        ]
        self.norms = [nn.BatchNorm1d(conv.out_channels) for conv in self.convs]
        self.hidden, self.last = nn.Linear(6 * 16, 256), nn.Linear(256, CLASSES)
        self.weighted = [*self.convs, self.hidden, self.last]
        self.registered = nn.ModuleList([*self.convs, *self.norms])
        self.double()
        for index, layer in enumerate(self.weighted):
            fan_in = layer.get_parameter("weight")[0].numel()
            for name, parameter in layer.named_parameters():
                values = uniform(stream(name, index), parameter.numel(), fan_in**-0.5)
                ours(parameter.data).copy_(values.reshape(ours(parameter).shape))

    def dropout(self, x: Tensor, rate: float, step: int, layer: int) -> Tensor:
        if not self.training:
            return x
        keys = [stream("dropout", step, layer, row) for row in range(len(x))]
        bits = torch.tensor(
            [[draw(key + i) for i in range(x[0].numel())] for key in keys]
        )
        keep = bits >= torch.tensor(rate, dtype=torch.float32) * 2**24
        return x * keep.reshape(x.shape) / (1 - rate)

    def forward(self, x: Tensor, step: int) -> Tensor:
        """x is [window, time, channel]."""
        for index, (conv, norm) in enumerate(zip(self.convs, self.norms, strict=True)):
            x = torch.max_pool1d(norm(torch.relu(conv(x.mT))), 2)
            x = self.dropout(x.mT, 0.5, step, index)
        x = self.dropout(torch.relu(self.hidden(x.flatten(1))), 0.3, step, 3)
        return self.last(x)

    def trained(self) -> Iterator[tuple[str, Tensor]]:
        for index, layer in enumerate(self.weighted):
            for name, parameter in layer.named_parameters():
                yield f"{index}.{name}", parameter
        for index, norm in enumerate(self.norms):
            yield f"{index}.gamma", norm.weight
            yield f"{index}.beta", norm.bias


def windows(step: int, rows: int) -> Tensor:
    values = uniform(stream("windows", step), rows * LENGTH * CHANNELS, 1)
    return values.reshape(rows, LENGTH, CHANNELS)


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


def main() -> None:
    network = Network()
    optimizer = torch.optim.Adam(network.parameters(), lr=0.001)
    answers: dict[str, Tensor] = {}
    losses = []
    for step, rows in enumerate(ROWS):
        optimizer.zero_grad()
        targets = (step + 5 * torch.arange(rows)) % CLASSES
        loss = nn.functional.cross_entropy(network(windows(step, rows), step), targets)
        loss.backward()
        losses.append(loss.item())
        if step == 0:
            for name, parameter in network.trained():
                assert parameter.grad is not None
                answers[f"gradient/{name}"] = ours(parameter.grad).clone()
        optimizer.step()

    answers["losses"] = torch.tensor(losses)
    for name, parameter in network.trained():
        answers[f"trained/{name}"] = ours(parameter)
    for index, norm in enumerate(network.norms):
        answers[f"trained/{index}.running_mean"] = norm.get_buffer("running_mean")
        answers[f"trained/{index}.running_variance"] = norm.get_buffer("running_var")
    answers["logits"] = network.eval()(windows(len(ROWS), 6), 0)
    write_safetensors(Path(__file__).with_suffix(".safetensors"), answers)


if __name__ == "__main__":
    main()
