"""Turns the protocol's calls into those of the four kinds of plugin."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from rf_exp import _identity
from rf_exp._memory import SPAN, SharedMemory, fill
from rf_exp.feature import FeatureRequest, Step
from rf_exp.model import Description, ModelRequest, Network
from rf_exp.plugin import Plugin
from rf_exp.source import Collection, OpenRequest, Recording
from rf_exp.task import Head, Item, TaskRequest

# The fields of a message.
Reply = dict[str, Any]


class Service:
    """Each public method is the call of plugin.proto with its name, and takes that call's request."""

    _plugin: Any
    _collection: Collection
    _step: Step
    _network: Network
    _description: Description
    _classes: int

    def __init__(self, offered: Sequence[Plugin], threads: int) -> None:
        self._offered, self._threads, self._memory = offered, threads, SharedMemory()

    def Attach(self, request: Any) -> Reply:
        for plugin in self._offered:
            if (plugin.kind, plugin.name) == (request.kind, request.name):
                self._plugin = plugin
                return {"threads": self._threads}
        raise LookupError(f'this program has no {request.kind} named "{request.name}"')

    def Identify(self, _: Any) -> Reply:
        return asdict(_identity.finish())

    def Open(self, request: Any) -> Reply:
        _identity.begin()
        found = self._plugin.open(OpenRequest(json.loads(request.config), request.seed))
        self._collection = found
        return {
            "recordings": [_recording(recording) for recording in found.recordings],
            "name": found.name,
            "missing": found.missing,
            "notes": found.notes,
        }

    def Read(self, request: Any) -> None:
        read, rest = self._collection.read, self._memory.output(request.out)
        if read is None:
            raise TypeError("a recording has no path, and the collection has no `read`")
        for offset, index, samples in self._memory.input(request.spans, SPAN).tolist():
            streams = self._collection.recordings[index].streams
            values = np.asarray(read(index, offset, samples))
            if np.iscomplexobj(values):
                values = values.reshape(len(values), -1)
                values = np.stack([values.real, values.imag], axis=1)
            fill(rest, (samples, 2, streams), values, "read")
            rest = rest[values.size :]

    def BuildStep(self, request: Any) -> Reply:
        _identity.begin()
        config, shape = json.loads(request.config), tuple(request.input.axes)
        self._step = self._plugin.build(FeatureRequest(config, shape))
        return {"axes": self._step.output}

    def Apply(self, request: Any) -> None:
        batch = self._memory.batch(getattr(request, "in"))
        shape = (len(batch), *self._step.output)
        fill(self._memory.output(request.out), shape, self._step.apply(batch), "apply")

    def Classify(self, request: Any) -> Reply:
        _identity.begin()
        items = [
            Item(item.name, dict(sorted(item.labels.items()))) for item in request.items
        ]
        return asdict(
            self._plugin.classify(TaskRequest(json.loads(request.config), items))
        )

    def BuildNetwork(self, request: Any) -> Reply:
        vars(self).pop("_network", None)  # The new one can then have its memory.
        _identity.begin()
        config, shape = json.loads(request.config), tuple(request.input.axes)
        head = Head(request.head.name, list(request.head.classes))
        self._network = self._plugin.build(
            ModelRequest(
                config, shape, head, request.batch, request.epochs, request.seed
            )
        )
        self._description, self._classes = self._network.describe(), len(head.classes)
        reply = asdict(self._description)
        for layer in reply["layers"]:
            layer["output"] = {"axes": layer["output"]}
        return reply

    def Train(self, request: Any) -> Reply:
        targets = self._memory.input(request.targets, np.int32)
        loss = self._network.train(self._memory.batch(request.batch), targets)
        return {"loss": float(loss)}

    def EndEpoch(self, request: Any) -> None:
        self._network.end_epoch(request.epoch, request.validation_loss)

    def Predict(self, request: Any) -> None:
        batch = self._memory.batch(request.batch)
        if request.embeddings.capacity:
            scores, embeddings = self._network.embed(batch)
            shape = (len(batch), self._description.embedding)
            fill(self._memory.output(request.embeddings), shape, embeddings, "embed")
        else:
            scores = self._network.predict(batch)
        shape = (len(batch), self._classes)
        fill(self._memory.output(request.scores), shape, scores, "predict")

    def Save(self, request: Any) -> None:
        with open(request.path, "wb") as file:
            self._network.save(file, dict(sorted(request.metadata.items())))

    def Load(self, request: Any) -> None:
        with open(request.path, "rb") as file:
            self._network.load(file)

    def Export(self, request: Any) -> None:
        with open(request.path, "wb") as file:
            self._network.export(file, dict(sorted(request.metadata.items())))


def _recording(recording: Recording) -> Reply:
    return vars(recording) | {
        "path": os.fspath(recording.path),
        "segments": (
            {
                "start": segment.start,
                "samples": segment.samples,
                "labels": segment.labels,
            }
            for segment in recording.segments
        ),
    }
