"""A dialect's types and attributes."""

from __future__ import annotations

import re

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Format, TypeDef
from odsgen.compiler.model.expressions import Hook, Part
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.compiler.resolve import classes, formats, hooks
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.rules import Traits, resolve_rule
from odsgen.compiler.resolve.scope import Scope


def resolve_type_definition(entry: Entry[decl.Documented]) -> TypeDef:
    declared, space, report = entry.decl, entry.space, entry.space.report
    assert isinstance(declared, decl.TypeDecl)
    errors, cls = report.error_count, classes.resolve_class(entry)
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*", cls.mnemonic or ""):
        advice = "use ASCII letters, digits, underscores and dots, and do not start with a digit"
        report.error(
            "bad-name", entry.name.span, f"'{cls.mnemonic}' cannot be the name of a {cls.kind.value}", help=advice
        )
    parameters = classes.members(space, cls).constructor or ()
    own_type = _own_type(cls, parameters, entry.name)
    scope = Scope(space, parts={part.name: part for part in parameters})
    traits = Traits()
    for trait in declared.traits:
        traits.add(trait, scope)
    for span in traits.interfaces.values():
        report.error("ill-typed", span, "only an op can have an interface")
    rules = traits.rules
    for rule in declared.rules:
        with reporting(report):
            rules.append(resolve_rule(*rule, scope))
    found = _hooks(declared, cls, space)
    written = [part for part in parameters if part is not own_type]
    format = None if "parse" in found else _format(declared.format, written, entry.name, space)
    if report.error_count > errors:
        raise AlreadyReported
    return TypeDef(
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
    )


def _own_type(cls: Class, parameters: tuple[Part, ...], name: Text) -> Part | None:
    if cls.base is None or cls.base.name != "TypedAttr":
        return None
    for part in parameters:
        if part.name == classes.OWN_TYPE and part.sort.kind is Kind.TYPE and not part.may_be_absent:
            return part
    raise Mistake("missing-key", name.span, f"with {classes.TYPED_TRAIT}, it needs a parameter 'type' that is a type")


def _format(text: Text | None, parameters: list[Part], name: Text, space: Namespace) -> Format:
    """Without a format, the parameters stand in angle brackets."""
    text = text or Text.at("`<` params `>`" if parameters else "", name.span)
    return formats.resolve_type_format(text, Scope(space, parts={part.name: part for part in parameters}))


def _hooks(declared: decl.TypeDecl, cls: Class, space: Namespace) -> dict[str, Hook]:
    qualified = f"{space.name}.{cls.name}"
    signatures = {
        "verify": Signature((f"item: {qualified}",), "None"),
        "parse": Signature(("p: ir.AttributeParser",), qualified),
        "print": Signature(("show: ir.Speller", f"item: {qualified}"), "str"),
    }
    listed = list(hooks.listed_hooks(declared.hooks, cls.name))
    found = {kind.value: hooks.resolve_listed_hook(space, kind, function, signatures) for kind, function in listed}
    if ("parse" in found) != ("print" in found):
        raise Mistake("missing-hook", declared.key_spans["hooks"], "the hooks 'parse' and 'print' go together")
    return found
