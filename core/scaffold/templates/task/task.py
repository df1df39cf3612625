"""A task for rf-exp."""

from pathlib import Path

import rf_exp


def classify(request: rf_exp.TaskRequest) -> rf_exp.Classification:
    """Gives each item, a recording or a segment of one, the index of its class."""
    label, value = request.config["label"], request.config["value"]
    for item in request.items:
        if label not in item.labels:
            raise rf_exp.ConfigError(
                "label",
                f"recording {item.name} has no such label; it has {item.labels}",
            )
    targets = [0 if item.labels[label] == value else 1 for item in request.items]
    return rf_exp.Classification(rf_exp.Head(label, [value, "other"]), targets)


PLUGIN = rf_exp.Task(
    name="{{.Name}}",
    summary="Tells one value of a label from all others",
    schema=Path(__file__).with_name("schema.cue").read_text(encoding="utf-8-sig"),
    classify=classify,
)
