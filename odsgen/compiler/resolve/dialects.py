"""A whole dialect: everything that it declares is resolved, used or not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from odsgen.compiler.diagnostics.mistake import reporting
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.model.definitions import Broken, Dialect, HookModule
from odsgen.compiler.model.expressions import Constraint
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.constraints import constraints
from odsgen.compiler.resolve.definitions import interfaces, ops, rules, type_definitions
from odsgen.compiler.resolve.definitions.discardable import resolve_discardable_attributes
from odsgen.compiler.resolve.definitions.signature_attributes import only_on_arguments, resolve_signature_attributes
from odsgen.compiler.resolve.expressions import calls
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.layers import layers_of
from odsgen.compiler.resolve.namespace import Entry, Namespace, Table, prose
from odsgen.compiler.resolve.parameter_links import link_parameters
from odsgen.compiler.resolve.patterns import rewrites
from odsgen.compiler.resolve.quoting import quote_dialect
from odsgen.compiler.resolve.sorts import classes, enums
from odsgen.compiler.resolve.unapplied import check_without_uses

T = TypeVar("T")


def resolve_dialect(space: Namespace, only: Collection[Entry[Any]] | None = None) -> Dialect:
    """What has a mistake is reported and left out. What can be kept of an op, type or attribute is in `broken`.

    With `only`, the dialect has just those declarations, and of the others only what they use is resolved.
    """

    def each(table: Table[Any], section: str, resolve: Callable[[Entry[Any]], T]) -> tuple[T, ...]:
        resolved = []
        for entry in table.own.values():
            if entry.section == section and (only is None or entry in only):
                space.report.checkpoint()
                with reporting(space.report):
                    resolved.append(resolve(entry))
        return tuple(resolved)

    broken: list[Broken] = []

    def whole(resolved: Sequence[T | Broken]) -> tuple[T, ...]:
        broken.extend(each for each in resolved if isinstance(each, Broken))
        return tuple(each for each in resolved if not isinstance(each, Broken))

    modules: tuple[HookModule, ...] = ()
    errors = space.report.error_count
    with reporting(space.report):
        modules = hooks.hook_modules(space)
    each(space.constraints, "natives", lambda entry: DialectScope(space).members(classes.resolve_class(entry)))
    each(space.functions, "functions", _check_function)
    own_ops = whole(each(space.ops, "ops", ops.op_or_remains))
    extended = {layer for layers in each(space.ops, "ops", layers_of) for layer in layers}
    each(space.bases, "bases", lambda entry: None if entry in extended else ops.check_base(entry))
    dialect = Dialect(
        name=space.name,
        path=space.path,
        overlays=space.overlays,
        summary=prose(space.main.summary),
        description=prose(space.main.description),
        partial=space.main.partial,
        unknown_ops=space.main.unknown_ops,
        opaque=space.main.opaque,
        hooks=modules,
        bundled_imports=frozenset(other.name for other in (space, *visible_spaces(space)) if other.is_bundled),
        installed_imports={other.name: other.package for other in visible_spaces(space) if other.package},
        constraints=tuple(made for made in each(space.constraints, "constraints", _plain_constraint) if made),
        enums=each(space.constraints, "enums", enums.resolve_enum),
        types=whole(each(space.constraints, "types", type_definitions.resolve_type_definition)),
        attributes=whole(each(space.constraints, "attributes", type_definitions.resolve_type_definition)),
        interfaces=each(space.traits, "interfaces", interfaces.resolve_interface),
        ops=own_ops,
        broken=tuple(broken),
        resources=each(space.resources, "resources", rules.resolve_resource),
        discardable_attributes=tuple(resolve_discardable_attributes(space)),
        signature_attributes=tuple(resolve_signature_attributes(space)),
        only_on_arguments=only_on_arguments(space),
        span=space.span,
        rewrites=rewrites.resolve_rewrites(space, own_ops) if only is None else rewrites.resolve_some(space, only),
        find_definition=lambda cls: type_definitions.find_definition(space, cls),
        quote=lambda: quote_dialect(space, visible_spaces(space)),
    )
    check_without_uses(space, only)
    link_parameters(space)
    if only is None and space.report.error_count == errors and not space.is_incomplete:
        hooks.report_unlisted_hooks(space)
    return dialect


def visible_spaces(space: Namespace) -> list[Namespace]:
    """The prelude and all that `space` imports, directly or not."""
    found = {space.core: None}
    for imported in space.imports.values():
        found |= dict.fromkeys([*visible_spaces(imported), imported])
    return list(found)


def _plain_constraint(entry: Entry[decl.ConstraintDecl]) -> Constraint | None:
    return (
        None
        if entry.decl.parameters or entry.decl.optional
        else constraints.entry_constraint(entry, DialectScope(entry.space))
    )


def _check_function(entry: Entry[decl.FunctionDecl]) -> None:
    is_macro = entry.decl.is_ and calls.macro_parameters(entry.decl) is not None
    if not (is_macro or entry.decl.broken):
        calls.resolve_function(entry, DialectScope(entry.space))
