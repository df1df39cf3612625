"""Names the versions of libraries."""

import hashlib
import json
from functools import cache
from importlib import metadata
from pathlib import Path

# It reads every distribution's list of files.
_providers = cache(metadata.packages_distributions)


@cache
def versions(package: str, place: str, own: bool) -> dict[str, str]:
    """The version of each distribution that provides a top-level package, whose file is place.

    The plugin's own package, and one installed from a working folder, may change while its version
    does not, so theirs end in a digest of the package's files.
    """
    found = list(metadata.distributions(name=package))[:1]
    found = found or [
        metadata.distribution(name) for name in _providers().get(package, [])
    ]
    if not found:
        return {package: digest(Path(place))}
    return {
        d.name: f"{d.version}+{digest(Path(place))}"
        if own or _from_folder(d)
        else d.version
        for d in found
    }


def _from_folder(distribution: metadata.Distribution) -> bool:
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    built_by_conda = (distribution.read_text("INSTALLER") or "").strip() == "conda"
    return not built_by_conda and ("dir_info" in origin or "vcs_info" in origin)


def files_of(place: Path) -> list[Path]:
    """Every file of the module or package at place, without bytecode caches."""
    folder = place.parent if place.stem == "__init__" else place
    if not folder.is_dir():
        return [place]
    return sorted(
        f for f in folder.rglob("*") if f.is_file() and f.parent.name != "__pycache__"
    )


@cache
def digest(place: Path) -> str:
    summed = hashlib.sha256()
    for file in files_of(place):
        summed.update(hashlib.sha256(file.read_bytes()).digest())
    return summed.hexdigest()[:12]
