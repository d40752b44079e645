"""The definitions of dialects that other packages offer, found without importing those."""

from __future__ import annotations

from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

_GROUP = "odsgen.dialects"


def installed_package(dialect: str) -> tuple[str, list[Path]] | None:
    """The package that holds the dialect's module, and its folders. A package ships the definition there too."""
    for point in entry_points(group=_GROUP, name=dialect):
        package = point.module.rpartition(".")[0]
        top, *inner = package.split(".")
        spec = find_spec(top) if top else None
        return package, [Path(folder, *inner) for folder in (spec and spec.submodule_search_locations) or ()]
    return None
