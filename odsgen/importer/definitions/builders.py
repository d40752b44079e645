"""The builders whose C++ is one call of another builder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from odsgen.compiler.model.python_names import snake_case
from odsgen.importer.cpp import terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.kinds import Kind, kind_for
from odsgen.importer.cpp.parser import Cpp, OpaqueError, parse_body, parse_cpp
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions.defaults import plain_value
from odsgen.importer.definitions.enums import Enums
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.tablegen.records import Record

_NULL = Term("", "null")
_PASSED_ON = ("$_builder", "$_state", "odsBuilder", "odsState")
_NO_ATTRIBUTES = ("value", "values", "successor", "successors", "region", "other op")
_MOST_NAMED = 4


@dataclass(frozen=True)
class Slot:
    """A parameter of a builder that is called."""

    name: str
    kind: str  # As a term has it.
    is_optional: bool = False  # Whether it may be given nothing.
    holds_attribute: bool = False  # If so, an attribute will do as well as a plain value.

    def filled(self, given: Term) -> str | None:
        """The value, or None to leave it out. Raises `OpaqueError` if it does not fit."""
        is_list = self.kind.endswith("s") and not self.holds_attribute
        if given is _NULL and (is_list or self.is_optional):
            return "[]" if is_list else None
        if self.holds_attribute and given is not _NULL and given.kind not in _NO_ATTRIBUTES:
            if self.kind == "bool" and given.text == "UnitAttr":
                return "true"
            if given.kind in ("attribute", "unknown", self.kind) or self.kind in ("attribute", "unknown"):
                return given.text
        if given.kind in (self.kind, "unknown") or (given.kind, self.kind) == ("int", "float"):
            return given.text
        if is_list and f"{given.kind}s" == self.kind:
            return f"[{given.text}]"
        raise OpaqueError


@dataclass
class _Builder:
    record: Record
    kinds: dict[str, Kind] | None  # None if one has no counterpart.
    defaults: dict[str, str]
    name: str  # Its position, until it is known which builders are kept.

    @property
    def slots(self) -> list[Slot]:
        kinds = (self.kinds or {}).items()
        return [Slot(name, kind.of_term, kind.is_optional or name in self.defaults) for name, kind in kinds]


class Builders:
    """`layouts` are the parameters of the builders that ODS generates. The first has all that can be set."""

    def __init__(self, record: Record, layouts: Sequence[Sequence[Slot]], enums: Enums) -> None:
        self.layouts = layouts
        self.enums = enums
        self.symbols = enums.symbols
        self.is_of_op = record.is_a("Op")
        self.all: list[_Builder] = []
        for builder in record.links("builders"):
            self.all.append(self._signature(builder))

    def add_to(self, definition: Node) -> None:
        made: dict[str, Node] = {}
        for builder in self.all:
            with suppress(OpaqueError):
                made[builder.name] = self._define(builder)
        plain = [name for name, each in made.items() if self._is_plain(each)]
        while lost := [name for name, each in made.items() if _called(each) not in (None, *made)]:
            del made[lost[0]]
        if len(made) < len(self.all):
            definition.lose(Lost.BUILDER, f"{len(self.all) - len(made)} in C++")
        called = set(map(_called, made.values()))
        kept = [each for each in self.all if each.name in made and (each.name not in plain or each.name in called)]
        for at, builder in enumerate(kept):
            builder.name = _name(list(builder.kinds or ()), [other.name for other in kept[:at]])
        definition.put("builders", {builder.name: self._define(builder) for builder in kept})

    def _is_plain(self, builder: Node) -> bool:
        """Whether it is the `get` of a type or attribute over again, but for the context."""
        declared = builder.entries.get("parameters", Node({})).entries
        same = list(declared) == [slot.name for slot in self.layouts[0]] and list(builder.entries) == ["parameters"]
        return same and not self.is_of_op and not any(each.children for each in declared.values())

    def _signature(self, record: Record) -> _Builder:
        given = [(cpp, name or f"argument_{at}") for at, (cpp, name) in enumerate(record.dag("dagParams"))]
        builder = _Builder(record, {}, {}, str(len(self.all)))
        try:
            builder.kinds = {word: self._parameter(builder, word, cpp) for cpp, word in given}
        except OpaqueError:
            builder.kinds = None
        return builder

    def _parameter(self, builder: _Builder, name: str, given: Record | str) -> Kind:
        cpp_type, code = (given, "") if isinstance(given, str) else (given.text("type"), given.text("defaultValue"))
        kind = kind_for(cpp_type, self.symbols, self.enums.name)
        is_plain = kind.of_term in ("int", "bool", "float", "str", "enum")
        if code and _is_null(parse_cpp(code)) and (kind.is_optional or not is_plain):
            return replace(kind, is_optional=True)
        if code:
            builder.defaults[name] = plain_value(code, kind.of_term if is_plain else "", kind.enum, self.symbols)
        return kind

    def _define(self, builder: _Builder) -> Node:
        if builder.kinds is None:
            raise OpaqueError
        made = Node({})
        declared = {
            name: {"is": kind.written, "default": builder.defaults[name]} if name in builder.defaults else str(kind)
            for name, kind in builder.kinds.items()
        }
        made.put("parameters", declared)
        idioms = Idioms(self.symbols, {name: kind.term(name) for name, kind in builder.kinds.items()})
        given = list(self._arguments(parse_body(builder.record.text("body")), idioms))
        others = [other for other in self.all if other is not builder and _fitted(other.slots, given) is not None]
        generated = next(filter(None, (self._settings(layout, given) for layout in self.layouts)), None)
        if generated and not (others and self.is_of_op):
            sets = generated[0]
            if any(name in builder.kinds and value is None for name, value in sets.items()):
                raise OpaqueError  # The parameter of that name would fill it.
            made.put("sets", {name: value for name, value in sets.items() if value not in (None, f"${name}")})
        elif len(others) == 1 and not generated and others[0].kinds is not None:
            made.put("calls", _call(others[0], given))
        else:
            raise OpaqueError
        return made

    def _settings(self, layout: Sequence[Slot], given: Sequence[Term]) -> tuple[dict[str, str | None]] | None:
        if layout and not layout[0].name:  # One list holds the types of all results.
            results = [slot for slot in self.layouts[0] if slot.name not in [each.name for each in layout]]
            if not given or given[0].kind not in ("types", "null") or any(slot.kind != "type" for slot in results):
                return None
            items = given[0].operands if given[0].operator == "list" else ()
            listed = (Term(f"{given[0].at(terms.ATOM)}[{at}]", "type") for at in range(len(results)))
            layout, given = [*results, *layout[1:]], [*(items or ([] if given[0] is _NULL else listed)), *given[1:]]
        values = _fitted(layout, given)
        return None if values is None else (values,)

    def _arguments(self, body: Cpp, idioms: Idioms) -> Iterator[Term]:
        while body.kind == "let":
            body, idioms = body.operands[1], idioms.binding(body.text, _value(body.operands[0], idioms))
        called = body.operands[0] if body.kind == "call" else body
        if body.kind != "call" or called.text not in ("build", "$_get", "get", "Base::get"):
            raise OpaqueError
        values = (_value(each, idioms) for each in body.operands[1:] if each.text not in _PASSED_ON)
        return (value for value in values if value.kind != "context")


def _name(parameters: Sequence[str], taken: Sequence[str]) -> str:
    words = [snake_case(name).strip("_") for name in parameters]
    words = words if len(words) <= _MOST_NAMED else [words[0], "to", words[-1]]
    name = stem = "_".join(["from", *words]) if words else "default"
    while name in taken:
        name = f"{stem}_{int(name[len(stem) + 1 :] or 1) + 1}"
    return name


def _fitted(slots: Sequence[Slot], given: Sequence[Term]) -> dict[str, str | None] | None:
    if len(given) > len(slots) or not all(slot.is_optional for slot in slots[len(given) :]):
        return None
    try:
        return dict.fromkeys(slot.name for slot in slots) | {
            slot.name: slot.filled(value) for slot, value in zip(slots, given, strict=False)
        }
    except OpaqueError:
        return None


def _call(called: _Builder, given: Sequence[Term]) -> str:
    """Optional parameters come last here, and only the last can be left out."""
    fitted = _fitted(called.slots, given) or {}
    values = [fitted[slot.name] for slot in sorted(called.slots, key=lambda slot: slot.is_optional)]
    while values and values[-1] is None:
        values.pop()
    if None in values:
        raise OpaqueError
    return f"{called.name}({', '.join(filter(None, values))})"


def _called(builder: Node) -> str | None:
    return str(builder.entries["calls"].value).partition("(")[0] if "calls" in builder.entries else None


def _is_null(cpp: Cpp) -> bool:
    """`{}`, `nullptr`, `Value()` and the like."""
    if cpp.kind == "call" and cpp.operands[0].kind == "name" and cpp.operands[0].word[:1].isupper():
        return all(each.kind == "list" and not each.operands for each in cpp.operands[1:])
    return (cpp.kind == "list" and not cpp.operands) or (cpp.kind == "name" and cpp.word in ("nullptr", "nullopt"))


def _value(cpp: Cpp, idioms: Idioms) -> Term:
    """`x ? f(x) : nullptr` is `f(x)`, which has no value without `x`."""
    if _is_null(cpp):
        return _NULL
    if cpp.kind == "choice" and _is_null(cpp.operands[2]):
        tested, made = idioms.value(cpp.operands[0]), idioms.value(cpp.operands[1])
        is_asked = tested.is_optional or tested.text.startswith("present(")
        if is_asked and made.is_optional and tested.text.removeprefix("present") in made.text:
            return made
    return idioms.value(cpp)
