"""Opens HDF5 files and their datasets. A ConfigError's path starts at the array's entry."""

from pathlib import Path
from typing import Any

import h5py  # type: ignore[import-untyped]

from rf_exp import ConfigError, uses


def open_file(path: str) -> Any:
    uses(versions={"h5py": h5py.__version__})
    if not Path(path).is_file():
        raise ConfigError("path", f"there is no file at {path}; give an HDF5 file")
    try:
        # Locks fail on many shared file systems, and nothing is written.
        return h5py.File(path, locking=False)
    except OSError as error:
        raise ConfigError(
            "path",
            f"{path} is not a whole HDF5 file ({error}); copy it again, or use the source `files`",
        ) from error


def open_dataset(file: Any, name: str, field: str) -> Any:
    dataset = file.get(name or "/")
    if not isinstance(dataset, h5py.Dataset):
        names: list[str] = []
        file.visititems(
            lambda path, item: (
                names.append(path) if isinstance(item, h5py.Dataset) else None
            )
        )
        raise ConfigError(
            field,
            f'{file.filename} has no dataset "{name}"; it has: {", ".join(names[:20]) or "none"}',
        )
    if dataset.is_virtual or dataset.external:
        raise ConfigError(
            field,
            f'the values of "{name}" lie in other files, whose changes would go unnoticed; name those files',
        )
    if not dataset.size:
        raise ConfigError(
            field, f'"{name}" in {file.filename} is empty; name another dataset'
        )
    uses(dataset.file.filename)  # A link may lead to another file.
    return dataset
