"""A dialect's types and attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler.diagnostics.mistake import Mistake, gather, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Broken, Format, Interface, Method, Template, TypeDef
from odsgen.compiler.model.expressions import Hook, Part, This
from odsgen.compiler.model.sorts import Class, Kind, sort_of
from odsgen.compiler.resolve import hooks, texts
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.definitions import builders, interfaces
from odsgen.compiler.resolve.definitions.rules import Traits, resolve_rule, sleeps
from odsgen.compiler.resolve.formats import formats
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import classes


def resolve_type_definition(entry: Entry[decl.Documented]) -> TypeDef | Broken:
    declared, space, report = entry.decl, entry.space, entry.space.report
    assert isinstance(declared, decl.TypeDecl)
    errors, cls = report.error_count, classes.resolve_class(entry)
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*", cls.mnemonic or ""):
        advice = "use ASCII letters, digits, underscores and dots, and do not start with a digit"
        message = f"'{cls.mnemonic}' cannot be the name of {sort_of(cls.base or cls).with_article}"
        report.error("bad-name", entry.name.span, message, help=advice)
    parameters: tuple[Part, ...] = ()
    listed: tuple[Interface, ...] = ()
    methods: tuple[Method, ...] = ()
    alias: Template = ()
    found: dict[str, Hook] = {}
    own_type, format = None, None
    with reporting(report):
        parameters = DialectScope(space).members(cls).constructor or ()
        own_type = _own_type(cls, parameters, entry.name)
    parameters = parameters or tuple(_sound_parameters(declared, space))
    by_name: dict[str, Part | None] = {name.value: None for name, _ in declared.parameters}
    by_name |= {part.name: part for part in parameters}
    lost = {name.value: name.span for name, _ in declared.parameters if by_name[name.value] is None}
    scope = DialectScope(space, parts=by_name, lost_parts=lost, is_incomplete=declared.broken)
    traits = Traits()
    for trait in declared.traits:
        traits.add(trait, scope)
    has_all_traits = report.error_count == errors
    rules = traits.rules
    for rule in declared.rules:
        with reporting(report):
            rules += [] if sleeps(*rule, scope) else [resolve_rule(*rule, scope)]
    with reporting(report):
        if has_all_traits:
            listed, methods, found = _behaviour(declared, cls, traits, scope)
    with reporting(report):
        alias = texts.resolve_name_template(declared.alias, _with_self(scope, cls)) if declared.alias else ()
    if all(kind.value != "parse" for kind, _ in hooks.listed_hooks(declared.hooks, "")):
        # An attribute's own type follows it after a colon, so the format has it only by name.
        is_named = declared.format and re.search(rf"\${classes.OWN_TYPE}\b", declared.format.value)
        left_out = classes.OWN_TYPE if _is_typed(cls) and not is_named else None
        written = {name: part for name, part in by_name.items() if name != left_out}
        with reporting(report):
            format = _format(declared.format, entry.name, replace(scope, parts=written))
    named, built = {name.value: (name, each, space) for name, each in declared.builders}, []
    for key in named:
        with reporting(report):
            built.append(builders.resolve_builder(key, named, None if lost or declared.broken else parameters, ()))
    definition = TypeDef(
        cls=cls,
        summary=prose(declared.summary),
        description=prose(declared.description),
        examples=tuple(prose(example) for example in declared.examples),
        parameters=parameters,
        own_type=own_type,
        traits=tuple(traits.uses.values()),
        rules=tuple(rules),
        format=format,
        hooks=found,
        span=entry.name.span,
        interfaces=listed,
        methods=methods,
        alias=alias,
        builders=tuple(built),
    )
    return Broken(definition, lost) if report.error_count > errors else definition


def find_definition(space: Namespace, cls: Class) -> TypeDef:
    """Of any class that the dialect can see; those of bundled and installed dialects are not resolved otherwise."""
    resolved = space.cached(("definition", cls), lambda: resolve_type_definition(classes.entry_of(cls, space)))
    assert isinstance(resolved, TypeDef)  # Only back ends ask, and so nothing has a mistake.
    return resolved


def _sound_parameters(declared: decl.TypeDecl, space: Namespace) -> Iterator[Part]:
    """A class has all its parameters or none. These are the ones that have no mistake themselves."""
    for parameter in declared.parameters:
        with reporting(space.report):
            yield from kinds.resolve_parameters([parameter], DialectScope(space))


def _is_typed(cls: Class) -> bool:
    return cls.base is not None and cls.base.name == "TypedAttr"


def _own_type(cls: Class, parameters: tuple[Part, ...], name: Text) -> Part | None:
    if not _is_typed(cls):
        return None
    for part in parameters:
        if part.name == classes.OWN_TYPE and part.sort.kind is Kind.TYPE and not part.may_be_absent:
            return part
    raise Mistake("missing-key", name.span, f"with {classes.TYPED_TRAIT}, it needs a parameter 'type' that is a type")


def _format(text: Text | None, name: Text, scope: Scope) -> Format:
    """Without a format, the parameters stand in angle brackets."""
    text = text or Text.at("`<` params `>`" if scope.parts else "", name.span)
    return formats.resolve_type_format(text, scope)


def _with_self(scope: Scope, cls: Class) -> Scope:
    return scope.binding({"self": This(sort_of(cls))})


def _behaviour(
    declared: decl.TypeDecl, cls: Class, traits: Traits, scope: Scope
) -> tuple[tuple[Interface, ...], tuple[Method, ...], dict[str, Hook]]:
    """Its interfaces, the methods that it supplies for them, and its other hooks."""
    space, listed = scope.space, interfaces.listed_interfaces(traits.interfaces, cls.kind)
    from_traits = [(name, body, _with_self(inside, cls), use) for name, body, inside, use in traits.methods]
    own = [(name, body, _with_self(scope, cls), name.span) for name, body in declared.methods]
    supplied = {each.name: each for each in interfaces.declared_bodies(list(listed), from_traits, own, cls.kind)}
    methods = interfaces.methods_of(listed)
    signatures = {name: interfaces.hook_signature(each, f"{space.name}.{cls.name}") for name, each in methods.items()}
    found = _hooks(declared, cls, space, signatures)
    supplied |= {name: replace(each, body=found.pop(name)) for name, each in methods.items() if name in found}
    return tuple(listed), interfaces.with_remaining_hooks(supplied, listed, signatures, cls.name, space), found


def _hooks(declared: decl.TypeDecl, cls: Class, space: Namespace, of_methods: dict[str, Signature]) -> dict[str, Hook]:
    qualified = f"{space.name}.{cls.name}"
    signatures = of_methods | {
        "verify": Signature((f"item: {qualified}",), "None"),
        "parse": Signature(("p: ir.AttributeParser",), qualified),
        "print": Signature(("show: ir.Speller", f"item: {qualified}"), "str"),
    }
    listed = list(hooks.listed_hooks(declared.hooks, cls.name))
    found = dict(gather(lambda hook: (hook[0].value, hooks.resolve_listed_hook(space, *hook, signatures)), listed))
    if ("parse" in found) != ("print" in found):
        raise Mistake("missing-hook", declared.key_spans["hooks"], "the hooks 'parse' and 'print' go together")
    return found
