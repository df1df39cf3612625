"""Tells what each build used, for a run's provenance and its cache key.

A process serves many builds, and no answer may depend on those before it. So imports are followed in
the source text, which also finds those that have yet to run.
"""

import os
import platform
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from rf_exp import _libraries
from rf_exp._loading import Loads
from rf_exp._modules import SDK, find, imports, is_local, places
from rf_exp._version import VERSION
from rf_exp.plugin import Plugin


@dataclass
class Identity:
    files: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    device: str = ""


_loads, _declared = Loads(), Identity()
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
    _declared = Identity()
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
        elif package not in sys.stdlib_module_names and package != __package__:
            versions |= _libraries.versions(package, place, package in _own)
    for path, (source, _) in _loads.sources.items():
        if Path(path).read_bytes() != source:
            raise RuntimeError(f"{path} changed while it was in use; run again")
    files = {os.path.abspath(file) for file in files if os.path.isfile(file)}
    files |= {*_loads.sources, *filter(_is_data, _loads.opened), *_declared.files}
    return Identity(sorted(files), versions | _declared.versions, _declared.device)


def _imported() -> Iterator[tuple[str, str]]:
    """Yields the top-level name and the place of all that the user's code and the plugin's import."""
    waiting = [name for source in _loads.sources.values() for name in imports(*source)]
    waiting += _own - {"__main__"}
    seen: set[str] = set()
    while waiting:
        for name, place in find(waiting.pop()):
            package = name.partition(".")[0]
            if place in seen:
                continue
            seen.add(place)
            if name == package or is_local(place):
                yield package, place
            if place.endswith(".py") and (
                is_local(place) or package in _own - {__package__}
            ):
                parent = (
                    name if Path(place).stem == "__init__" else name.rpartition(".")[0]
                )
                source = (
                    _loads.read(place, parent)
                    if is_local(place)
                    else Path(place).read_bytes()
                )
                waiting += imports(source, parent)


def _is_data(path: str) -> bool:
    """Whether a file lies among the user's modules, and is no tool's cache or settings."""
    file = Path(path)
    return (
        file.is_file()
        and is_local(path)
        and any(
            folder in file.parents[:-1]
            and not any(
                part.startswith(".") or part.endswith(".egg-info")
                for part in file.relative_to(folder).parts
            )
            for folder in {Path(source).parent for source in _loads.sources}
        )
    )
