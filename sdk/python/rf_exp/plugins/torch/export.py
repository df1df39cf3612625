"""Writes a module as ONNX."""

import io
from collections.abc import Callable

import torch
from torch import Tensor, nn


class _Arranged(nn.Module):
    def __init__(self, module: nn.Module, arrange: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.module, self.arrange = module, arrange

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.module(self.arrange(windows))
        return logits


def to_onnx(
    module: nn.Module,
    arrange: Callable[[Tensor], Tensor],
    example: Tensor,
    metadata: dict[str, str],
) -> bytes:
    """Traces the module on an example batch, in the runner's layout."""
    import onnx  # Nothing else needs it.

    traced = io.BytesIO()
    torch.onnx.export(
        _Arranged(module, arrange).eval(),
        (example.clone(),),
        traced,  # type: ignore[arg-type]
        input_names=["input"],
        output_names=["logits"],
        dynamic_axes={"input": {0: "batch"}, "logits": {0: "batch"}},
        dynamo=False,
    )
    model = onnx.load_from_string(traced.getvalue())
    onnx.helper.set_model_props(model, metadata)
    return model.SerializeToString()
