"""A task decides what a model is asked to tell apart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rf_exp.plugin import Config, Labels, Plugin


@dataclass(frozen=True, slots=True)
class Item:
    """A recording, or one segment of it."""

    # The recording's, for messages.
    name: str
    labels: Labels


@dataclass(frozen=True)
class TaskRequest:
    """Lists everything that needs a class."""

    config: Config
    items: Sequence[Item]


@dataclass(frozen=True)
class Head:
    """One set of classes that a model chooses among."""

    name: str
    classes: Sequence[str]


@dataclass(frozen=True)
class View:
    """A coarser grouping of a head's classes, as "protocol" groups the joint ones."""

    head: Head
    # An index into this view's classes for each class that the model learns.
    groups: Sequence[int]


@dataclass(frozen=True)
class Classification:
    # The classes that the model learns.
    head: Head
    # An index into head.classes for each item.
    targets: Sequence[int]
    # These are scored beside the head.
    views: Sequence[View] = ()


@dataclass(frozen=True, kw_only=True)
class Task(Plugin):
    kind = "task"
    # Called before training, also by `vet`. Refuse an item that lacks a label with a ConfigError
    # that names the item.
    classify: Callable[[TaskRequest], Classification]
