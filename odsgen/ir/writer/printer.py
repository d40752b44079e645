"""The text of ops, blocks and regions; also what generated printers, directives and print hooks use.

Everything returns text rather than writing it. Types and attributes get their aliases in the order
in which `show` first sees them, so the order of calls here follows MLIR, not the order in the text.

Loops are written out: for the few items that an op has, a comprehension or a `map` takes twice as long.
"""

from __future__ import annotations

from collections import defaultdict

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.structure.operation import UnregisteredOp
from odsgen.ir.writer.line_templates import is_telling, template_of
from odsgen.ir.writer.spelling import GUARD, keyword_or_string, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

    from odsgen.ir.interned import Attribute, Type
    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import BlockArgument, Value
    from odsgen.ir.writer.line_templates import Template
    from odsgen.ir.writer.marks import OpenEnd
    from odsgen.ir.writer.names import Names
    from odsgen.ir.writer.spelling import Speller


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
        self._generic_attributes: dict[tuple[type[Operation], DictionaryAttr], tuple[str, str]] = {}
        self._sighted: set[Stencil] = set()
        # These two are by default dialect.
        self._written_names: defaultdict[str, dict[type[Operation], str]] = defaultdict(dict)
        self._templates: defaultdict[str, dict[Stencil | None, Template | None]] = defaultdict(dict)

    def value(self, value: Value) -> str:
        return self._values[value]

    def values(self, values: Iterable[Value]) -> str:
        texts = []
        for value in values:
            texts.append(self._values[value])
        return ", ".join(texts)

    def types(self, types: Iterable[Type]) -> str:
        return self.show.types(types)

    def types_of(self, values: Iterable[Value]) -> str:
        texts = []
        for value in values:
            texts.append(self.show.spell(value._type))
        return ", ".join(texts)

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

    def _arguments(self, arguments: Iterable[BlockArgument]) -> str:
        if self._debug_info:
            return ", ".join(map(self.argument, arguments))
        texts = []
        for argument in arguments:
            texts.append(f"{self._values[argument]}: {self.show.spell(argument._type)}")
        return ", ".join(texts)

    def other_attributes(self, op: Operation, elided: Collection[str] = ()) -> dict[str, Attribute]:
        """The op's attributes without `elided` and those that have their default value."""
        others, entries = {}, op._attributes.entries
        for name in entries:
            if name not in elided and op._default_attributes().get(name) is not entries[name]:
                others[name] = entries[name]
        return others

    def attribute_dictionary(self, op: Operation, elided: Collection[str] = (), *, keyword: bool = False) -> str:
        """` {...}` with a space in front, or nothing."""
        shown = self.other_attributes(op, elided)
        return f"{' attributes ' if keyword else ' '}{self.show.dictionary(shown.items())}" if shown else ""

    def property_dictionary(self, op: Operation, elided: Collection[str] = ()) -> str:
        shown = [
            (name, value) for name, value in self.other_attributes(op, elided).items() if name in op._property_names
        ]
        return f"<{self.show.dictionary(shown)}>" if shown else ""

    def region(self, region: Region, *, arguments: bool = True, terminator: bool = True, empty: bool = False) -> str:
        """`{ ... }`. The flags say whether to print the entry block's arguments, terminator, and label if `empty`."""
        outer_newline, outer_dialect, parent = self.newline, self._default_dialect, region.parent_op
        self.newline = newline = outer_newline + "  "
        self._default_dialect = "" if parent is None else parent._default_dialect
        if parent is self._in_generic_form and self._default_dialect != outer_dialect:
            self._default_dialect = ""  # Only the parser of a custom form changes the default.
        texts = ["{"]
        for block in region._blocks:
            end = None
            if block is not region._blocks[0]:
                texts += outer_newline, self._block_header(block, is_entry=False)
            else:
                if (arguments and block.arguments) or (empty and block.first_op is None):
                    texts += outer_newline, self._block_header(block, is_entry=True)
                if not terminator and block.last_op is not None and "Terminator" in block.last_op.traits:
                    end = block.last_op
            if block.first_op is not end:
                texts.append(newline.join(self._lines(block, end)))
        self.newline, self._default_dialect = outer_newline, outer_dialect
        texts += outer_newline, "}"
        return "".join(texts)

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

        settled = settle(self.show, text)
        if settled is None or (self._debug_info and takes(settled[1], "loc(")):
            self._misread.add(op)
            return None
        if settled[1] and not self._debug_info:
            self._open_ends[op] = settled[1]
        return settled[0]

    def _block(self, block: Block) -> str:
        """One block alone, with its label."""
        self.newline += "  "
        self._default_dialect = block.parent_op._default_dialect if block.parent_op else ""
        header = self._block_header(block, is_entry=not self._names.blocks[block])
        return header + self.newline.join(self._lines(block, None))

    def _block_header(self, block: Block, *, is_entry: bool) -> str:
        text = f"^bb{self._names.blocks.get(block, 0)}"
        if block.arguments:
            text += f"({self._arguments(block.arguments)})"
        if not block._branches:
            return f"{text}:" if is_entry else f"{text}:  // no predecessors"
        predecessors = sorted(block.predecessors, key=lambda other: self._names.blocks.get(other, -1))
        label = "pred" if len(predecessors) == 1 else f"{len(predecessors)} preds"
        return f"{text}:  // {label}: {self.successors(predecessors)}"

    def _lines(self, block: Block, end: Operation | None) -> list[str]:
        """An empty line and then one for each op."""
        templates, lines, open_ended = self._templates[self._default_dialect], [""], []
        op = block.first_op
        while op is not end and op is not None:
            stencil = op._stencil
            location = self._debug_info and self.show.trailing_location(op.location)
            if template := templates.get(stencil):
                line = template(op.results + op._operands)
            else:
                line = self._unlocated(op)
                if self._open_ends and op in self._open_ends:
                    open_ended.append((len(lines), op))
                elif stencil in self._sighted:  # A template is not worth making for a line that comes once.
                    self._make_template(op, line, templates)
                elif stencil is not None:
                    self._sighted.add(stencil)
            lines.append(f"{line} {location}" if location else line)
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

    def _make_template(self, op: Operation, line: str, templates: dict[Stencil | None, Template | None]) -> None:
        if op._stencil in templates or len(op.results) > 1 or op in self._misread:
            return
        names = [self._values[value] for value in op.results + op._operands]
        if (self._generic or "text" in op._local) and is_telling(names):
            templates[op._stencil] = template_of(line, names, self._values)

    def operation(self, op: Operation) -> str:
        location = f" {self.show.trailing_location(op.location)}" if self._debug_info else ""
        return self._unlocated(op) + location

    def _unlocated(self, op: Operation) -> str:
        name = "" if self._generic else self._written_names[self._default_dialect].get(type(op)) or self._name(type(op))
        try:
            try:
                text = op._print(self) if name and op not in self._misread else None
            except _DeclinedError:
                text = None
                self._misread.add(op)
            if text is None:
                name, text = "", self._generic_form(op)
            results = op.results
            if not results:
                return name + text
            group = self._values[results[0]] if len(results) == 1 else self._names.result_groups[op]
            return group + " = " + (name + text)
        except Exception as error:
            note_op(error, op)
            raise

    def _name(self, cls: type[Operation]) -> str:
        """Without the default dialect, if the parser then still sees an op's name. Empty if it is no keyword."""
        dialect, _, short = cls.name.rpartition(".")
        is_integer_type = short[-1:].isdigit() and short.rstrip("0123456789") in ("i", "si", "ui")
        may_be_short = dialect == self._default_dialect and short != "loc" and not is_integer_type
        written = next((each for each in [short] * may_be_short + [cls.name] if keyword_or_string(each) == each), "")
        self._written_names[self._default_dialect][cls] = written
        return written

    def _generic_regions(self, op: Operation) -> str:
        outer, self._in_generic_form = self._in_generic_form, op
        text = f" ({', '.join([self.region(region, empty=True) for region in op.regions])})"
        self._in_generic_form = outer
        return text

    def _generic_form(self, op: Operation) -> str:
        regions = self._generic_regions(op) if op.regions else ""
        signature = self.show.function_type([v._type for v in op._operands], [v._type for v in op.results])
        attributes = _with_shown_attributes(op) if "GenericFormInterface" in op.traits else op._attributes
        if (key := (type(op), attributes)) not in self._generic_attributes:
            self._generic_attributes[key] = self._split_attributes(op, list(attributes.entries.items()))
        properties, discardable = self._generic_attributes[key]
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


def _with_shown_attributes(op: Any) -> DictionaryAttr:
    try:
        shown = dict(zip(op.shown_attribute_names(), op.shown_attributes(), strict=True))
    except ValueError:  # An op that does not verify is printed too.
        shown = {}
    return DictionaryAttr.get({**shown, **op._attributes.entries})
