"""What the four kinds of plugin share."""

from dataclasses import dataclass
from typing import Any, ClassVar

# A plugin's part of the spec: checked against its schema, with defaults filled in and without `use`.
Config = dict[str, Any]
# What a recording holds, such as {"protocol": "4G", "day": "1"}.
Labels = dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """The base of Source, Feature, Model and Task."""

    kind: ClassVar[str]
    # What a spec writes after `use:`.
    name: str
    # One line for `rf-exp plugin list`.
    summary: str
    # CUE text that defines #Config, the one home of the plugin's fields, defaults and field docs.
    # A field marked @path() arrives as an absolute path. Write @path(code) if the file is run.
    schema: str = "#Config: {}"


class ConfigError(Exception):
    """Blames the user's spec: the runner shows the field's file and line, and exits with status 2.

    path leads from the plugin's configuration to the field, as in "blocks[2].pool". An empty one
    blames the plugin's entry as a whole. message gives the cause and the way out.
    """

    def __init__(self, path: str, message: str) -> None:
        super().__init__(f"{path}: {message}" if path else message)
        self.path, self.message = path, message
