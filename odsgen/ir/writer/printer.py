"""The text of ops, blocks and regions; also what generated printers, directives and print hooks use.

Everything returns text rather than writing it. Types and attributes get their aliases in the order
in which `show` first sees them, so the order of calls here follows MLIR, not the order in the text.
"""

from __future__ import annotations

from collections import defaultdict

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.structure.operation import UnregisteredOp
from odsgen.ir.structure.values import Value
from odsgen.ir.writer.spelling import GUARD, keyword_or_string, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

    from odsgen.ir.interned import Attribute, Type
    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import BlockArgument
    from odsgen.ir.writer.marks import OpenEnd
    from odsgen.ir.writer.names import Names
    from odsgen.ir.writer.spelling import Speller

_MARK = "\x01"  # Never in printed IR: strings escape it.


class _DeclinedError(Exception):
    """A directive cannot write what it was given so that it reads back."""


class OpPrinter:
    def __init__(self, names: Names, show: Speller, *, generic: bool, debug_info: bool) -> None:
        self.show = show
        self.newline = "\n"  # With the current indentation.
        self._names = names
        self._values: dict[Value, str] = names.values
        self._generic = generic
        self._debug_info = debug_info
        self._default_dialect = "builtin"
        self._misread: set[Operation] = set()  # Kept so that nested ops are not tried again and again.
        self._open_ends: dict[Operation, OpenEnd] = {}  # Of the ops whose custom form depends on what comes next.
        self._in_generic_form: Operation | None = None
        self._written_names: dict[tuple[str, str], str] = {}
        self._sighted: set[Stencil | None] = set()
        # By default dialect.
        self._templates: defaultdict[str, dict[Stencil | None, str]] = defaultdict(dict)

    def value(self, value: Value) -> str:
        return self._values[value]

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self._values.__getitem__, values))

    def types(self, types: Iterable[Type]) -> str:
        return self.show.types(types)

    def types_of(self, values: Iterable[Value]) -> str:
        return ", ".join([self.show.spell(value._type) for value in values])

    def value_groups(self, groups: Iterable[Iterable[Value]]) -> str:
        return ", ".join([f"({self.values(group)})" for group in groups])

    def type_groups(self, groups: Iterable[Iterable[Value]]) -> str:
        return ", ".join([f"({self.types_of(group)})" for group in groups])

    def successor(self, block: Block) -> str:
        number = self._names.blocks.get(block)
        return "^INVALIDBLOCK" if number is None else f"^bb{number}"

    def successors(self, blocks: Iterable[Block]) -> str:
        return ", ".join([self.successor(block) for block in blocks])

    def argument(self, argument: BlockArgument, attributes: Mapping[str, Attribute] | None = None) -> str:
        """`%name: type {attributes}`, and its location if those are printed."""
        text = f"{self._values[argument]}: {self.show.spell(argument._type)}"
        if attributes:
            text += " " + self.show.unvisited(DictionaryAttr.get(attributes))  # As in MLIR, they ask for no alias.
        return f"{text} {self.show.argument_location(argument.location)}" if self._debug_info else text

    def other_attributes(self, op: Operation, elided: Collection[str] = ()) -> dict[str, Attribute]:
        """The op's attributes without `elided` and those that have their default value."""
        entries = op._attributes.entries
        if not entries:
            return {}
        defaults = op._default_attributes()
        return {
            name: value for name, value in entries.items() if name not in elided and defaults.get(name) is not value
        }

    def attribute_dictionary(self, op: Operation, elided: Collection[str] = (), *, keyword: bool = False) -> str:
        """` {...}` with a space in front, or nothing."""
        for name in op._attributes.entries:
            if name not in elided:
                break
        else:
            return ""
        shown = self.other_attributes(op, elided).items()
        return f"{' attributes ' if keyword else ' '}{self.show.dictionary(shown)}" if shown else ""

    def property_dictionary(self, op: Operation, elided: Collection[str] = ()) -> str:
        shown = [
            (name, value) for name, value in self.other_attributes(op, elided).items() if name in op._property_names
        ]
        return f"<{self.show.dictionary(shown)}>" if shown else ""

    def region(self, region: Region, *, arguments: bool = True, terminator: bool = True, empty: bool = False) -> str:
        """`{ ... }`. The flags say whether to print the entry block's arguments, terminator, and label if `empty`."""
        outer_newline, outer_dialect = self.newline, self._default_dialect
        self.newline += "  "
        self._default_dialect = region.parent_op._default_dialect if region.parent_op else ""
        if region.parent_op is self._in_generic_form and self._default_dialect != outer_dialect:
            self._default_dialect = ""  # Only the parser of a custom form changes the default.
        text = "{"
        for number, block in enumerate(region._blocks):
            if number or (arguments and block.arguments) or (empty and block.first_op is None):
                text += outer_newline + self._block_header(block, number)
            end = None if terminator or number else block.last_op
            if end is not None and "Terminator" not in end.traits:
                end = None
            if block.first_op is not end:
                text += self.newline.join(self._lines(block, end))
        self.newline, self._default_dialect = outer_newline, outer_dialect
        return f"{text}{outer_newline}}}"

    def regions(self, regions: Iterable[Region], *, empty: bool = False) -> str:
        return ", ".join([self.region(region, empty=empty) for region in regions])

    def decline(self) -> Exception:
        """What a directive raises to have the op printed in generic form."""
        return _DeclinedError()

    def shadow(self, region: Region, values: Sequence[Value]) -> None:
        """Have the region's arguments go by the names of values around it."""
        self._values.update(zip(region.arguments, [self._values[value] for value in values], strict=True))

    def settled(self, op: Operation, text: str) -> str | None:
        """For generated printers: the op's text without its marks, or None if it would be misread."""
        if GUARD not in text:
            return text
        before, tokens, after = text.split(GUARD, 2)
        if tokens.isalpha() and after.startswith(" {") and GUARD not in after:  # As in every function.
            return before + after
        from odsgen.ir.writer.marks import settle, takes

        # Values are named by marks while a template is made.
        settled = settle(self.show, text.replace(_MARK, f"%{_MARK}") if _MARK in text else text)
        if settled is None or (self._debug_info and takes(settled[1], "loc(")):
            self._misread.add(op)
            return None
        if settled[1] and not self._debug_info:
            self._open_ends[op] = settled[1]
        return settled[0].replace(f"%{_MARK}", _MARK)

    def _block(self, block: Block) -> str:
        """One block alone, with its label."""
        self.newline += "  "
        self._default_dialect = block.parent_op._default_dialect if block.parent_op else ""
        return self._block_header(block, self._names.blocks[block]) + self.newline.join(self._lines(block, None))

    def _block_header(self, block: Block, number: int) -> str:
        text = f"^bb{number}"
        if block.arguments:
            text += f"({', '.join([self.argument(argument) for argument in block.arguments])})"
        if not block._branches:
            return f"{text}:  // no predecessors" if number else f"{text}:"
        predecessors = sorted(block.predecessors, key=lambda other: self._names.blocks.get(other, -1))
        label = "pred" if len(predecessors) == 1 else f"{len(predecessors)} preds"
        return f"{text}:  // {label}: {self.successors(predecessors)}"

    def _lines(self, block: Block, end: Operation | None) -> list[str]:
        """An empty line and then one for each op. Ops of one stencil share a template for `%` to fill."""
        templates = self._templates[self._default_dialect]
        find_template, name_of, lines = templates.get, self._values.__getitem__, [""]
        op, open_ended = block.first_op, []
        while op is not end and op is not None:
            if template := find_template(op._stencil):
                lines.append(template % tuple(map(name_of, op.results + op._operands)))
            else:
                lines.append(self.operation(op))
                if op in self._open_ends:
                    open_ended.append((len(lines) - 1, op))
                elif op._stencil is not None and not self._debug_info:
                    self._note_sighting(op, templates)
            op = op.next_op
        if open_ended:
            self._close_ends(block, lines, open_ended)
        return lines

    def _close_ends(self, block: Block, lines: list[str], open_ended: list[tuple[int, Operation]]) -> None:
        """An op that would take the start of the next line becomes generic. The op before it then sees that."""
        from odsgen.ir.writer.marks import takes

        is_last = block.parent_region is None or block.parent_region._blocks[-1] is block
        for at, op in reversed(open_ended):
            following = lines[at + 1] if at + 1 < len(lines) else "}" if is_last else "^"
            if takes(self._open_ends.pop(op), following.partition("\n")[0]):
                self._misread.add(op)
                lines[at] = self.operation(op)

    def _note_sighting(self, op: Operation, templates: dict[Stencil | None, str]) -> None:
        """A template is worth making at a stencil's second op. Where none can be made, it is the empty one."""
        if op._stencil not in self._sighted:
            self._sighted.add(op._stencil)
        elif op._stencil not in templates:
            templates[op._stencil] = self._template(op)

    def _template(self, op: Operation) -> str:
        """The op's line with `%s` for its result and operands, if they come in that order; found by printing marks."""
        if len(op.results) > 1 or not (self._generic or "text" in op._local):
            return ""
        twin, real_names = _twin(op), self._values
        self._values = {value: f"{_MARK}{n}{_MARK}" for n, value in enumerate(twin.results + twin._operands)}
        try:
            pieces = self.operation(twin).replace("%", "%%").split(_MARK)
        finally:
            self._values = real_names
        in_order = pieces[1::2] == [str(n) for n in range(len(op.results) + len(op._operands))]
        return "%s".join(pieces[::2]) if in_order and "\n" not in "".join(pieces) else ""

    def operation(self, op: Operation) -> str:
        location = f" {self.show.trailing_location(op.location)}" if self._debug_info else ""
        name = "" if self._generic else self._written_names.get((self._default_dialect, op.name)) or self._name(op.name)
        try:
            try:
                custom = op._print(self) if name and op not in self._misread else None
            except _DeclinedError:
                custom = None
                self._misread.add(op)
            text = self._generic_form(op) if custom is None else name + custom
        except Exception as error:
            note_op(error, op)
            raise
        if not op.results:
            return text + location
        results = self.value(op.results[0]) if len(op.results) == 1 else self._names.result_groups[op]
        return f"{results} = {text}{location}"

    def _name(self, name: str) -> str:
        """Without the default dialect, if the parser then still sees an op's name. Empty if it is no keyword."""
        dialect, _, short = name.rpartition(".")
        is_integer_type = short[-1:].isdigit() and short.rstrip("0123456789") in ("i", "si", "ui")
        may_be_short = dialect == self._default_dialect and short != "loc" and not is_integer_type
        written = next((each for each in [short] * may_be_short + [name] if keyword_or_string(each) == each), "")
        self._written_names[self._default_dialect, name] = written
        return written

    def _generic_regions(self, op: Operation) -> str:
        outer, self._in_generic_form = self._in_generic_form, op
        text = f" ({', '.join([self.region(region, empty=True) for region in op.regions])})"
        self._in_generic_form = outer
        return text

    def _generic_form(self, op: Operation) -> str:
        regions = self._generic_regions(op) if op.regions else ""
        signature = self.show.function_type([v._type for v in op._operands], [v._type for v in op.results])
        entries = _with_shown_attributes(op) if "GenericFormInterface" in op.traits else op._attributes.entries
        properties, discardable = self._split_attributes(op, list(entries.items())) if entries else ("", "")
        successors = f"[{self.successors(op._successors)}]" if op._successors else ""
        operands = self.values(op._operands)
        return f"{quote(op.name)}({operands}){successors}{properties}{regions}{discardable} : {signature}"

    def _split_attributes(self, op: Operation, entries: Sequence[tuple[str, Attribute]]) -> tuple[str, str]:
        names = () if "NoProperties" in op.traits else op._property_names
        own = [entry for entry in entries if entry[0] in names]
        others = [e for e in entries if e[0] not in names and e[0] != UnregisteredOp.PROPERTIES]
        if own and others:
            self.show.dictionary(entries)  # For the order of aliases.
        if opaque := op._attributes.entries.get(UnregisteredOp.PROPERTIES):
            properties = f" <{self.show.unvisited(opaque)}>"
        else:
            properties = f" <{self.show.dictionary(own)}>" if own else ""
        return properties, f" {self.show.dictionary(others)}" if others else ""


def _with_shown_attributes(op: Any) -> Mapping[str, Attribute]:
    try:
        shown = dict(zip(op.shown_attribute_names(), op.shown_attributes(), strict=True))
    except ValueError:  # An op that does not verify is printed too.
        shown = {}
    return DictionaryAttr.get({**shown, **op._attributes.entries}).entries


def _twin(op: Operation) -> Operation:
    """An op with the same types and attributes, whose operands all differ and belong to no IR."""
    twin = object.__new__(type(op))
    operands = tuple([Value(value.owner, value.index, value._type) for value in op._operands])
    result_types = [result._type for result in op.results]
    twin._initialize(operands, result_types, op._attributes, (), (), op._location, op._offset)
    return twin
