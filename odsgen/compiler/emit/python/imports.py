"""The imports of a generated module."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from odsgen.compiler.emit.python.code.printer import Printer
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.emit.python.views import Import
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.python_names import module_name

_HOMES = {
    "Iterable": "collections.abc",
    "Sequence": "collections.abc",
    **dict.fromkeys(("Any", "Literal", "Self", "TypeAlias"), "typing"),
}


class Imports:
    def __init__(self, dialect: Dialect, output: Path | None, namer: Namer) -> None:
        self.for_checkers: dict[str, str] = {}  # Each name with its alias.
        self.is_late = False
        """Whether the code that is being made runs only when a pass asks. What only that needs is imported then."""
        self._dialect = dialect
        self._output = output
        self._namer = namer
        self._by_module: dict[str, Import] = {}
        self._early: set[str] = set()
        self._late: set[str] = set()
        self._own_alias = ""
        self._helpers: dict[str, str] = {}

    def alias(self, module: str, wanted: str, *, is_beside: bool) -> str:
        if module not in self._by_module:
            alias = self._namer.fresh(wanted, private_name("_".join(module.split(".")[-2:])))
            package, _, last = module.rpartition(".")
            if is_beside and self._is_in_own_package(module):
                package = f".{package}"
            statement = f"from {package} import {last} as {alias}" if package else f"import {last} as {alias}"
            self._by_module[module] = Import(module, alias, statement, is_beside)
        (self._late if self.is_late else self._early).add(module)
        return self._by_module[module].alias

    @contextmanager
    def late(self) -> Iterator[None]:
        """For the code of one function that runs only when it is asked for. Afterwards `listed` has its imports."""
        self.is_late, self._late = True, set()
        yield
        self.is_late = False

    def own_alias(self) -> str:
        """Of the module of a split dialect, through which the classes of other parts are reached."""
        self._own_alias = self._own_alias or self._namer.fresh(f"_{module_name(self._dialect.name)}")
        return self._own_alias

    def of_own_module(self) -> list[str]:
        """The lines that import it, as a group of their own."""
        return ["", f"from . import {module_name(self._dialect.name)} as {self._own_alias}"] if self._own_alias else []

    def helper(self, name: str) -> str:
        """This module's name for a helper that the parts of a split dialect have in common."""
        if name not in self._helpers:
            self._helpers[name] = self._namer.fresh(name)
        return self._helpers[name]

    def of_helpers(self, module: str, printer: Printer) -> list[str]:
        """The lines that import those, which a sorter of imports would spread out."""
        names = [name if name == alias else f"{name} as {alias}" for name, alias in sorted(self._helpers.items())]
        head = f"from .{module} import "
        return ["", "# isort: off", f"{head}({printer.arguments(names, 0, len(head) + 2)})", "# isort: on"] * bool(
            names
        )

    def listed(self, *, late: bool, beside: bool) -> list[Import]:
        chosen = (self._by_module[module] for module in sorted(self._late - self._early if late else self._early))
        return [item for item in chosen if item.is_beside == beside]

    def checker_groups(self) -> list[list[str]]:
        """The statements that only type checkers run, in groups as linters sort them."""
        standard = []
        for home in sorted({_HOMES[name] for name in self.for_checkers}):
            names = sorted((name, alias) for name, alias in self.for_checkers.items() if _HOMES[name] == home)
            plain = ", ".join(name for name, alias in names if name == alias)
            standard += [f"from {home} import {plain}"] if plain else []
            standard += [f"from {home} import {name} as {alias}" for name, alias in names if name != alias]
        beside = (item.statement for item in self.listed(late=False, beside=True))
        statements = sorted(beside, key=lambda text: (text.startswith("from"), text))
        relative = [text for text in statements if text.startswith("from .")]
        return [group for group in (standard, [text for text in statements if text not in relative], relative) if group]

    def _is_in_own_package(self, module: str) -> bool:
        output, hooks = self._output, self._dialect.hooks
        if output is None or not (output / "__init__.py").is_file():
            return False
        first = module.partition(".")[0]
        is_hook = any(module == each.module for each in hooks)
        return (output / f"{first}.py").is_file() or (output / first).is_dir() or not (is_hook or "." in module)
