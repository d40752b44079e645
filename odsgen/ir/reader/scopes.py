"""The names of values and blocks while a file is read, with forward references."""

from __future__ import annotations

import re

from odsgen.ir.diagnostics.errors import Diagnostic, ParseError
from odsgen.ir.reader.attributes import AttributeParser
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scanner import BLANK
from odsgen.ir.structure.blocks import Block
from odsgen.ir.structure.values import BlockArgument, Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.ir.context import Context
    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.interned import Type

Reference = tuple[str, int]
"""A use of a value that is not looked up yet: its name, as `%x` or `%x#1`, and its offset."""

SUFFIX = r"(?:[0-9]++|[a-zA-Z$._-][a-zA-Z0-9$._-]*+)"
_NAME = lazy_pattern(f"([%^#]{SUFFIX}){BLANK}")
_match_plain_operand = re.compile(f"(%{SUFFIX}){BLANK}(?!#)").match


class ScopeParser(AttributeParser):
    """The half of `OpParser` that knows what `%names` and `^names` stand for."""

    __slots__ = ("blocks", "forward_blocks", "forward_values", "values")

    def __init__(self, source: Source, context: Context) -> None:
        super().__init__(source, context)
        # In order of definition, so that leaving a region drops a tail. The first of `%x:2` is "%x".
        self.values: dict[str, Value] = {}
        self.forward_values: dict[str, tuple[Value, int]] = {}
        self.blocks: dict[str, Block] = {}
        self.forward_blocks: dict[str, int] = {}

    def sigil_name(self, sigil: str, expected: str) -> str:
        """A name such as `%x` or `^bb1`."""
        found = _NAME.match(self.text, self.pos)
        if found is None or (name := found[1])[0] != sigil:
            raise self.error("invalid SSA name") if self.peek() == sigil else self.unexpected(expected)
        self.pos = found.end()
        return name

    def operand(self) -> Reference:
        offset = self.pos
        if plain := _match_plain_operand(self.text, offset):
            self.pos = plain.end()
            return plain[1], offset
        name = self.sigil_name("%", "expected SSA operand")
        at = self.pos
        # After a space, only a number belongs to the operand: `%0 #attribute` is two things.
        if self.text.startswith("#", at) and (at == offset + len(name) or self.text[at + 1 : at + 2].isdigit()):
            number = self.sigil_name("#", "invalid SSA value result number")[1:]
            if not number.isdigit() or len(number) > 10:
                raise self.error("invalid SSA value result number", at)
            name += f"#{int(number)}" if int(number) else ""
        return name, offset

    def resolve(self, reference: Reference, type: Type) -> Value:
        """The value, which must have that type. One that is not defined yet is a placeholder until it is."""
        name, offset = reference
        value = self.values.get(name)
        if value is None:
            if name not in self.forward_values:
                if name.partition("#")[0] in self.values:
                    raise self.plain_error("reference to invalid result number", offset)
                self.forward_values[name] = Value(Block(), 0, type), offset
            value = self.forward_values[name][0]
        if value._type is not type:
            shown = name.partition("#")[0]
            message = f"use of value '{shown}' expects different type than prior uses: '{type}' vs '{value._type}'"
            raise self.plain_error(message, offset, [self.note_at_name(name, "prior use here")])
        return value

    def note_at_name(self, name: str, message: str) -> Diagnostic:
        """A note where a known name is defined, or until then, where it was first used."""
        if name in self.forward_values:
            offset = self.forward_values[name][1]
        elif isinstance(value := self.values[name], BlockArgument):
            offset = value._offset
        else:  # Only the op's place is kept. The names of its results stand before that.
            name, offset = name.partition("#")[0], getattr(value.owner, "_offset", 0)
            while (offset := self.text.rfind(name, 0, offset)) > 0:
                if (found := _NAME.match(self.text, offset)) and found[1] == name:
                    break
        return Diagnostic(message, severity="note", source=self.source, offset=offset)

    def define(self, name: str, offset: int, values: Sequence[Value]) -> None:
        """Give `name` to one value, or to a group of results."""
        if name in self.values:
            note = self.note_at_name(name, "previously defined here")
            raise self.plain_error(f"redefinition of SSA value '{name}'", offset, [note])
        for number, value in enumerate(values):
            key = f"{name}#{number}" if number else name
            self.values[key] = value
            if key in self.forward_values:
                placeholder, used_at = self.forward_values.pop(key)
                if placeholder._type is not value._type:
                    earlier = f"previously used here with type '{placeholder._type}'"
                    note = Diagnostic(earlier, severity="note", source=self.source, offset=used_at)
                    message = f"definition of SSA value '{name}#{number}' has type '{value._type}'"
                    raise self.plain_error(message, offset, [note])
                placeholder.replace_all_uses_with(value)

    def successor(self) -> Block:
        offset = self.pos
        name = self.sigil_name("^", "expected block name")
        if name not in self.blocks:
            self.blocks[name] = Block()
            self.forward_blocks[name] = offset
        return self.blocks[name]

    def define_block(self) -> Block:
        """Read a block's name where it is defined."""
        offset = self.pos
        name = self.sigil_name("^", "expected block name")
        if name in self.blocks and self.forward_blocks.pop(name, None) is None:
            raise self.plain_error(f"redefinition of block '{name}'", offset)
        return self.blocks.get(name) or self.blocks.setdefault(name, Block())

    def refuse_undefined(self, message: str, offsets: Sequence[int]) -> None:
        if offsets:
            raise ParseError(*[Diagnostic(message, source=self.source, offset=offset) for offset in sorted(offsets)])
