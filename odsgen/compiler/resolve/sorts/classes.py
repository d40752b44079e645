"""The classes of types and attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.model.sorts import ANY_ATTRIBUTE, ANY_TYPE, Class, Kind, Sort
from odsgen.compiler.resolve import trait_names
from odsgen.compiler.resolve.namespace import Entry, Namespace

_ROOTS = {
    "Type": ANY_TYPE,
    "Attribute": ANY_ATTRIBUTE,
    "Value": Class("Value", Kind.VALUE, None),
    "Region": Class("Region", Kind.REGION, None),
    "Block": Class("Block", Kind.BLOCK, None),
    "Operation": Class("Operation", Kind.OP, None),
}
_ROOT_OF_KIND = {cls.kind: cls for cls in _ROOTS.values()}
TYPED_TRAIT = "TypedAttrInterface"
OWN_TYPE = "type"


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
        if base is ANY_ATTRIBUTE and _is_typed(declared, space):
            base = native(space, "TypedAttr")
        cls = Class(name, base.kind, base, space.name, space.mnemonics[declared].value)
    space.core.cached(("entry", cls), lambda: entry)
    return cls


def _is_typed(declared: decl.TypeDecl, space: Namespace) -> bool:
    """A dialect's own trait of that name counts only where a format that leaves the type out relies on it."""
    if any(trait_names.means_stock(trait.value, TYPED_TRAIT, space) for trait in declared.traits):
        return True
    leaves_type_out = declared.format is not None and not re.search(
        rf"\${OWN_TYPE}\b|\bparams\b", declared.format.value
    )
    has_type = any(name.value == OWN_TYPE for name, _ in declared.parameters)
    return has_type and leaves_type_out and any(trait.value == TYPED_TRAIT for trait in declared.traits)


def native(space: Namespace, name: str) -> Class:
    return resolve_class(space.core.constraints.own[name])


def entry_of(cls: Class, space: Namespace) -> Entry[decl.Documented]:
    return space.core.cached(("entry", cls), lambda: space.core.constraints.own[cls.name])


def class_of(sort: Sort) -> Class | None:
    return sort.cls if sort.kind in (Kind.TYPE, Kind.ATTRIBUTE) else _ROOT_OF_KIND.get(sort.kind)


def subclasses(space: Namespace, base: Class) -> Iterator[Class]:
    """The classes that `space` can see and that extend `base`, the prelude's first."""
    for visible in dict.fromkeys((space.core, space, *space.imports.values())):
        for entry in visible.constraints.own.values():
            if entry.section in ("natives", "types", "attributes") and (cls := resolve_class(entry)).extends(base):
                yield cls
