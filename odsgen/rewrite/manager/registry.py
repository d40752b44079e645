"""The registry, which finds passes by name: added ones, then bundled ones, then those of dialects and packages."""

from __future__ import annotations

from odsgen import exiting
from odsgen.ir import Context
from odsgen.ir.entry_points import EntryPointError, installed_entry_points
from odsgen.rewrite.dialects import rewrites_of
from odsgen.rewrite.manager.passes import Pass, PipelineError, defined_names, suggest
from odsgen.rewrite.running import running

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import ModuleType

    from odsgen.ir import Dialect

BUNDLED_TABLE = "odsgen.passes.table"  # By name, as the passes stand on this layer.
ENTRY_POINT_GROUP = "odsgen.passes"


class PassRegistry:
    """The passes that a pipeline can name. It starts with the bundled, the declared and the installed ones."""

    def __init__(self) -> None:
        table = __import__(BUNDLED_TABLE, fromlist=["PASSES"])
        self._passes: dict[str, Pass] = {each.name: each for each in table.PASSES}
        self._successors: dict[str, str] = table.RETIRED
        self._faults: list[str] = []
        self._has_installed = False

    def add(self, *passes: Pass) -> None:
        """A pass takes the place of one of the same name."""
        self._passes.update({each.name: each for each in passes})

    def add_module(self, module: ModuleType) -> list[Pass]:
        """Add and return the passes that are globals of the module."""
        passes = _passes_in(module)
        self.add(*passes)
        return passes

    def find(self, name: str) -> Pass | None:
        if name not in self._passes:
            self._add_declared(Context.current()._given())
        if name not in self._passes:
            self._add_installed()
        return self._passes.get(name)

    def __getitem__(self, name: str) -> Pass:
        found = self.find(name)
        if found is not None:
            return found
        if successor := self.successor(name):
            raise PipelineError(f"pass '{name}' is retired", f"use --{successor}")
        raise PipelineError(f"unknown pass '{name}'", self._advice(name) or self.faults())

    def _advice(self, unknown: str) -> str | None:
        if unknown in defined_names:
            return "a pass from define_pass is not registered: give the Pass in place of its name"
        words = [word.removeprefix("--") for word in unknown.split()]
        if words != [unknown] and all(word in self._passes for word in words):
            return f"in a pipeline, write '{','.join(words)}'"
        return suggest(unknown, self._passes)

    def __iter__(self) -> Iterator[Pass]:
        """All passes, sorted by name."""
        self._add_declared(Context.current()._given())
        self._add_installed()
        return iter([self._passes[name] for name in sorted(self._passes)])

    def successor(self, name: str) -> str | None:
        """What took the place of a retired pass."""
        return self._successors.get(name)

    def converting(self, op_name: str) -> list[Pass]:
        """The passes that remove an op: those that name it, then those that name its dialect; narrowest first."""
        passes = sorted(self, key=lambda each: len(each.converts))
        wanted = (op_name, op_name.partition(".")[0])
        return list(dict.fromkeys([each for key in wanted for each in passes if key in each.converts]))

    def faults(self) -> str | None:
        """What went wrong in loading installed passes, if anything did."""
        return "; ".join(self._faults) or None

    def _add_declared(self, dialects: Iterable[Dialect | None]) -> None:
        self._passes = {each.name: each for dialect in dialects for each in rewrites_of(dialect).passes} | self._passes

    def _add_installed(self) -> None:
        if self._has_installed:
            return
        self._has_installed = True
        for entry in installed_entry_points(ENTRY_POINT_GROUP).values():
            exiting.note_user_code()
            try:
                loaded = entry.load()
                found = [loaded] if isinstance(loaded, Pass) else _passes_in(loaded)
            except Exception as error:  # One broken package must not hide the passes of the others.
                self._faults.append(f"the passes in '{entry.value}' failed to load ({type(error).__name__}: {error})")
            else:
                self._passes = {each.name: each for each in found} | self._passes
        for name in Context.current()._installed():
            try:
                self._add_declared([Context.current().dialect(name)])
            except EntryPointError as error:
                self._faults.append(str(error))


def current_registry() -> PassRegistry:
    """The passes that the running pass manager knows; outside one, the bundled and installed ones."""
    now = running.get()
    return now[0].registry if now else PassRegistry()


def _passes_in(module: ModuleType) -> list[Pass]:
    return [each for each in vars(module).values() if isinstance(each, Pass)]
