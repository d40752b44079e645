"""The variables that can be used at a place in a definition, even where the text there is unfinished."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from odsgen.compiler.diagnostics import Report, Span
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Broken
from odsgen.compiler.model.expressions import Expr, Local, Part
from odsgen.compiler.model.sorts import ATTRIBUTE, NOTHING, OP, STR, TYPE, Sort, sort_of
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.definitions import ops
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.patterns.matches import MatchResolver
from odsgen.compiler.resolve.scope import Scope
from odsgen.compiler.resolve.sorts import classes, typed
from odsgen.compiler.resolve.workspace import Workspace
from odsgen.compiler.syntax.parse import parse_each, parse_expression
from odsgen.lsp.definitions.hover import layers
from odsgen.lsp.definitions.slots import PART_KEYS, Slot
from odsgen.lsp.documents import Document
from odsgen.lsp.workspace.analysis import entries_of, space_with
from odsgen.lsp.workspace.catalog import Unit
from odsgen.lsp.workspace.texts import Texts, Unsaved

unresolved = suppress(Mistake, AlreadyReported)
_LOOP = re.compile(r"\bfor\s+((?:\$?\w+\s*,\s*)*\$?\w+)\s+in\b")
_OWN_VARIABLES: dict[str, dict[str, Sort]] = {
    "discardable_attributes": {"self": ATTRIBUTE, "op": OP, "name": STR},
    "signature_attributes": {"self": ATTRIBUTE, "type": TYPE},
    "traits": {"self": OP},
    "interfaces": {"self": NOTHING},
}


def space_at(unit: Unit, unsaved: Unsaved, document: Document, offset: int) -> Namespace | None:
    """If the file is not YAML as it stands, the line is closed or left out; or at last, the saved file is taken."""
    text = document.file.text
    if matches := list(re.finditer(r"(?m)^ +(?=match:)", text[:offset])):  # A pattern without `replace` is dropped.
        at, filler = matches[-1].start(), f"{matches[-1][0]}replace: []\n"
        text, offset = text[:at] + filler + text[at:], offset + len(filler)
    start, end = text.rfind("\n", 0, offset) + 1, f"{text}\n".index("\n", offset)
    repaired = text, text[:end] + _closers(text[start:end]) + text[end:], text[:start] + text[end:]
    saved = {path: each for path, each in unsaved.items() if path != document.path}
    fallback = None
    for texts in *({**unsaved, document.path: each} for each in repaired), saved:
        report = Report()
        with suppress(OSError):
            (workspace := Workspace(report, (), Texts(texts))).load(unit)
            space = space_with(workspace, document.path)
            fallback = fallback or space
            if space and not any(each.code in ("yaml-syntax", "needs-quotes") for each in report.diagnostics):
                return fallback if texts is saved else space
    return fallback


def _closers(line: str) -> str:
    waiting: list[str] = []
    for character in line:
        if waiting and character == waiting[-1]:
            waiting.pop()
        elif character in "[{\"'" and not (waiting and waiting[-1] in "\"'"):
            waiting.append({"[": "]", "{": "}"}.get(character, character))
    return "".join(reversed(waiting))


def entry_at(space: Namespace, slot: Slot) -> Entry[Any] | None:
    path = slot.path[:2]
    found = (
        each for each in entries_of(space) if path == (each.section, space.mnemonics.get(each.decl, each.name).value)
    )
    return next(found, None)


def scope_at(space: Namespace, slot: Slot, written: str) -> Scope:
    """`written` is the expression, for the variables of its loops. A variable whose kind is unknown has none."""
    scope = _with_locals(DialectScope(space), _OWN_VARIABLES.get(slot.path[0] if slot.path else "", {}))
    if entry := entry_at(space, slot):
        scope = _of_entry(entry, scope)
        for key, declared in _declarations_along(entry.decl, slot.path[2:]):
            scope = _inside(declared, DialectScope(space) if key == "builders" else scope)
    if slot.keys[-1:] == ("from",):
        scope = _with_locals(scope, {"value": NOTHING})
    for loop in _LOOP.finditer(written):
        scope = _in_loop(f"{loop[1]} in {_up_to_closer(written[loop.end() :])}", scope)
    return scope


def expression_of(written: str, scope: Scope) -> Expr | None:
    with unresolved:
        return scope.expression(parse_expression(_made_up(written, scope.space.span)))
    return None


def _made_up(written: str, span: Span) -> Text:
    return Text.at(written.strip(), span)


def _with_locals(scope: Scope, sorts: dict[str, Sort]) -> Scope:
    return scope.binding({name: Local(name, sort) for name, sort in sorts.items()})


def _declarations_along(declared: Any, path: tuple[str, ...]) -> Iterator[tuple[str, decl.Decl]]:
    """Each with the key that it stands under."""
    yield "", declared
    named = getattr(declared, path[0], ()) if len(path) > 1 else ()
    for item in named if isinstance(named, tuple) else ():
        if isinstance(item, tuple) and item[0].value == path[1] and isinstance(item[1], decl.Decl):
            yield path[0], item[1]
            yield from list(_declarations_along(item[1], path[2:]))[1:]


def _of_entry(entry: Entry[Any], scope: Scope) -> Scope:
    declared = entry.decl
    with unresolved:
        if isinstance(declared, decl.OpDecl):
            return scope_of_op(entry, scope)
        if isinstance(declared, decl.TraitDecl):  # It can name any part of whatever has it.
            return replace(scope, parts=dict.fromkeys(_parts_of_users(entry)))
        if isinstance(declared, decl.TypeDecl):
            return _with_locals(scope, {"self": sort_of(classes.resolve_class(entry))})
        if isinstance(declared, decl.ConstraintDecl):
            scope = _with_locals(scope, {"self": NOTHING})
            return _with_locals(
                scope, {"self": scope.constraint(parse_expression(declared.is_)).sort if declared.is_ else TYPE}
            )
    return scope


def _parts_of_users(trait: Entry[Any]) -> Iterator[str]:
    for user in entries_of(trait.space):
        if any(text.value.partition("<")[0] == trait.name.value for text in getattr(user.decl, "traits", ())):
            keys = ("parameters",) if isinstance(user.decl, decl.TypeDecl) else PART_KEYS
            yield from (name.value for key in keys for name, _ in getattr(user.decl, key, ()))


def scope_of_op(entry: Entry[decl.OpDecl], scope: Scope) -> Scope:
    op = ops.op_or_remains(entry)
    parts: dict[str, Part | None] = dict.fromkeys(op.lost_parts) if isinstance(op, Broken) else {}
    kept: Any = op.kept if isinstance(op, Broken) else op
    scope = replace(scope, parts={part.name: part for part in kept.parts} | parts, is_op=True)
    for name, text in (each for layer in layers(entry) for each in layer.decl.let):
        scope = scope.binding({name.value: expression_of(text.value, scope) or Local(name.value, NOTHING)})
    return scope


def _inside(declared: decl.Decl, scope: Scope) -> Scope:
    if isinstance(declared, decl.RuleDecl) and declared.each:
        return _in_loop(declared.each.value, scope)
    parts: dict[str, Part | None] = dict(scope.parts)
    if isinstance(declared, decl.PatternDecl):
        parts |= dict.fromkeys(re.findall(r"\$(\w+)", declared.match.value))
        matcher = MatchResolver(scope.space)
        with unresolved:
            matcher.resolve(parse_expression(declared.match))
        parts |= matcher.variables
    is_plain = isinstance(declared, decl.Parametrized)
    for parameter in getattr(declared, "parameter_names" if is_plain else "parameters", ()):
        name = (parameter if isinstance(parameter, Text) else parameter[0]).value
        parts[name] = None
        if not isinstance(parameter, Text):
            with unresolved:
                (parts[name],) = kinds.resolve_parameters([parameter], scope.top())
    return replace(scope, parts=parts)


def _in_loop(clause: str, scope: Scope) -> Scope:
    with unresolved:
        return typed.resolve_loop(parse_each(_made_up(clause, scope.space.span)).children, scope)[1]
    return _with_locals(scope, dict.fromkeys(re.findall(r"\w+", re.split(r"\bin\b", clause)[0]), NOTHING))


def _up_to_closer(text: str) -> str:
    """The list of a comprehension, from the text after its `in`."""
    depth = 0
    for token in re.finditer(r"[(\[)\]]|\bif\b", text):
        depth += (token[0] in "([") - (token[0] in ")]")
        if depth < 0 or (depth == 0 and token[0] == "if"):
            return text[: token.start()]
    return text
