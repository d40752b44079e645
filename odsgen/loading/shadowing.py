"""Lets a changed copy of a bundled dialect keep the bundled hooks.

Those import their dialect from `odsgen_dialects`, and would build and test for its classes, not the copy's. So they are
run once more, in a private package with the copy. Everyone else still gets the bundled modules.
"""

from __future__ import annotations

import os

import odsgen.hooks
from odsgen.ir.context import BUNDLED_PACKAGE
from odsgen.loading.packages import PrivatePackage, member_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from odsgen.cache import Cache


def _hook_files(package: str, folder: str) -> Iterator[tuple[str, str]]:
    """Each module's name and path. Those of the prelude import no dialect, and so serve the copy as they are."""
    for entry in os.scandir(folder):
        name, extension = os.path.splitext(entry.name)
        if name == "prelude" or name.startswith("_"):
            continue
        if entry.is_dir():
            yield from _hook_files(f"{package}.{name}", entry.path)
        elif extension == ".py":
            yield f"{package}.{name}", entry.path


_FILES = dict(_hook_files(odsgen.hooks.__name__, odsgen.hooks.__path__[0]))


def shadowed_modules(dialect: str) -> dict[str, str]:
    """The member of the private package for each full name that the copy and its hooks may import."""
    return {name: name for name in _FILES} | {f"{BUNDLED_PACKAGE}.{dialect}": dialect}


class Shadow(PrivatePackage):
    def __init__(self, copy: ModuleType, cache: Cache) -> None:
        super().__init__(f"{odsgen.hooks.__name__}.shadow", [copy.__name__, *_FILES])
        self._copy = copy
        self._cache = cache

    def supply(self, member: str, empty: ModuleType) -> ModuleType:
        if member not in _FILES:
            return self._copy
        code, _ = member_code(_FILES[member], "", shadowed_modules(self._copy.__name__), self._cache)
        exec(code, vars(empty))
        return empty
