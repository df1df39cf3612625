"""Finds modules without running them, and tells the user's own from libraries."""

import ast
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name
from pathlib import Path

SDK = Path(os.path.abspath(__file__)).parent
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


@cache
def is_local(path: str) -> bool:
    """Whether a file or folder belongs to neither Python, the SDK nor an installed distribution."""
    place = Path(os.path.abspath(path))
    folders = [place, *place.parents]
    return SDK not in folders and not any(map(_holds_libraries, folders))


@cache
def _holds_libraries(folder: Path) -> bool:
    named = folder.name in ("site-packages", "dist-packages")
    # The last kind is what `pip install --target` fills.
    return (
        named
        or folder == STANDARD_LIBRARY
        or (str(folder) in sys.path and any(folder.glob("*.dist-info")))
    )


def places(spec: ModuleSpec) -> list[str]:
    """A module's file, or the folders of a namespace package. A built-in module has neither."""
    return (
        [str(spec.origin)]
        if spec.has_location
        else list(spec.submodule_search_locations or [])
    )


def package_of(name: str, file: str) -> str:
    """The package from which a module's relative imports start."""
    return name if Path(file).stem == "__init__" else name.rpartition(".")[0]


def find(name: str) -> Iterator[tuple[str, str]]:
    """Yields the name and place of each module that `import name` would run, the outermost first."""
    folders: Sequence[str] | None = None
    parts = name.split(".")
    for depth, part in enumerate(parts):
        # A part is sought alone, since a dotted name would need its parent imported.
        finders = [PathFinder] if depth else sys.meta_path
        spec = next(
            filter(None, (finder.find_spec(part, folders) for finder in finders)), None
        )
        if spec is None:
            return
        folders = list(spec.submodule_search_locations or [])
        yield from ((".".join(parts[: depth + 1]), place) for place in places(spec))


def imports(source: bytes, package: str) -> Iterator[str]:
    """Yields each name that a module's import statements may load, wherever they stand."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # It will be reported if the module is ever run.
        return
    depth = len(package.split(".")) if package else 0
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= depth:
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
