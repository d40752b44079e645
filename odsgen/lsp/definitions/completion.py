"""What can be written at the cursor in a definition."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lsprotocol.types import CompletionItemKind as Item

from odsgen.compiler.check.dialects import ACCEPTABLE_CODES
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Stage
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.sorts import ATTRIBUTE, NOTHING, TYPE, Kind, Sort
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.constraints.parts import WRAPPERS
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, Namespace, Table, prose
from odsgen.compiler.resolve.scope import Argument, Scope
from odsgen.compiler.resolve.sorts import classes, coercion, fields
from odsgen.compiler.resolve.sorts.interface_names import interface_name
from odsgen.limits import deep_recursion
from odsgen.lsp.definitions import words
from odsgen.lsp.definitions.cursor import Cursor, cursor_at
from odsgen.lsp.definitions.scopes import entry_at, expression_of, scope_at, scope_of_op, space_at, unresolved
from odsgen.lsp.definitions.slots import Language
from odsgen.lsp.documents import Document, Offer, Offers
from odsgen.lsp.workspace.catalog import Catalog
from odsgen.lsp.workspace.texts import Unsaved

_ITEMS = {
    "constraint": Item.Struct,
    "trait": Item.Interface,
    "function": Item.Function,
    "directive": Item.Function,
    "base": Item.Class,
    "op": Item.Class,
}
_KEYED_BY_PARTS = ("sets", "computes", "result_names")
_LONGEST_CONTEXT = 2000


def completions(catalog: Catalog, unsaved: Unsaved, document: Document, offset: int) -> Offers | None:
    text = document.file.text
    cursor = cursor_at(text, offset)
    if cursor is None:
        return None
    has_hyphens = cursor.slot.language in (Language.FORMAT, Language.CODE)
    before = cursor.before[-_LONGEST_CONTEXT:]
    word = _ending(r"[\w-]*\$?" if has_hyphens else r"\w*\$?", before)
    if cursor.is_key and cursor.slot.known_keys:
        unused = {name: key for name, key in cursor.slot.known_keys.items() if name not in cursor.earlier_keys}
        found: Iterable[Offer] = (Offer(name, Item.Property, key.description) for name, key in unused.items())
    elif not cursor.is_key and (fixed := _fixed_words(cursor, catalog)) is not None:
        found = (Offer(each, Item.EnumMember) for each in fixed)
    else:
        with deep_recursion():
            space = space_at(catalog.unit_of(document.path), unsaved, document, offset)
            if space is None:
                return None
            written = before + text[offset : offset + _LONGEST_CONTEXT].partition("\n")[0]
            scope = scope_at(space, cursor.slot, written)
            found = list(
                _names(cursor, scope) if cursor.is_key else _in_value(cursor, before.removesuffix(word), scope)
            )
        found = [offer for offer in found if offer.label.startswith("$") or not word.startswith("$")]
    return Offers(Span(document.file, offset - len(word), offset), list(found))


def _ending(reversed_pattern: str, text: str) -> str:
    found = re.match(reversed_pattern, text[::-1])
    return found[0][::-1] if found else ""


def _fixed_words(cursor: Cursor, catalog: Catalog) -> Iterable[str] | None:
    if any(shape.kind == "bool" for shape in cursor.slot.shapes):
        return "true", "false"
    match cursor.slot.language:
        case Language.PROSE:
            return ("ops", "types", "attributes") if cursor.slot.keys == ("interfaces", "for") else ()
        case Language.CODE:
            return ACCEPTABLE_CODES
        case Language.STAGE:
            return [stage.value for stage in Stage]
        case Language.HOOK:
            return hooks.op_signatures("") if cursor.slot.path[0] in ("ops", "bases") else ("verify", "parse", "print")
        case Language.DIALECT:
            return catalog.with_bundled
    return None


def _names(cursor: Cursor, scope: Scope) -> Iterator[Offer]:
    """For the keys of a map whose names are declared elsewhere."""
    space, keys = scope.space, cursor.slot.keys
    entry = entry_at(space, cursor.slot)
    if keys and keys[-1] in _KEYED_BY_PARTS:
        yield from _parts(scope_at(space, replace(cursor.slot, path=cursor.slot.path[:2]), ""), "")
    elif keys[-1:] == ("methods",) and entry and entry.section != "interfaces":
        yield from _methods(space, {"types": Kind.TYPE, "attributes": Kind.ATTRIBUTE}.get(entry.section, Kind.OP))
    elif len(keys) == 1 and any(file.amends for file in space.files):
        sections = (getattr(file, keys[0], ()) for file in space.files)
        yield from (Offer(name.value, Item.Class) for section in sections for name, _ in section)


def _in_value(cursor: Cursor, before: str, scope: Scope) -> Iterator[Offer]:
    """`before` ends where the word at the cursor starts."""
    space, language = scope.space, cursor.slot.language
    if language is Language.MESSAGE and before.rfind("${") <= before.rfind("}"):
        return
    if language is Language.FORMAT and before.count("`") % 2:
        return
    tables = _tables(language, before, space)
    if before.endswith("."):
        yield from _after_dot(_receiver(before[:-1]), tables, replace(scope, bare_parts=language is Language.TRAIT))
        return
    is_argument = language is Language.TRAIT and "<" in before
    if language is Language.PART or is_argument:
        yield from _parts(scope, "")
    if language is Language.FORMAT and not tables:
        yield from _parts(scope, "$")
        yield from (Offer(word, Item.Keyword, summary) for word, summary in words.DIRECTIVES.items())
    elif language in (Language.EXPRESSION, Language.MESSAGE, Language.PATTERN) or is_argument:
        # What is most likely wanted comes before the hundreds of functions and constraints.
        likely = [table for table in tables if table is space.ops] if language is Language.PATTERN else []
        tables = [table for table in tables if table not in likely]
        found = list(_in_expression(cursor, before, scope))
        yield from (offer for offer in found if offer.kind not in (Item.Function, Item.Keyword))
        for table in likely:
            yield from _entries(table, table.visible())
            yield from (Offer(word, Item.Function, summary) for word, summary in words.OF_A_PATTERN.items())
        yield from (offer for offer in found if offer.kind in (Item.Function, Item.Keyword))
    elif language in (Language.CONSTRAINT, Language.KIND):
        yield from _parts(scope, "$") if cursor.slot.path[0] == "constraints" else ()
        yield from (Offer(word, Item.Keyword) for word in (words.KINDS if language is Language.KIND else WRAPPERS))
        yield from _default_cases(before, scope)
    for table in tables:
        yield from _entries(table, table.visible())


def _tables(language: Language, before: str, space: Namespace) -> list[Table[Any]]:
    match language:
        case Language.FORMAT:
            return [space.directives] if re.search(r"custom<[\w.]*$", before[-100:]) else []
        case Language.CONSTRAINT | Language.KIND:
            return [space.constraints]
        case Language.TRAIT:
            inside: list[Table[Any]] = [space.ops, space.resources, space.constraints, space.traits, space.functions]
            return inside if "<" in before else [space.traits]
        case Language.PATTERN:
            return [space.ops, space.functions, space.constraints]
        case Language.BASE | Language.OP | Language.PATTERN_NAME:
            return [{Language.BASE: space.bases, Language.OP: space.ops}.get(language) or space.patterns]
        case Language.PART:
            return []
    return [space.functions, space.constraints]


def _entries(table: Table[Any], names: Iterable[str], prefix: str = "") -> Iterator[Offer]:
    for name in names:
        if entry := table.find(prefix + name):
            yield Offer(name, _ITEMS.get(table.noun, Item.Value), prose(entry.decl.summary))


def _part(label: str, part: Part | None, item: Item) -> Offer:
    return Offer(label, item, f"{part.role.value}: {part.sort}" if part else "")


def _parts(scope: Scope, sigil: str) -> Iterator[Offer]:
    return (_part(sigil + name, part, Item.Variable) for name, part in scope.parts.items())


def _in_expression(cursor: Cursor, before: str, scope: Scope) -> Iterator[Offer]:
    if compared := re.search(r"(==|!=|\bin\s*\[[\w\s,]*)\s*$", before):
        yield from _cases_of(_receiver(before[: compared.start()].rstrip()), scope)
    yield from _parts(scope, "$")
    if cursor.slot.language is Language.PATTERN:
        yield from _in_op_call(before, scope.space)
    for name, value in scope.names.items():
        detail = "" if isinstance(value, Argument) or value.sort == NOTHING else str(value.sort)
        yield Offer(f"${name}", Item.Variable, detail)
    if scope.is_op or cursor.slot.path[0] == "traits":
        yield Offer("$self", Item.Variable, "the op")
        yield from (Offer(word, Item.Keyword, summary) for word, summary in words.OF_AN_OP.items())
    if cursor.slot.keys[-1] == "calls" and (entry := entry_at(scope.space, cursor.slot)):
        yield from _builders(entry)
    yield from (Offer(word, Item.Function, summary) for word, summary in words.FUNCTIONS.items())
    yield from (Offer(word, Item.Keyword) for word in words.KEYWORDS)


def _in_op_call(before: str, space: Namespace) -> Iterator[Offer]:
    """The names that its arguments can be given by, and the cases of its attributes."""
    calls: list[str] = []
    for token in re.finditer(r"([\w.]*)\(|\)", before):
        calls = calls[:-1] if token[1] is None else [*calls, token[1]]
    if calls and (op := space.ops.find(calls[-1])):
        with unresolved:
            scope = scope_of_op(op, DialectScope(op.space))
            yield from _parts(scope, "")
            for name in scope.parts:
                yield from _cases_of(f"${name}", scope)


def _receiver(text: str) -> str:
    """The operand at the end of the text, such as `type($x)[0]`."""
    depth = 0
    for at in reversed(range(len(text))):
        depth += (text[at] in ")]") - (text[at] in "([")
        if depth < 0 or (depth == 0 and not re.match(r"[\w$.(\[]", text[at])):
            return text[at + 1 :]
    return text


def _cases_of(written: str, scope: Scope) -> Iterator[Offer]:
    with unresolved:
        if (value := expression_of(written, scope)) and (enum := coercion.unwrapped(value, scope).sort.leaf.enum):
            yield from (Offer(case, Item.EnumMember, enum.name) for case, _ in enum.cases)


def _default_cases(before: str, scope: Scope) -> Iterator[Offer]:
    """As in `DefaultValuedAttr<SchemeAttr, horner>`."""
    if (wrapped := re.search(r"DefaultValued\w*<([\w.]+),\s*$", before)) and (
        entry := scope.space.constraints.find(wrapped[1])
    ):
        held = (
            getattr(each, "is_", None)
            for _, each in getattr(entry.decl, "parameters", ())
            if entry.section == "attributes"
        )
        for each in entry, *(entry.space.constraints.find(prose(text)) for text in held):
            yield from _cases(each)


def _cases(entry: Entry[Any] | None) -> Iterator[Offer]:
    if entry and isinstance(entry.decl, decl.EnumDecl):
        cases = (case if isinstance(case, Text) else case[0] for case in entry.decl.cases)
        yield from (Offer(case.value, Item.EnumMember, entry.name.value) for case in cases)


def _builders(entry: Entry[Any]) -> Iterator[Offer]:
    return (Offer(name.value, Item.Method, prose(each.summary)) for name, each in getattr(entry.decl, "builders", ()))


def _after_dot(receiver: str, tables: list[Table[Any]], scope: Scope) -> Iterator[Offer]:
    space = scope.space
    if other := space.dialect_named(receiver):
        for table in tables:
            yield from _entries(table, other.tables[table.noun].own, f"{receiver}.")
    elif (entry := space.constraints.find(receiver)) and entry.section == "enums":
        yield from _cases(entry)
    elif space.ops in tables and (op := space.ops.find(receiver)):
        yield from _builders(op)
    elif (value := expression_of(receiver, scope)) and value.sort.leaf != NOTHING:
        with unresolved:
            yield from _members(value.sort.leaf, scope)
    elif "$" in receiver:  # As for a trait's parameter, which has a kind only where the trait is used.
        with unresolved:
            yield from _members(TYPE, scope)
            yield from () if receiver.startswith("type(") else _members(ATTRIBUTE, scope)


def _members(sort: Sort, scope: Scope) -> Iterator[Offer]:
    """Its own fields, its methods, and the fields of the classes that it may turn out to have."""
    cls = classes.class_of(sort)
    if cls is None:
        return
    yield from (Offer(name, Item.Field, str(part.sort)) for name, part in fields.all_fields(cls, scope).items())
    if sort.kind is Kind.VALUE:
        yield Offer("type", Item.Field, "type")
        yield from _members(Sort(Kind.TYPE, sort.cls), scope)
        return
    yield from _methods(scope.space, sort.kind)
    for narrower in sorted(classes.subclasses(scope.space, cls), key=lambda each: each.dialect is None):
        with unresolved:
            for name, part in scope.members(narrower).fields.items():
                yield Offer(name, Item.Field, f"{part.sort}, of {narrower.name}")


def _methods(space: Namespace, kind: Kind) -> Iterator[Offer]:
    for entry in filter(None, map(space.traits.find, space.traits.visible())):
        with unresolved:
            if isinstance(entry.decl, decl.InterfaceDecl) and interface_name(entry).kind is kind:
                yield from (Offer(name.value, Item.Method, f"of {entry.name.value}") for name, _ in entry.decl.methods)
