"""Packages that exist only in this process, for modules that must not be imported under their own names.

Two contexts can each have a dialect `poly` and its `hooks`. Each pair becomes a package with a name of its own, and
`redirecting.py` compiles `import poly` in a hook module as `from . import poly`. The rest is Python's usual importing.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


_numbers = count(1)


def member_name(module: str) -> str:
    """A private package is flat."""
    return module.replace(".", "/")


class PrivatePackage:
    """A subclass says what the members are."""

    def __init__(self, stem: str, members: Iterable[str]) -> None:
        self.name = f"{stem}_{next(_numbers)}"
        self.members = set(members)
        package = sys.modules[self.name] = ModuleType(self.name)
        package.__path__ = []
        _FINDER.packages[self.name] = self
        if _FINDER not in sys.meta_path:
            sys.meta_path.append(_FINDER)

    def load(self, member: str) -> ModuleType:
        return import_module(f"{self.name}.{member_name(member)}")

    def supply(self, member: str, empty: ModuleType) -> ModuleType:
        """Run the member's code in `empty` and return that, or return a module that exists already."""
        raise NotImplementedError


def offer_package(name: str, folder: str) -> None:
    """Let an ordinary package in `folder` be imported, if the import path has none of that name."""
    _FINDER.folders[name] = folder


class _Finder:
    """Python's finder and loader for the members of private packages. It is asked after all others."""

    def __init__(self) -> None:
        self.packages: dict[str, PrivatePackage] = {}
        self.folders: dict[str, str] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self.folders:
            return PathFinder.find_spec(name, [self.folders[name]])
        parent, member = _split(name)
        is_member = parent in self.packages and member in self.packages[parent].members
        return ModuleSpec(name, self) if is_member else None  # type: ignore[arg-type]  # `Loader` is slow to import.

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        parent, member = _split(module.__name__)
        sys.modules[module.__name__] = self.packages[parent].supply(member, module)


def _split(name: str) -> tuple[str, str]:
    parent, _, last = name.rpartition(".")
    return parent, last.replace("/", ".")


_FINDER = _Finder()
