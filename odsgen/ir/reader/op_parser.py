"""What generated parsers, directives and parse hooks use to read an op's custom form."""

from __future__ import annotations

from sys import intern

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.builtin.locations import FileLineColLoc, Location
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scanner import BLANK
from odsgen.ir.reader.scopes import SUFFIX, Reference, ScopeParser
from odsgen.ir.reader.types import USUAL_TYPE
from odsgen.ir.structure.operation import UnregisteredOp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import TypeVar

    from odsgen.ir.context import Context
    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.interned import Attribute, Type
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value

    OpT = TypeVar("OpT", bound=Operation)

_new = object.__new__
_USUAL_LOCATION = lazy_pattern(r'loc\((?:#([a-zA-Z_]\w*+)|"([ !#-\[\]-~]*+)":(\d{1,9}+):(\d{1,9}+))\)' + BLANK)
_PLAIN_ARGUMENT = lazy_pattern(rf"(%{SUFFIX}): ({USUAL_TYPE})(?:, |(\)){BLANK})")


class Argument:
    """An argument of a region's entry block, named before the region begins."""

    __slots__ = ("attributes", "name", "offset", "type")

    def __init__(self, name: str, offset: int, type: Type | None = None) -> None:
        self.name = name
        self.offset = offset
        self.type = type
        self.attributes: DictionaryAttr | None = None


class OpParser(ScopeParser):
    """Adds operands, regions and successors to what the attribute parser reads."""

    __slots__ = ("last_references", "late_locations", "op_end", "op_offset", "reading")

    def __init__(self, source: Source, context: Context) -> None:
        super().__init__(source, context)
        self.op_offset = 0
        self.reading: tuple[str, Sequence[tuple[str, int, int]]] = "", ()  # A custom op's name, and its result groups.
        self.op_end = 0  # Of the last op, before its location.
        self.last_references: Sequence[Reference] = ()  # Its operands, for its stencil.
        # Aliases of locations may be defined after their uses: the owner's offset, the alias and its own offset.
        self.late_locations: list[tuple[int, str, int]] = []

    @property
    def op_name(self) -> str:
        """The full name of the op that is being read."""
        return self.reading[0]

    @property
    def result_names(self) -> list[str]:
        """What the text calls its results, without the `%`. A group such as `%pair:2` has one name."""
        return [name[1:] for name, _, _ in self.reading[1]]

    def optional_operand(self) -> Reference | None:
        return self.operand() if self.peek() == "%" else None

    def operands(self) -> list[Reference]:
        """Zero or more, with commas between."""
        return self.comma_separated(self.operand) if self.peek() == "%" else []

    def operand_groups(self) -> list[list[Reference]]:
        """Zero or more of `(%a, %b)`, with commas between."""
        return self.comma_separated(lambda: self.delimited("(", ")", self.operand)) if self.at("(") else []

    def type_groups(self) -> list[list[Type]]:
        return self.comma_separated(lambda: self.delimited("(", ")", self.type)) if self.at("(") else []

    def types(self) -> list[Type]:
        """Zero or more, with commas between."""
        return self.type_list() if self.at_type() else []

    def successors(self) -> list[Block]:
        """Zero or more, with commas between."""
        return self.comma_separated(self.successor) if self.peek() == "^" else []

    def regions(self) -> list[Region]:
        """Zero or more, with commas between."""
        return self.comma_separated(self.region) if self.at("{") else []

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """`{ ... }`, whose entry block gets `arguments`."""
        raise NotImplementedError

    def isolated_region(self, arguments: Sequence[Argument]) -> Region:
        """A region that sees no value around it, so that its arguments may have their names."""
        outer, self.values, self.forward_values = (self.values, self.forward_values), {}, {}
        region = self.region(arguments)
        self.refuse_undefined(
            "use of undeclared SSA value name", [offset for _, offset in self.forward_values.values()]
        )
        self.values, self.forward_values = outer
        return region

    def argument(self, *, typed: bool = False, with_attributes: bool = False) -> Argument:
        """`%name`, then `: type` and `{attributes}` if asked for, then perhaps a location."""
        offset = self.pos
        argument = Argument(self.sigil_name("%", "expected SSA operand"), offset)
        if self.peek() == "#":
            raise self.plain_error("result number not allowed in argument list", self.pos)
        if typed:
            self.expect(":")
            argument.type = self.type()
        if with_attributes and self.at("{"):
            argument.attributes = self.dictionary()
        self.trailing_location(offset)
        return argument

    def plain_arguments(self) -> list[Argument] | None:
        """`(%a: i32, %b: f32)` in one go, if it is spelt just so; else reads nothing."""
        if self.peek() != "(":
            return None
        arguments, start = [], self.pos
        pos = start + 1
        while found := _PLAIN_ARGUMENT.match(self.text, pos):
            name, written, closing = found.groups()
            type = self.types_by_text.get(written)
            if type is None:
                self.pos = found.start(2)
                type = self.type()
                if self.pos != found.end(2):
                    break
            arguments.append(Argument(name, pos, type))
            pos = found.end()
            if closing:
                self.pos = pos
                return arguments
        self.pos = start
        return None

    def trailing_location(self, owner_offset: int) -> None:
        """An optional `loc(...)` for the op or argument at `owner_offset`."""
        if self.peek() != "l":
            return
        if usual := _USUAL_LOCATION.match(self.text, self.pos):
            alias, file, line, column = usual.groups()
            known: Attribute | None = (
                self.attribute_aliases.get(alias) if alias else FileLineColLoc.get(intern(file), int(line), int(column))
            )
            if known is None:
                self.late_locations.append((owner_offset, alias, self.pos + len("loc(")))
                self.pos = usual.end()
                return
            if isinstance(known, Location):
                self.source.written_locations[owner_offset] = known
                self.pos = usual.end()
                return
        if not self.accept_keyword("loc"):
            return
        self.expect("(", "in location")
        start = self.pos
        alias = self.sigil_name("#", "expected location")[1:] if self.peek() == "#" else None
        if alias is None or "." in alias or alias in self.attribute_aliases:
            self.pos = start
            self.source.written_locations[owner_offset] = self.location()
        else:
            self.late_locations.append((owner_offset, alias, start))
        self.expect(")", "in location")

    def attribute_dictionary(self, into: dict[str, Attribute], *, keyword: bool = False) -> None:
        """An optional `{...}`, or `attributes {...}`."""
        if self.accept_keyword("attributes") if keyword else self.peek() == "{" and self.at("{"):
            into.update(self.dictionary().entries)

    def property_dictionary(self, into: dict[str, Attribute], names: frozenset[str]) -> None:
        """An optional `<{...}>`."""
        if self.accept("<"):
            entries = self.dictionary().entries
            self.expect(">")
            for name in entries:
                if name not in names:
                    raise self.error(f"unknown key '{name}' when parsing properties dictionary", self.op_offset)
            into.update(entries)

    def match_types(self, references: Sequence[Reference], count: int, at: int | None = None) -> None:
        """Refuse a list of operands that does not have `count` types."""
        if len(references) != count:
            message = f"number of operands and types do not match: got {len(references)} operands and {count} types"
            if at is None:
                at = references[0][1] if references else self.op_offset
            raise self.error(message, at)

    def resolve_all(self, references: Sequence[Reference], types: Sequence[Type], at: int | None = None) -> list[Value]:
        """`create` does this too, but by then a mistake in a region would have been reported first."""
        self.match_types(references, len(types), at)
        return self._resolve_each(references, types)

    def _resolve_each(self, references: Sequence[Reference], types: Sequence[Type]) -> list[Value]:
        values: list[Value] = []
        for reference in references:
            value, type = self.values.get(reference[0]), types[len(values)]
            values.append(value if value is not None and value._type is type else self.resolve(reference, type))
        return values

    def op_class(self, name: str, at: int) -> type[Operation]:
        """The class for a full name, which may be that of an unregistered op if the context allows those."""
        dialect = self.context.dialect(name.partition(".")[0])
        if dialect and name in dialect.ops:
            return dialect.ops[name]
        if dialect and dialect._takes_unknown_ops:
            return UnregisteredOp.named(name)
        if dialect and not dialect.partial:
            message = f"unregistered operation '{name}' found in dialect ('{dialect.name}')"
            raise self.error(f"{message} that does not allow unknown operations", at)
        if not self.context.allow_unregistered_dialects:
            raise self.error(self.context.unregistered_advice("op", name), at)
        return UnregisteredOp.named(name)

    def _implied(self, cls: type[OpT], operands: tuple[Value, ...], result_types: Sequence[Type]) -> OpT:
        """An op that is not in the text, so that errors in it point to the op being read."""
        op = _new(cls)
        op._initialize(operands, result_types, None, (), (), self.source, self.op_offset)
        return op

    def create(
        self,
        cls: type[OpT],
        operands: Sequence[Reference] = (),
        operand_types: Sequence[Type] = (),
        result_types: Sequence[Type] = (),
        attributes: Mapping[str, Attribute] | DictionaryAttr | None = None,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
    ) -> OpT:
        """Look up the operands and make the op; every op parser ends with this."""
        if len(operands) != len(operand_types):
            self.match_types(operands, len(operand_types))
        values = tuple(self._resolve_each(operands, operand_types)) if operands else ()
        op = _new(cls)
        op._initialize(values, result_types, attributes, tuple(regions), tuple(successors), self.source, self.op_offset)
        self.last_references = operands
        return op
