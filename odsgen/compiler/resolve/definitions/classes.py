"""Enums, and the classes of types and attributes with what rules can read from them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.sorts import ANY_ATTRIBUTE, ANY_TYPE, Class, Enum, Kind, Sort
from odsgen.compiler.resolve.definitions import parts
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.scope import Scope

_ROOTS = {
    "Type": ANY_TYPE,
    "Attribute": ANY_ATTRIBUTE,
    "Value": Class("Value", Kind.VALUE, None),
    "Region": Class("Region", Kind.REGION, None),
    "Block": Class("Block", Kind.BLOCK, None),
    "Operation": Class("Operation", Kind.OP, None),
}
_ROOT_OF_KIND = {cls.kind: cls for cls in _ROOTS.values()}
_PIECES_OF_IR = (Kind.VALUE, Kind.REGION, Kind.BLOCK, Kind.OP)
_EMPTY = re.compile(r"(?i)^no|none|empty|default|zero|null|unset|off|unknown")
TYPED_TRAIT = "TypedAttrInterface"
OWN_TYPE = "type"


@frozen.entity
class Members:
    """What one class declares itself; its bases may declare more fields."""

    fields: dict[str, Part]
    constructor: tuple[Part, ...] | None
    unwraps: str | None


def resolve_enum(entry: Entry[decl.Documented]) -> Enum:
    return entry.space.once(("enum", entry), entry.name, lambda: _resolve_enum(entry))


def _resolve_enum(entry: Entry[decl.Documented]) -> Enum:
    declared = entry.decl
    assert isinstance(declared, decl.EnumDecl)
    if declared.broken:
        raise AlreadyReported
    if not 0 < declared.width <= 1024:
        raise Mistake("bad-enum", declared.key_spans["width"], "an enum's width must be from 1 to 1024")
    cases: dict[str, int] = {}

    def add(case: tuple[Text, int]) -> None:
        name, value = case
        if not name.value.strip():
            raise Mistake("bad-enum", name.span, "a case needs a name")
        if name.value in cases:
            raise Mistake("duplicate-name", name.span, f"case '{name.value}' is listed twice")
        if not 0 <= value < 1 << declared.width:
            raise Mistake("bad-enum", name.span, f"the value of '{name.value}' does not fit in {declared.width} bits")
        if twin := next((other for other, taken in cases.items() if taken == value), None):
            raise Mistake("bad-enum", name.span, f"'{name.value}' has the same value as '{twin}'")
        cases[name.value] = value

    listed = enumerate(declared.cases)
    gather(add, (c if isinstance(c, tuple) else (c, 1 << at if declared.bits else at) for at, c in listed))
    if not cases:
        raise Mistake("bad-enum", entry.name.span, f"enum '{entry.name.value}' has no cases")
    first = next(iter(cases))
    if declared.bits and len(cases) > 1 and list(cases.values()) == [*range(len(cases))] and not _EMPTY.search(first):
        message = f"the values of a bit enum are masks, not positions, so '{first}' has no bit"
        advice = "list the cases without values, or write 1, 2, 4; a case without bits is usually called 'none'"
        entry.space.report.warning("bad-enum", declared.key_spans["cases"], message, help=advice)
    separator = declared.separator.value if declared.separator else None
    if declared.separator and declared.separator.value.strip() not in (",", "|"):
        raise Mistake("bad-enum", declared.separator.span, "a separator is ',' or '|', with any spaces")
    return Enum(
        name=entry.name.value,
        dialect=entry.space.name,
        summary=prose(declared.summary),
        description=prose(declared.description),
        cases=tuple(cases.items()),
        bits=declared.bits,
        width=declared.width,
        separator=separator,
        print_groups=declared.print_groups,
        span=entry.name.span,
    )


def resolve_class(entry: Entry[decl.Documented]) -> Class:
    """The class of a native, type or attribute. Its parameters wait, so that they can name the class."""
    return entry.space.once(("class", entry), entry.name, lambda: _resolve_class(entry))


def _resolve_class(entry: Entry[decl.Documented]) -> Class:
    declared, space, name = entry.decl, entry.space, entry.name.value
    if isinstance(declared, decl.NativeDecl):
        if space.prelude:
            raise Mistake("misplaced-key", entry.name.span, "only the prelude can declare natives")
        base = native(space, declared.extends.value) if declared.extends else None
        cls = Class(name, base.kind, base) if base else _ROOTS[name]
    else:
        assert isinstance(declared, decl.TypeDecl)
        base = ANY_TYPE if entry.section == "types" else ANY_ATTRIBUTE
        if base is ANY_ATTRIBUTE and any(trait.value == TYPED_TRAIT for trait in declared.traits):
            base = native(space, "TypedAttr")
        cls = Class(name, base.kind, base, space.name, space.mnemonics[declared].value)
    space.core.cached(("entry", cls), lambda: entry)
    return cls


def native(space: Namespace, name: str) -> Class:
    return resolve_class(space.core.constraints.own[name])


def members(space: Namespace, cls: Class) -> Members:
    entry = space.core.cached(("entry", cls), lambda: space.core.constraints.own[cls.name])
    return entry.space.once(("members", entry), entry.name, lambda: _resolve_members(entry))


def _resolve_members(entry: Entry[decl.Documented]) -> Members:
    declared, scope = entry.decl, Scope(entry.space)
    if isinstance(declared, decl.NativeDecl):
        fields = {part.name.rpartition(".")[2]: part for part in parts.resolve_parameters(declared.fields, scope)}
        constructor = None if declared.get is None else parts.resolve_parameters(declared.get, scope)
        return Members(fields, constructor, prose(declared.unwraps) or None)
    assert isinstance(declared, decl.TypeDecl)
    if declared.broken:
        raise AlreadyReported
    parameters = parts.resolve_parameters(declared.parameters, scope)
    if inside := next((part for part in parameters if part.sort.leaf.kind in _PIECES_OF_IR), None):
        message = f"a type or attribute cannot hold {inside.sort.with_article}"
        raise Mistake("ill-typed", inside.span, message, help="a parameter is plain data, a type or an attribute")
    is_wrapper = entry.section == "attributes" and len(parameters) == 1
    return Members({part.name: part for part in parameters}, parameters, parameters[0].name if is_wrapper else None)


def class_of(sort: Sort) -> Class | None:
    return sort.cls if sort.kind in (Kind.TYPE, Kind.ATTRIBUTE) else _ROOT_OF_KIND.get(sort.kind)


def all_fields(space: Namespace, cls: Class) -> dict[str, Part]:
    def gathered() -> dict[str, Part]:
        return (all_fields(space, cls.base) if cls.base else {}) | members(space, cls).fields

    return space.core.cached(("fields", cls), gathered)


def unwrapping_field(space: Namespace, cls: Class) -> Part | None:
    """None also for an attribute that holds others of its own class, where unwrapping would never end."""
    field = inner = _held_field(space, cls)
    seen = {cls}
    while inner and (held := inner.sort.leaf.cls) and held.dialect:
        if held in seen:
            return None
        seen.add(held)
        inner = _held_field(space, held)
    return field


def _held_field(space: Namespace, cls: Class) -> Part | None:
    name = next((name for base in cls.ancestry() if (name := members(space, base).unwraps)), None)
    return all_fields(space, cls)[name] if name else None


def subclasses(space: Namespace, base: Class) -> Iterator[Class]:
    """The classes that `space` can see and that extend `base`, the prelude's first."""
    for visible in dict.fromkeys((space.core, space, *space.imports.values())):
        for entry in visible.constraints.own.values():
            if entry.section in ("natives", "types", "attributes") and (cls := resolve_class(entry)).extends(base):
                yield cls
