"""Finding what installed packages offer, without the cost of `importlib.metadata` when they offer nothing."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class EntryPointError(ImportError):
    """An installed package does not give what it offers."""

    def __init__(self, entry: EntryPoint, problem: str) -> None:
        super().__init__(f"the entry point '{entry.name}' in {entry.group} cannot be loaded: {problem}")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__new__, (type(self), *self.args), vars(self)  # Its arguments are gone.


def installed_entry_points(group: str) -> dict[str, EntryPoint]:
    """By name. Importing the library that reads them takes longer than all the rest of a short run."""
    if not any(_may_offer(folder, group) for folder in sys.path):
        return {}
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=group)}


def _may_offer(folder: str, group: str) -> bool:
    try:
        packages = [name for name in os.listdir(folder or ".") if name.endswith((".dist-info", ".egg-info"))]
    except OSError as error:
        return isinstance(error, NotADirectoryError)  # An archive.
    for package in packages:
        try:
            with open(os.path.join(folder, package, "entry_points.txt"), "rb") as file:
                if group.encode() in file.read():
                    return True
        except OSError:
            continue
    return False
