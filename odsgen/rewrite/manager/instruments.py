"""Instruments, which watch passes run: one prints the IR, one takes the time."""

from __future__ import annotations

from functools import partial
from time import perf_counter

from odsgen.ir import to_text
from odsgen.ir.analysis.symbols import symbol_name
from odsgen.rewrite.running import write_to_stderr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from odsgen.ir import Operation
    from odsgen.rewrite.manager.passes import Pass


class PassInstrument:
    """The base of what a `PassManager` calls around each pass. `after_pass` follows the verification."""

    def before_pass(self, definition: Pass, op: Operation) -> None:
        pass

    def after_pass(self, definition: Pass, op: Operation, *, failed: bool) -> None:
        pass


class IRPrinter(PassInstrument):
    """Prints the IR `before` and `after` the passes of those names, or with True, all passes."""

    def __init__(
        self,
        *,
        before: Collection[str] | bool = False,
        after: Collection[str] | bool = False,
        only_changed: bool = False,
        only_failed: bool = False,
        module_scope: bool = False,
        generic: bool = False,
        debug_info: bool = False,
        most_elements: int | None = None,
        location_names: bool = False,
        write: Callable[[str], object] = write_to_stderr,
    ) -> None:
        self._before = before
        self._after = after or only_changed or only_failed
        self._only_changed = only_changed
        self._only_failed = only_failed
        self._module_scope = module_scope
        self._to_text = partial(
            to_text, generic=generic, debug_info=debug_info, most_elements=most_elements, location_names=location_names
        )
        self._write = write
        self._text_before = ""

    def before_pass(self, definition: Pass, op: Operation) -> None:
        if _selects(self._before, definition):
            self._dump(f"Before {definition.title} ({definition.name})", op)
        if self._only_changed and _selects(self._after, definition):
            self._text_before = _fingerprint(op)

    def after_pass(self, definition: Pass, op: Operation, *, failed: bool) -> None:
        if not _selects(self._after, definition):
            return
        if failed:
            self._dump(f"After {definition.title} Failed ({definition.name})", op)
        elif not self._only_failed and not (self._only_changed and _fingerprint(op) == self._text_before):
            self._dump(f"After {definition.title} ({definition.name})", op)

    def _dump(self, heading: str, op: Operation) -> None:
        if self._module_scope:
            symbol = symbol_name(op)
            heading += f" ('{op.name}' operation: @{symbol})" if symbol else f" ('{op.name}' operation)"
            while op.parent_op is not None:
                op = op.parent_op
        is_nested = op.parent_block is not None
        text = self._to_text(op, local_scope=is_nested)
        self._write(f"// -----// IR Dump {heading} //----- //\n{text}\n" + ("" if is_nested else "\n"))


def _selects(selection: Collection[str] | bool, definition: Pass) -> bool:
    if isinstance(selection, bool):
        return selection
    return definition.name == selection if isinstance(selection, str) else definition.name in selection


def _fingerprint(op: Operation) -> str:
    return to_text(op, generic=True, debug_info=True, local_scope=True)


class PassTimer(PassInstrument):
    """Adds up the wall time of each pass, with the verification after it. `str()` gives the report."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}
        self._created = self._started = perf_counter()

    def start(self) -> None:
        self._started = perf_counter()

    def stop(self, name: str) -> None:
        """Count the time since `start` under that name."""
        self.seconds[name] = self.seconds.get(name, 0.0) + perf_counter() - self._started

    def before_pass(self, definition: Pass, op: Operation) -> None:
        self.start()

    def after_pass(self, definition: Pass, op: Operation, *, failed: bool) -> None:
        self.stop(definition.title)

    def __str__(self) -> str:
        total = perf_counter() - self._created
        rows = [*self.seconds.items(), ("Rest", total - sum(self.seconds.values())), ("Total", total)]
        rule = f"==={'-' * 73}===\n"
        return (
            f"{rule}{' ' * 25}... Execution time report ...\n{rule}"
            f"  Total Execution Time: {total:.4f} seconds\n\n  ----Wall Time----  ----Name----\n"
        ) + "".join([f"  {seconds:8.4f} ({seconds / total:6.1%})  {name}\n" for name, seconds in rows])
