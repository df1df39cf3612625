"""The plugins that come with the SDK. Each loads its library only when a spec uses it."""

from importlib.util import find_spec

from rf_exp import ConfigError


def require(library: str, extra: str) -> None:
    """Raises a ConfigError if a library that one of this package's extras brings is missing."""
    if find_spec(library) is None:
        raise ConfigError(
            "use",
            f"this plugin needs the Python library {library}; install it beside the SDK, "
            f"as `pip install './sdk/python[{extra}]'` does",
        )
