"""Parts of the network. An edit here also trains anew."""

import torch
from torch import Tensor, nn


class Residual(nn.Module):
    def __init__(self, width: int, taps: int) -> None:
        super().__init__()
        self.conv = nn.Conv1d(width, width, taps, padding="same", bias=False)
        self.norm = nn.BatchNorm1d(width)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(x + self.norm(self.conv(x)))
