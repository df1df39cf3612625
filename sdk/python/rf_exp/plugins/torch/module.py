"""Builds the module that a spec names."""

import inspect
import math
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

import torch
from torch import Tensor, nn

from rf_exp import ConfigError, ModelRequest, Shape
from rf_exp.plugins.torch.network import OPTIMIZERS, TorchNetwork


def build(request: ModelRequest) -> TorchNetwork:
    config, shape = request.config, request.input
    if config["channelsFirst"]:
        shape = (math.prod(shape[1:]), shape[0])

    def make() -> nn.Module:
        maker = _find(Path(config["file"]), config["class"])
        return _call(maker, config["args"], shape, len(request.head.classes))

    def optimize(parameters: list[nn.Parameter]) -> torch.optim.Optimizer:
        try:
            return OPTIMIZERS[config["optimizer"]](
                parameters, lr=config["rate"], **config["optimizerArgs"]
            )
        except (TypeError, ValueError) as error:
            raise ConfigError(
                "optimizerArgs", f"{config['optimizer']} refuses them: {error}"
            ) from error

    arrange = (
        partial(_channels_first, shape)
        if config["channelsFirst"]
        else Tensor.contiguous
    )
    return TorchNetwork(request, make, arrange, optimize)


def _channels_first(shape: Shape, windows: Tensor) -> Tensor:
    return windows.reshape(-1, shape[1], shape[0]).transpose(1, 2).contiguous()


def _find(file: Path, name: str) -> Callable[..., object]:
    if file.suffix != ".py" or not file.is_file():
        raise ConfigError(
            "file",
            f"there is no Python file at {file}; give the .py file that defines {name}",
        )
    members = vars(load(file))
    maker: object = members.get(name)
    if not callable(maker):
        classes = [
            key
            for key, member in members.items()
            if isinstance(member, type) and issubclass(member, nn.Module)
        ]
        raise ConfigError(
            "class",
            f"{file.name} has no class or function {name}; its modules are: {', '.join(classes) or 'none'}",
        )
    return maker


def load(file: Path) -> ModuleType:
    """Imports a file as a member of its package, or else as Python would run it, with its folder on the path."""
    packages = list(
        takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents)
    )
    root = (packages or [file])[-1].parent
    sys.path.insert(0, str(root))
    if packages:
        name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(
            ".__init__"
        )
        if (other := sys.modules.get(packages[-1].name)) and other.__file__ != str(
            packages[-1] / "__init__.py"
        ):
            raise ConfigError(
                "file",
                f"the package {packages[-1]} has the name of a library; rename its folder",
            )
        return import_module(name)
    name = f"_{file.stem}_" if file.stem in sys.modules else file.stem.replace(".", "_")
    spec = spec_from_file_location(name, file)
    assert spec and spec.loader  # Every .py file has both.
    sys.modules[name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _call(
    maker: Callable[..., object], args: dict[str, Any], shape: Shape, classes: int
) -> nn.Module:
    signature = inspect.signature(maker)
    known = {"shape": shape, "classes": classes}
    args = {
        name: value for name, value in known.items() if name in signature.parameters
    } | args
    try:
        signature.bind(**args)
    except TypeError as error:
        takes = ", ".join(name for name in signature.parameters if name not in known)
        raise ConfigError(
            "args", f"{error}; the module takes {takes or 'none'}"
        ) from error
    module = maker(**args)
    if not isinstance(module, nn.Module):
        raise ConfigError(
            "class",
            f"it gives a {type(module).__name__}, and must give a torch.nn.Module",
        )
    return module
