"""A small residual network. It knows nothing of rf-exp."""

from blocks import Residual
from torch import Tensor, nn


class ResNet(nn.Module):
    """Takes (windows, channels, time)."""

    def __init__(
        self,
        shape: tuple[int, int],
        classes: int,
        width: int = 32,
        depth: int = 3,
        taps: int = 7,
    ) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Conv1d(shape[0], width, taps, stride=2))
        for _ in range(depth):
            self.body.extend([Residual(width, taps), nn.MaxPool1d(2)])
        self.head = nn.Linear(width, classes)

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(windows).mean(dim=2))
        return logits
