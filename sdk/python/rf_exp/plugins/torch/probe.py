"""Learns what a module is by passing one batch through it."""

import traceback
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm

from rf_exp import ConfigError, Layer, Shape


@dataclass(frozen=True)
class Probe:
    layers: list[Layer]
    # The dense layer that comes last, if one does. Its input is the embedding.
    last: nn.Linear | None
    # The batch-norms that see one value of each channel in a window, and so cannot train on a lone window.
    pointwise_norms: list[nn.Module]


def probe(module: nn.Module, windows: Tensor, classes: int) -> Probe:
    """Also gives lazy layers their sizes. A module that does not fit is a ConfigError."""
    outputs = _output_shapes(module, windows, classes)
    names = {layer: name for name, layer in module.named_modules()}
    uncounted = {
        parameter for parameter in module.parameters() if parameter.requires_grad
    }
    layers = []
    for layer, shape in outputs.items():
        # A layer's inner ones have come before it, unless it uses their weights without calling them.
        own = uncounted.intersection(layer.parameters())
        uncounted -= own
        if own or not any(layer.children()):
            name = f"{names[layer]} {type(layer).__name__}".strip()
            layers.append(Layer(name, shape[1:] or (1,), sum(p.numel() for p in own)))

    weighted = [
        layer for layer in outputs if any(True for _ in layer.parameters(recurse=False))
    ]
    last = weighted[-1] if weighted else None
    return Probe(
        layers,
        last
        if isinstance(last, nn.Linear) and outputs[last] == (len(windows), classes)
        else None,
        [
            layer
            for layer, shape in outputs.items()
            if isinstance(layer, _BatchNorm) and set(shape[2:]) <= {1}
        ],
    )


def _output_shapes(
    module: nn.Module, windows: Tensor, classes: int
) -> dict[nn.Module, Shape]:
    """Gives the shape that each layer last gave, in the order in which they finished."""
    outputs: dict[nn.Module, Shape] = {}

    def note(layer: nn.Module, _: object, output: object) -> None:
        first = output[0] if isinstance(output, tuple) and output else output
        outputs.pop(layer, None)
        outputs[layer] = tuple(first.shape) if isinstance(first, Tensor) else ()

    with ExitStack() as hooks, torch.no_grad():
        for layer in module.modules():
            if not isinstance(layer, torch.jit.ScriptModule):  # These take no hooks.
                hooks.enter_context(layer.register_forward_hook(note))
        try:
            logits = module.eval()(windows)
        except torch.OutOfMemoryError:
            raise
        except RuntimeError as error:
            # This is how PyTorch refuses sizes that do not fit, and a search then draws again.
            raise ConfigError(
                "",
                f"the module fails on a batch of the shape {tuple(windows.shape)}: {_trace(error)}",
            ) from error
    wanted = (len(windows), classes)
    if not isinstance(logits, Tensor) or logits.shape != wanted:
        given = (
            f"the shape {tuple(logits.shape)}"
            if isinstance(logits, Tensor)
            else f"a {type(logits).__name__}"
        )
        raise ConfigError(
            "",
            f"forward gives {given} for {len(windows)} windows and {classes} classes; "
            f"it must give logits of the shape {wanted}",
        )
    return outputs | {module: wanted}


def _trace(error: Exception) -> str:
    """Gives the error, and its traceback without the frames through which PyTorch calls each layer."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame
        for frame in report.stack[1:]
        if not Path(frame.filename).match("torch/nn/modules/module.py")
    ]
    return f"{error}\n{''.join(report.format()).rstrip()}"
