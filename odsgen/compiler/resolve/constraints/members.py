"""The fields and parameters that a class of types or attributes declares."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.model.sorts import Class, Kind
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.namespace import Entry, prose
from odsgen.compiler.resolve.scope import Members, Scope
from odsgen.compiler.resolve.sorts import classes

_PIECES_OF_IR = (Kind.VALUE, Kind.REGION, Kind.BLOCK, Kind.OP)


def resolve_members(cls: Class, scope: Scope) -> Members:
    entry = classes.entry_of(cls, scope.space)
    return entry.space.once(("members", entry), entry.name, lambda: _resolve_members(entry, scope.top(entry.space)))


def _resolve_members(entry: Entry[decl.Documented], scope: Scope) -> Members:
    declared = entry.decl
    if isinstance(declared, decl.NativeDecl):
        fields = {part.name.rpartition(".")[2]: part for part in kinds.resolve_parameters(declared.fields, scope)}
        constructor = None if declared.get is None else kinds.resolve_parameters(declared.get, scope)
        return Members(fields, constructor, prose(declared.unwraps) or None)
    assert isinstance(declared, decl.TypeDecl)
    if declared.broken:
        raise AlreadyReported
    parameters = kinds.resolve_parameters(declared.parameters, scope)
    if inside := next((part for part in parameters if part.sort.leaf.kind in _PIECES_OF_IR), None):
        message = f"a type or attribute cannot hold {inside.sort.with_article}"
        raise Mistake("ill-typed", inside.span, message, help="a parameter is plain data, a type or an attribute")
    is_wrapper = entry.section == "attributes" and len(parameters) == 1
    return Members({part.name: part for part in parameters}, parameters, parameters[0].name if is_wrapper else None)
