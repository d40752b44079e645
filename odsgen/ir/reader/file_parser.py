"""The structure of an IR file: ops, blocks and regions, and what stands at the top level."""

from __future__ import annotations

import re
from collections import defaultdict

from odsgen.ir.builtin.locations import FileLineColLoc, Location
from odsgen.ir.context import Context
from odsgen.ir.diagnostics.hook_faults import note_reading
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.reader.generic import GenericReader
from odsgen.ir.reader.op_parser import Argument, OpParser
from odsgen.ir.reader.scanner import BLANK
from odsgen.ir.reader.scopes import SUFFIX
from odsgen.ir.reader.stencils import Stencils, learn, read_known_lines
from odsgen.ir.reader.types import is_integer_type
from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.values import BlockArgument
from odsgen.limits import MAX_NESTING, deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from odsgen.ir.reader.stencils import ResultGroup
    from odsgen.ir.structure.operation import Operation

    # An op's parser, its full name, the default dialect in its regions, and the start of its errors.
    Syntax = tuple[Callable[[OpParser], Operation], str, str, str]

TOP_OP = "builtin.module"
ADDED_MODULE = -1  # The offset of a module that is not in the text.
_match_blank = re.compile(BLANK, re.ASCII).match
_match_opening = re.compile(r"\{\n *+(?=[^\s/\0])").match
_match_usual_head = re.compile(rf'(?:(%{SUFFIX}) = |)(?:([a-z][\w$.]*+){BLANK}|(?="))', re.ASCII).match
_TOP_OP_SPELLINGS = ("module", TOP_OP, f'"{TOP_OP}"')


class FileParser(OpParser):
    """Reads a whole file. Hooks see it as an `OpParser`."""

    __slots__ = (
        "_deepest",
        "_generic",
        "_stencils",
        "_syntaxes",
        "default_dialect",
        "region_depth",
        "use_stencils",
    )

    def __init__(self, source: Source, context: Context, *, use_stencils: bool = True) -> None:
        super().__init__(source, context)
        self.use_stencils = use_stencils
        self.default_dialect = "builtin"
        self.region_depth = 0
        self._deepest = MAX_NESTING  # The top module does not count.
        # By default dialect, which decides what a short name means.
        self._stencils: defaultdict[str, Stencils] = defaultdict(Stencils)
        self._generic = GenericReader(self)
        self._syntaxes: dict[tuple[str, str], Syntax] = {}  # By the default dialect and the name as it is written.

    def file(self) -> Operation:
        """The file's module: the one that it holds, or a new one around its ops."""
        block = Block()
        with deep_recursion():
            while first := self.peek():
                if first in "#!":
                    self.alias_definition()
                elif self.at("{-#"):
                    self.file_metadata()
                else:
                    self._some_operations(block, self._stencils[self.default_dialect])
        self._finish_names()
        only = block.first_op
        if only is not None and only is block.last_op and only.name == TOP_OP:
            only.detach()
            return only
        module = self.context.op_class(TOP_OP)
        if module is None:
            raise self.plain_error(f"the builtin dialect has no op '{TOP_OP}'", 0)
        self.op_offset = ADDED_MODULE
        self.source.written_locations.setdefault(ADDED_MODULE, FileLineColLoc.get(self.source.name, 0, 0))
        return self.create(module, regions=[Region([block])])

    def _finish_names(self) -> None:
        self.refuse_undefined("use of undeclared SSA value name", [at for _, at in self.forward_values.values()])
        self.refuse_undefined("reference to an undefined block", list(self.forward_blocks.values()))
        for owner_offset, alias, offset in self.late_locations:
            location = self.attribute_aliases.get(alias)
            if location is None:
                raise self.plain_error("operation location alias was never defined", offset)
            if not isinstance(location, Location):
                raise self.plain_error(f"expected location, but found '{location}'", offset)
            self.source.written_locations[owner_offset] = location

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        depth = self.region_depth
        if not depth:
            self._deepest = MAX_NESTING + self.text.startswith(_TOP_OP_SPELLINGS, self.op_offset)
        elif depth >= self._deepest:
            raise self.plain_error(f"regions are nested more than {MAX_NESTING} deep, which is the limit", self.pos)
        if opening := _match_opening(self.text, self.pos):
            self.pos = opening.end()
        else:
            self.expect("{", "to begin a region")
        region = Region()
        first = self.peek()
        if arguments or first != "}":
            outer = self.op_offset, self.error_prefix, self.blocks, self.forward_blocks
            self.error_prefix, self.blocks, self.forward_blocks = "", {}, {}
            values = self.values
            outer_value_count = len(values)
            self.region_depth = depth + 1
            self._region_body(region, arguments, first)
            self.region_depth = depth
            if outer_value_count:
                while len(values) > outer_value_count:
                    values.popitem()
            elif values:
                values.clear()
            self.op_offset, self.error_prefix, self.blocks, self.forward_blocks = outer
        self.pos = _match_blank(self.text, self.pos + 1).end()  # type: ignore[union-attr]
        return region

    def _region_body(self, region: Region, arguments: Sequence[Argument], first: str) -> None:
        """From its `first` character up to the closing brace."""
        stencils = self._stencils[self.default_dialect]
        if first != "^":
            block = Block()
            region.append(block)
            if arguments:
                self._define_arguments(block, arguments, is_entry=True)
        elif arguments:
            raise self.error("invalid block name in region with named arguments")
        while first != "}":
            if first == "^":
                block, arguments = self._block_header(region)
                self._define_arguments(block, arguments)
            else:
                self._some_operations(block, stencils)
            first = self.peek()
        if self.forward_blocks:
            self.refuse_undefined("reference to an undefined block", list(self.forward_blocks.values()))

    def _block_header(self, region: Region) -> tuple[Block, Sequence[Argument]]:
        block = self.define_block()
        region.append(block)
        arguments: Sequence[Argument] = ()
        if self.peek() == "(":
            arguments = self.plain_arguments() or self.delimited("(", ")", self._block_argument)
        self.expect(":", "after block name")
        return block, arguments

    def _block_argument(self) -> Argument:
        offset = self.pos
        argument = Argument(self.sigil_name("%", "expected SSA operand"), offset)
        self.expect(":", "and type for SSA operand")
        argument.type = self.type()
        self.trailing_location(offset)
        return argument

    def _define_arguments(self, block: Block, arguments: Sequence[Argument], *, is_entry: bool = False) -> None:
        values: list[BlockArgument] = []
        for argument in arguments:
            if argument.type is None:
                raise self.error(f"the type of region argument '{argument.name}' is not known", argument.offset)
            value: BlockArgument = BlockArgument(block, len(values), argument.type, self.source, argument.offset)
            values.append(value)
            if self.forward_values or self.values.setdefault(argument.name, value) is not value:
                if is_entry and (argument.name in self.values or argument.name in self.forward_values):
                    message = f"region entry argument '{argument.name}' is already in use"
                    note = self.note_at_name(argument.name, "previously referenced here")
                    raise self.plain_error(message, argument.offset, [note])
                self.define(argument.name, argument.offset, (value,))
        block.arguments = tuple(values)

    def _some_operations(self, block: Block, stencils: Stencils) -> None:
        """At least one op: the lines that have stencils, and then perhaps one that has none."""
        start = self.pos
        if stencils.pause or not self.use_stencils:
            stencils.pause -= stencils.pause > 0
            self._operation(block)
        elif line := read_known_lines(self, block, stencils):
            start = self.pos
            op, groups = self._operation(block)
            learn(self, stencils, line, start, op, groups)
        elif self.pos == start:
            self._operation(block)

    def _operation(self, block: Block) -> tuple[Operation, list[ResultGroup]]:
        start = offset = self.pos
        groups: list[ResultGroup] = []
        if head := _match_usual_head(self.text, start):
            result, name = head.groups()
            if result:
                groups, offset = [(result, start, 1)], start + (len(result) + 3)
            self.pos = head.end()
        else:
            if self.peek() == "%":
                groups = self.comma_separated(self._result_group)
                self.expect("=", "after SSA name")
            offset, name = self.pos, self.optional_keyword()
        self.op_offset = offset
        try:
            op = self._custom_op(name, groups) if name else self._generic.read()
        except Exception as error:
            note_reading(error, self.error_prefix.strip() or "this op", self.source, offset)
            raise
        self.op_end = self.pos
        if self.peek() == "l":
            self.trailing_location(offset)
        if op.parent_block is None:
            block._append_new(op)
        else:
            block.append(op)
        if groups:
            self._name_results(op, groups, start)
        return op, groups

    def _result_group(self) -> ResultGroup:
        offset = self.pos
        name = self.sigil_name("%", "expected valid ssa identifier")
        if not self.accept(":"):
            return name, offset, 1
        if not self.peek().isdigit():
            raise self.unexpected("expected integer number of results")
        size_offset, size = self.pos, self.integer()
        if not 0 < size < 1 << 64:
            raise self.error("expected named operation to have at least 1 result", size_offset)
        return name, offset, size

    def _name_results(self, op: Operation, groups: list[ResultGroup], start: int) -> None:
        results, (name, offset, size) = op.results, groups[0]
        if size == len(results) == len(groups) == 1:
            if self.forward_values or self.values.setdefault(name, results[0]) is not results[0]:
                self.define(name, offset, results)
            return
        if not op.results:
            raise self.error("cannot name an operation with no results", start)
        named = sum([size for _, _, size in groups])
        if named != len(op.results):
            raise self.error(f"operation defines {len(op.results)} results but was provided {named} to bind", start)
        first = 0
        for name, offset, size in groups:
            self.define(name, offset, op.results[first : first + size])
            first += size

    def _custom_op(self, name: str, groups: list[ResultGroup]) -> Operation:
        outer_dialect, outer_op = self.default_dialect, self.reading
        known = self._syntaxes.get((outer_dialect, name))
        if known is None:
            cls = self._custom_class(name)
            known = cls._parse, cls.name, cls._default_dialect, f"custom op '{cls.name}' "
            self._syntaxes[outer_dialect, name] = known
        parse, name, self.default_dialect, self.error_prefix = known
        self.reading = name, groups
        try:
            op = parse(self)
        except ValueError as error:  # What was read does not make a type or attribute, or gives no result type.
            raise self.error(getattr(error, "problem", str(error)), self.op_offset) from error
        self.default_dialect, self.error_prefix, self.reading = outer_dialect, "", outer_op
        return op

    def _custom_class(self, written: str) -> type[Operation]:
        if is_integer_type(written):  # To MLIR, this is a type and not a word.
            self.pos = self.op_offset
            raise self.unexpected("expected operation name in quotes")
        name = written if "." in written else f"{self.default_dialect}.{written}"
        cls = self.context.op_class(name)
        if cls is not None:
            return cls
        dialect_name = name.partition(".")[0]
        dialect = self.context.dialect(dialect_name)
        if "." not in written or (dialect and not dialect.partial):
            tried = f" (tried '{name}' as well)" if name != written and self.default_dialect else ""
            error = self.error(f"custom op '{written}' is unknown{tried}", self.op_offset)
            raise error._suggesting(name, dialect.ops if dialect else ())
        raise self.error(self.context.unregistered_advice("op", name), self.op_offset)
