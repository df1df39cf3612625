"""Tells what each build used, for a run's provenance and its cache key.

A process serves many builds, and no answer may depend on those before it. So imports are followed in
the source text, which also finds those that have yet to run.
"""

import os
import platform
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from rf_exp import _libraries
from rf_exp._loading import Loads
from rf_exp._modules import SDK, find, imports, is_local, package_of, places
from rf_exp._version import VERSION
from rf_exp.plugin import Plugin


@dataclass
class Identity:
    files: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    device: str = ""


_TOOLS = re.compile(r"(^|/)\.|__pycache__/|\.egg-info/")
STARTED_BY_RUNNER = os.environ.get("RF_EXP_PLUGIN") == "started-by-rf-exp"

_loads = Loads()
if STARTED_BY_RUNNER:
    sys.addaudithook(_loads.note_open)
_declared = _declared_at_start = Identity()
# The top-level modules that hold the plugins' own code.
_own: set[str] = set()


def uses(
    *files: str | os.PathLike[str],
    versions: Mapping[str, str] | None = None,
    device: str = "",
) -> None:
    """Adds to what the running open, build or classify has used, and so to the run's cache key.

    Python modules, the libraries that they import and files in @path() fields count without it. So does
    a file that Python opens meanwhile, if it lies in or below a folder with one of the user's modules.
    """
    _declared.files += [os.path.abspath(file) for file in files]
    _declared.versions.update(versions or {})
    _declared.device = device or _declared.device


def start(caller: str, plugins: Sequence[Plugin]) -> bool:
    """Notes the program's own code, and reports whether it must start again to run as it is written."""
    functions = [
        value
        for plugin in plugins
        for value in vars(plugin).values()
        if callable(value)
    ]
    _own.update(
        name.partition(".")[0] for name in (caller, *(f.__module__ for f in functions))
    )
    # A launcher that only calls a package's main is the program, which the runner hashes itself.
    return _loads.start(
        sys.modules["__main__"].__file__ if "__main__" in _own else None
    )


def begin() -> None:
    global _declared
    _declared = deepcopy(_declared_at_start)
    _loads.begin()


def finish() -> Identity:
    _loads.building = False
    files = {place for spec in _loads.modules() for place in places(spec)}
    versions = {
        "python": platform.python_version(),
        "numpy": np.__version__,
        "rf-exp": f"{VERSION}+{_libraries.digest(SDK)}",
    }
    for package, place in _imported():
        if is_local(place):
            files.add(place)
        elif package not in sys.stdlib_module_names:
            versions |= _libraries.versions(package, place, package in _own)
    for path, (source, _) in _loads.sources.items():
        if Path(path).read_bytes() != source:
            raise RuntimeError(f"{path} changed while it was in use; run again")
    folders = {Path(source).parent for source in _loads.sources}
    if SDK.parent in folders:  # The plugin carries a copy of the SDK.
        files.update(map(str, _libraries.files_of(SDK)))
    files.update(path for path in _loads.opened if _is_data(Path(path), folders))
    files = {os.path.abspath(file) for file in files if os.path.isfile(file)}
    files.update(_loads.sources, _declared.files)
    return Identity(sorted(files), versions | _declared.versions, _declared.device)


def _imported() -> Iterator[tuple[str, str]]:
    """Yields the top-level name and the place of all that the user's code and the plugin's import."""
    waiting = [name for source in _loads.sources.values() for name in imports(*source)]
    waiting += _own - {"__main__"}
    seen: set[str] = set()
    while waiting:
        for name, place in find(waiting.pop()):
            top = name.partition(".")[0]
            if place in seen or top == __package__:
                continue
            seen.add(place)
            if name == top or is_local(place):
                yield top, place
            if place.endswith(".py") and is_local(place):
                package = package_of(name, place)
                waiting += imports(_loads.read(place, package), package)
            elif place.endswith(".py") and top in _own:
                waiting += imports(Path(place).read_bytes(), package_of(name, place))


def _is_data(file: Path, folders: set[Path]) -> bool:
    """Whether a file lies in or below one of the folders, and is no tool's cache or settings."""
    below = [file.relative_to(f) for f in folders.intersection(file.parents[:-1])]
    return is_local(str(file)) and any(not _TOOLS.search(str(path)) for path in below)
