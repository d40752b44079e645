"""A parser that notes where each name is defined, and goes on after an op that it cannot read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.ir.reader.file_parser import FileParser
from odsgen.ir.reader.op_parser import Argument
from odsgen.ir.reader.scopes import SUFFIX
from odsgen.lsp.ir.dialects import Unavailable
from odsgen.lsp.workspace.analysis import Outdated

if TYPE_CHECKING:
    from odsgen.ir.reader.stencils import ResultGroup, Stencils

MOST_ERRORS = 100
_NESTING = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*|[{}]|\n([ \t]*)(?=\S)')
_OP_NAME = re.compile(r"[\w$.]+")


@dataclass
class Extent:
    start: int
    end: int


@dataclass
class Defined:
    """A value, a group of results, or a block. It can be used inside `scope`."""

    offset: int
    scope: Extent
    values: Sequence[ir.Value] = ()


@dataclass
class Notes:
    """What is known of one part of a file. Offsets count from that part's start."""

    names: dict[str, list[Defined]] = field(default_factory=dict)
    op_names: dict[int, str] = field(default_factory=dict)  # With their dialects, of the ops in custom form.
    ops: list[tuple[Extent, ir.Operation]] = field(default_factory=list)  # An op comes after those inside it.
    failures: list[tuple[int, BaseException]] = field(default_factory=list)


class NotingParser(FileParser):
    def __init__(self, source: ir.Source, context: ir.Context) -> None:
        super().__init__(source, context, use_stencils=False)
        self.notes = Notes()
        self._scope = Extent(0, len(source.text))
        self._skipped_names: set[str] = set()
        self._is_in_step = True  # After a skip, the next error may only follow from it.

    def region(self, arguments: Sequence[Argument] = ()) -> ir.Region:
        outer, self._scope = self._scope, Extent(self.pos, len(self.text))
        try:
            region = super().region(arguments)
            self._scope.end = self.pos
            return region
        finally:
            self._scope = outer

    def define_block(self) -> ir.Block:
        offset, block = self.pos, super().define_block()
        self._note(self.text[offset : self.pos].split()[0].partition("/")[0], offset, ())
        return block

    def _note(self, name: str, offset: int, values: Sequence[ir.Value]) -> None:
        self.notes.names.setdefault(name, []).append(Defined(offset, self._scope, values))

    def _define_arguments(self, block: ir.Block, arguments: Sequence[Argument], *, is_entry: bool = False) -> None:
        super()._define_arguments(block, arguments, is_entry=is_entry)
        for argument, value in zip(arguments, block.arguments, strict=True):
            self._note(argument.name, argument.offset, (value,))

    def _name_results(self, op: ir.Operation, groups: list[ResultGroup], start: int) -> None:
        super()._name_results(op, groups, start)
        first = 0
        for name, offset, size in groups:
            self._note(name, offset, op.results[first : first + size])
            first += size

    def _custom_op(self, name: str, groups: list[ResultGroup]) -> ir.Operation:
        self.notes.op_names[self.op_offset] = name if "." in name else f"{self.default_dialect}.{name}"
        return super()._custom_op(name, groups)

    def _some_operations(self, block: ir.Block, stencils: Stencils) -> None:
        start, count = self.pos, len(self.values)
        state = self.default_dialect, self.error_prefix, self.reading, self.region_depth, self.op_offset
        names = self.values, self.forward_values, self.blocks, self.forward_blocks
        try:
            op, _ = self._operation(block)
        except Outdated:
            raise
        except (Exception, SystemExit) as error:  # A hook can raise anything.
            if start >= len(self.text) or len(self.notes.failures) >= MOST_ERRORS:
                raise
            if self._is_in_step or isinstance(error, Unavailable):
                self.notes.failures.append((self.op_offset, error))
            self.default_dialect, self.error_prefix, self.reading, self.region_depth, self.op_offset = state
            self.values, self.forward_values, self.blocks, self.forward_blocks = names
            while len(self.values) > count:
                self.values.popitem()
            self._skip_op(start)
        else:
            self.notes.ops.append((Extent(start, self.pos), op))
            self._is_in_step = True

    def _skip_op(self, start: int) -> None:
        """It ends before the next line that is indented no further, or with its region."""
        text, depth, end = self.text, 0, len(self.text)
        line = text[text.rfind("\n", 0, start) + 1 : start]
        indent = len(line) - len(line.lstrip())
        for token in _NESTING.finditer(text, start + (text[start] == "}")):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth < 0 or (depth == 0 and token[1] is not None and len(token[1]) <= indent):
                end = token.start()
                break
        self._skipped_names.update(re.findall(f"%{SUFFIX}", text[start:end]))
        self._is_in_step = False
        self.advance_to(end)

    def _finish_names(self) -> None:
        for name in [name for name in self.forward_values if name.partition("#")[0] in self._skipped_names]:
            del self.forward_values[name]
        super()._finish_names()
