"""A source describes recordings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike

from numpy.typing import ArrayLike

from rf_exp.plugin import Config, Labels, Plugin


@dataclass(frozen=True)
class OpenRequest:
    config: Config
    # The spec's seed, for a source that draws random numbers.
    seed: int = 1


@dataclass(frozen=True, slots=True)
class Segment:
    """An unbroken stretch of a recording."""

    start: int
    samples: int
    # These add to the recording's, and win over them.
    labels: Labels | None = None


@dataclass(frozen=True, kw_only=True)
class Recording:
    """One run of samples from one or more synchronised receivers."""

    # Unique in its collection, and the same when the data moves: no absolute path.
    name: str
    # Counts the samples of one stream.
    samples: int
    streams: int = 1
    labels: Labels = field(default_factory=dict)
    # The absolute path of a plain file of samples, which the runner maps itself, and its SigMF type,
    # such as "cf32_le". Either all recordings have a path, or the collection's `read` serves them all.
    path: str | PathLike[str] = ""
    format: str = ""
    # These are 0 where unknown.
    sample_rate_hz: float = 0
    center_hz: float = 0
    # The stretches that windows may come from, in order and without overlap. No window crosses from
    # one to the next. None means the whole recording.
    segments: Iterable[Segment] = ()
    # Marks samples that no radio received. The mark follows them into every output.
    simulated: bool = False


@dataclass(frozen=True)
class Collection:
    """What a source found."""

    # These come in the same order on every call.
    recordings: Sequence[Recording]
    # read(recording, offset, samples) returns a stretch of the recording with that index: complex,
    # with the shape (samples,) or (samples, streams), or real, with the shape (samples, 2, streams).
    # A sample's value must not depend on how reads are cut.
    read: Callable[[int, int, int], ArrayLike] | None = None
    # The name of the published data set that these recordings belong to, if any, and what keeps them
    # from being the whole of it, a phrase each.
    name: str = ""
    missing: Sequence[str] = ()
    # Sentences for the user, such as on files that were passed over.
    notes: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Source(Plugin):
    kind = "source"
    # Called before any work starts, also by `vet`, and again for each run, so it should read no samples.
    open: Callable[[OpenRequest], Collection]
