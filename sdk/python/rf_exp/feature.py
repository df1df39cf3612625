"""A feature maps each window to another. It never sees labels."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from rf_exp.batch import Batch, Shape
from rf_exp.plugin import Config, ConfigError, Plugin


@dataclass(frozen=True)
class FeatureRequest:
    """Asks for a step that takes windows of one shape."""

    config: Config
    input: Shape

    def require_iq(self) -> None:
        """Raises a ConfigError unless the input has a source's shape, (samples, 2, streams)."""
        if len(self.input) != 3 or self.input[1] != 2:
            raise ConfigError(
                "",
                "this step takes I/Q windows (samples x 2 x streams) but gets "
                f"{' x '.join(map(str, self.input))}; put it before the step that changes the shape",
            )


@dataclass(frozen=True)
class Step:
    """A feature built for one input shape."""

    # The shape of the windows that apply gives.
    output: Shape
    # Returns real values of the shape (len(batch), *output). A window's result must not depend on
    # the other windows.
    apply: Callable[[Batch], ArrayLike]


@dataclass(frozen=True, kw_only=True)
class Feature(Plugin):
    kind = "feature"
    # Called before training, also by `vet`, and many times in one process. Refuse an input shape
    # that does not fit with a ConfigError.
    build: Callable[[FeatureRequest], Step]
