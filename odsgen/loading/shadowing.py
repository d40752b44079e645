"""Lets a changed copy of a bundled dialect keep the bundled hooks.

Those import their dialect from `odsgen_dialects`, and would build and test for its classes, not the copy's. So they are
run once more, in a private package with the copy. Everyone else still gets the bundled modules, unless
`StandIns` are installed.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec

import odsgen.hooks
from odsgen.ir.context import BUNDLED_PACKAGE
from odsgen.loading.member_code import member_code
from odsgen.loading.packages import PrivatePackage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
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


class StandIns:
    """Python's finder and loader that gives everyone, the bundled passes included, the amended dialects."""

    def __init__(self, dialects: Iterable[str], module_of: Callable[[str], ModuleType]) -> None:
        self._dialects = {f"{BUNDLED_PACKAGE}.{dialect}": dialect for dialect in dialects}
        self._module_of = module_of

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._dialects else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, empty: ModuleType) -> None:
        del sys.modules[empty.__name__]  # What the dialect imports may import it in turn, and must not get this.
        sys.modules[empty.__name__] = self._module_of(self._dialects[empty.__name__])
