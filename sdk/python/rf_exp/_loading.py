"""Watches the user's code load, so that what runs is the text that the runner hashes."""

import os
import sys
from collections.abc import Iterator
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, SourceFileLoader
from inspect import getattr_static
from pathlib import Path
from types import CodeType
from typing import Any

from rf_exp._modules import is_local, package_of, places


class Loads:
    """The local files that the program has loaded: at its start, and in the latest build."""

    def __init__(self) -> None:
        # The text and the package of each local module's file. A file is read once in a build.
        self.sources: dict[str, tuple[bytes, str]] = {}
        # Every file that Python has opened for reading at the start or during the build.
        self.opened: set[str] = set()
        self.building = True
        # The modules that stay: libraries, and the program's own.
        self._lasting: set[str] = set()
        self._remember_start()

    def start(self, script: str | None) -> bool:
        """Begins to watch, and reports whether a module has already run from stale bytecode.

        Python trusts bytecode while its source keeps its size and its second. Stale files are deleted.
        """
        if script:
            self.read(script, "")
        stale = [spec for spec in self.modules() if self._is_stale(spec)]
        for spec in stale:
            os.remove(str(spec.cached))
        self._lasting = set(sys.modules)
        self._remember_start()
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            return (
                self._compile(loader)
                if is_local(loader.path)
                else usual(loader, fullname)
            )

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        return bool(stale)

    def begin(self) -> None:
        """Drops the user's modules that the build before has loaded."""
        for spec in list(self.modules()):
            sys.modules.pop(spec.name, None)
            parent, _, child = spec.name.rpartition(".")
            if parent in self._lasting:
                vars(sys.modules[parent]).pop(child, None)
        sources, opened, sys.path[:] = self._at_start
        self.sources, self.opened, self.building = dict(sources), set(opened), True
        invalidate_caches()

    def read(self, path: str, package: str) -> bytes:
        path = os.path.abspath(path)
        if path not in self.sources:
            self.sources[path] = Path(path).read_bytes(), package
        return self.sources[path][0]

    def modules(self) -> Iterator[ModuleSpec]:
        """Yields the local modules that were imported since the start."""
        for name in sorted(sys.modules.keys() - self._lasting):
            spec = getattr_static(sys.modules[name], "__spec__", None)
            if isinstance(spec, ModuleSpec) and any(map(is_local, places(spec))):
                yield spec
            else:
                self._lasting.add(name)

    def note_open(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An audit hook."""
        if self.building and event == "open":
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                self.opened.add(os.path.abspath(os.fsdecode(path)))

    def _remember_start(self) -> None:
        self._at_start = dict(self.sources), set(self.opened), list(sys.path)

    def _is_stale(self, spec: ModuleSpec) -> bool:
        if not isinstance(spec.loader, SourceFileLoader):
            return False
        source = self.read(spec.loader.path, spec.parent or "")
        if not os.path.exists(str(spec.cached)):
            return False
        return spec.loader.get_code(spec.name) != spec.loader.source_to_code(
            source, spec.loader.path
        )

    def _compile(self, loader: SourceFileLoader) -> CodeType:
        if not self.building and os.path.abspath(loader.path) not in self.sources:
            raise RuntimeError(
                f"{loader.path} is loaded after the build, so an edit to it would go unnoticed; "
                "import it with an import statement, or during the build"
            )
        package = package_of(loader.name, loader.path)
        return loader.source_to_code(self.read(loader.path, package), loader.path)
