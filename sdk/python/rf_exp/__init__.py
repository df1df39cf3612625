"""All that the author of an rf-exp plugin imports.

A plugin is a Source, a Feature, a Model or a Task. Give yours to serve() in an executable script.
The runner cuts windows, splits, shuffles, loops over epochs and scores; a plugin does none of that.

Calls come one at a time, on the main thread. A cancelled call gets a KeyboardInterrupt. Any other
exception reaches the user with its traceback, unless it is a ConfigError.

Results must be the same bytes on every run, so seed every random draw from the request or the row.
"""

from rf_exp._identity import uses
from rf_exp._process import serve, threads
from rf_exp.batch import Batch, Floats, Shape
from rf_exp.feature import Feature, FeatureRequest, Step
from rf_exp.model import Description, Layer, Model, ModelRequest, Network, Targets
from rf_exp.plugin import Config, ConfigError, Labels, Plugin
from rf_exp.source import Collection, OpenRequest, Recording, Segment, Source
from rf_exp.task import Classification, Head, Item, Task, TaskRequest, View

__all__ = [
    "Batch",
    "Classification",
    "Collection",
    "Config",
    "ConfigError",
    "Description",
    "Feature",
    "FeatureRequest",
    "Floats",
    "Head",
    "Item",
    "Labels",
    "Layer",
    "Model",
    "ModelRequest",
    "Network",
    "OpenRequest",
    "Plugin",
    "Recording",
    "Segment",
    "Shape",
    "Source",
    "Step",
    "Targets",
    "Task",
    "TaskRequest",
    "View",
    "serve",
    "threads",
    "uses",
]
