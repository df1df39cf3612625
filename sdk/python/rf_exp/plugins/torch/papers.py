"""The networks of the built-in paper-cnn, baseline-cnn and hyper-cnn, as PyTorch modules."""

import math
from collections.abc import Callable
from functools import partial

from torch import Tensor, nn

from rf_exp import Config, ConfigError, ModelRequest, Shape
from rf_exp.plugins.torch.network import OPTIMIZERS, TorchNetwork

ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "relu": partial(nn.ReLU, inplace=True),
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
}
# Where Keras's optimisers, which the second paper used, differ from PyTorch's.
KERAS = {"adam": {"eps": 1e-7}, "rmsprop": {"alpha": 0.9, "eps": 1e-7}, "sgd": {}}
# The fewest samples of which paper-cnn's three blocks leave one.
PAPER_SHORTEST = 64


def build(name: str, request: ModelRequest) -> TorchNetwork:
    config, shape, classes = request.config, request.input, len(request.head.classes)
    optimize = partial(OPTIMIZERS[config["optimizer"]], lr=config["rate"])
    if name == "paper-cnn":
        return TorchNetwork(
            request,
            partial(paper_cnn, shape, classes),
            partial(_images, shape, 1),
            optimize,
        )
    make = partial(
        hyper_cnn if name == "hyper-cnn" else baseline_cnn, config, shape, classes
    )
    return TorchNetwork(
        request,
        make,
        partial(_images, shape, 2),
        partial(optimize, **KERAS[config["optimizer"]]),
    )


def _images(shape: Shape, height: int, windows: Tensor) -> Tensor:
    """Gives a batch the shape (windows, channels, height, time), with the channels last in memory."""
    channels = math.prod(shape[1:]) // height
    by_height = windows.reshape(-1, shape[0], height, channels).transpose(1, 2)
    return by_height.contiguous().permute(0, 3, 1, 2)


def paper_cnn(shape: Shape, classes: int) -> nn.Sequential:
    """Takes (windows, channels, 1, time): Conv2d, unlike Conv1d, has a channels-last layout."""
    length, channels = shape[0], math.prod(shape[1:])
    if length < PAPER_SHORTEST:
        raise ConfigError(
            "",
            f"a window of {length} samples is too short for this model: "
            f"raise windows.length so that at least {PAPER_SHORTEST} reach it",
        )
    layers: list[nn.Module] = []
    for filters in (64, 32, 16):
        layers += [nn.Conv2d(channels, filters, (1, 9)), nn.ReLU(inplace=True)]
        layers += [nn.BatchNorm2d(filters), nn.MaxPool2d((1, 2)), nn.Dropout(0.5)]
        length, channels = (length - 8) // 2, filters
    layers += [nn.Flatten(), nn.Linear(length * channels, 256), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers, nn.Dropout(0.3), nn.Linear(256, classes))


def hyper_cnn(config: Config, shape: Shape, classes: int) -> nn.Sequential:
    """Takes (windows, streams, 2, time)."""
    if shape[1:2] != (2,):
        raise ConfigError(
            "",
            "this model takes windows of time x 2 x streams, and the features give "
            f"{' x '.join(map(str, shape))}: leave out the step that changes the I/Q axis",
        )
    length, channels = shape[0], math.prod(shape[2:])
    activation = ACTIVATIONS[config["activation"]]
    layers: list[nn.Module] = []
    for index, block in enumerate(config["blocks"]):
        if block["pool"] > length:
            raise ConfigError(
                f"blocks[{index}].pool",
                f"a pool of {block['pool']} is longer than the {length} samples that reach it: "
                "shorten it, or lengthen its input",
            )
        size = (2, block["size"])
        layers += [nn.Conv2d(channels, block["filters"], size, padding="same")]
        layers += [activation(), nn.Dropout(block["dropout"])]
        layers += [nn.MaxPool2d((1, block["pool"]), (1, block["stride"]))]
        length, channels = (
            (length - block["pool"]) // block["stride"] + 1,
            block["filters"],
        )
    layers.append(nn.Flatten())
    inputs = length * 2 * channels
    for dense in config["dense"]:
        layers += [nn.Linear(inputs, dense["units"]), activation()]
        layers += [nn.Dropout(dense["dropout"])]
        inputs = dense["units"]
    return nn.Sequential(*layers, nn.Linear(inputs, classes)).apply(_start_as_keras)


def baseline_cnn(config: Config, shape: Shape, classes: int) -> nn.Sequential:
    block = config | {"dropout": 0, "stride": config["pool"]}
    as_hyper = {"activation": "relu", "blocks": [block], "dense": [block]}
    try:
        return hyper_cnn(as_hyper, shape, classes)
    except ConfigError as error:
        raise ConfigError(
            error.path.removeprefix("blocks[0]."), error.message
        ) from error


def _start_as_keras(layer: nn.Module) -> None:
    if isinstance(layer, nn.Conv2d | nn.Linear):
        nn.init.xavier_uniform_(layer.weight)
        nn.init.zeros_(layer.get_parameter("bias"))
