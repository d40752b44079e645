"""Whole dialects: which ones the files define, and the document for each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from odsgen.importer import catalog, exported, prose
from odsgen.importer.bases import extract_bases
from odsgen.importer.constraints import Constraints
from odsgen.importer.document import Lost, Node, node
from odsgen.importer.enums import Enums
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.ops import define_op
from odsgen.importer.records import Dump, Record
from odsgen.importer.repair import repair
from odsgen.importer.symbols import Symbols
from odsgen.importer.type_definitions import TypeDefinitions
from odsgen.importer.yaml_text import Writer

_ORDER = ("odsgen", "dialect", "summary", "description", "imports", "partial", "opaque", "constraints", "enums")
_PROSE = ("summary", "description", "examples")
_COUNTED = ("ops", "types", "attributes", "enums", "constraints")


@dataclass(frozen=True)
class Imported:
    name: str
    text: str
    counts: dict[str, int]  # Of what it defines, by section.
    losses: dict[str, int]  # By kind.
    accepted: dict[str, int]  # Findings, by code.


def dialects_in(dump: Dump) -> list[str]:
    """Those that the file itself defines things for; if it only includes, the one with the most definitions."""
    defined = [
        record for cls in ("Op", "AttrOrTypeDef") for record in dump.all(cls) if record.dialect_name != "builtin"
    ]
    stem = dump.name.partition(".")[0]
    here = [record.dialect_name for record in defined if record.place[0].partition(".")[0] == stem]
    here = here or [each.text("name") for each in dump.all("Dialect") if each.place[0].partition(".")[0] == stem]
    weights = Counter(record.dialect_name for record in [r for r in defined if r.is_a("Op")] or defined)
    others = [each.text("name") for each in dump.all("Dialect") if each.text("name") != "builtin"]
    return list(dict.fromkeys(here)) or [name for name, _ in weights.most_common(1)] or others[-1:]


def import_dialect(name: str, dumps: Sequence[Dump]) -> Imported:
    record = next((each for dump in dumps for each in dump.all("Dialect") if each.text("name") == name), None)
    if record is None:
        known = sorted({each.text("name") for dump in dumps for each in dump.all("Dialect")})
        raise ImportFailedError(f"there is no dialect '{name}' in the files; they have: {', '.join(known) or 'none'}")
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ImportFailedError(f"'{name}' cannot be the name of a dialect: use ASCII letters, digits and underscores")
    document = _document(record, dumps)
    repair(document)
    if not exported.is_exported(record):
        _remove_unused(document)
        _set_imports(document, name)
    counts = {key: len(document.entries[key].children) for key in _COUNTED if key in document.entries}
    losses = Counter(loss.kind for each in document.walk() for loss in each.losses)
    ops = document.entries["ops"].children if "ops" in document.entries else []
    accepted = Counter(str(code.value) for op in ops for code in op.entries.get("accept", Node([])).children)
    extract_bases(document)
    _put_in_order(document)
    text = Writer(document, compact=True).text
    return Imported(name, text, counts, {kind.value: losses[kind] for kind in Lost if losses[kind]}, dict(accepted))


def _document(record: Record, dumps: Sequence[Dump]) -> Node:
    symbols = Symbols(record, dumps)
    constraints = Constraints(symbols, Enums(symbols))
    definitions = TypeDefinitions(constraints)
    for named in symbols.records("Constraint"):
        if named.text("odsgenName"):  # Rules refer to it by that name.
            constraints.text(named)
    types, attributes = definitions.section("type"), definitions.section("attribute")
    own_ops = [op for op in symbols.records("Op") if op.dialect_name == symbols.dialect]
    ops = {op.text("opName"): define_op(op, constraints) for op in own_ops}
    document = node({"odsgen": 1, "dialect": symbols.dialect})
    prose.add_prose(document, record)
    sections = {"constraints": constraints.definitions, "enums": constraints.enums.definitions}
    for key, section in (sections | {"types": types, "attributes": attributes, "ops": ops}).items():
        document.put(key, section)
    if exported.is_exported(record):
        exported.merge_source(document, record)
    else:
        _mark_cpp(document, record, symbols)
        _set_imports(document, symbols.dialect)
    return document


def _mark_cpp(document: Node, record: Record, symbols: Symbols) -> None:
    for kind, cls, field in ("type", "TypeDef", "Type"), ("attribute", "AttrDef", "Attribute"):
        defined = [each for each in symbols.records(cls) if each.dialect_name == symbols.dialect]
        # With a parser of its own, or a generated one whose records are in other files, it may have more.
        is_generated = bool(record.number(f"useDefault{field}PrinterParser"))
        is_declared = f"parse{field}" in record.text("extraClassDeclaration")
        if is_generated != bool(defined) or is_declared or symbols.has_unknown_classes:
            document.put("opaque", True)
            document.lose(Lost.SYNTAX, f"any {kind} that has no record in the files is kept as text")
    checks = ("hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify")
    if any(map(record.number, checks)):
        document.lose(Lost.VERIFIER, "of the dialect's attributes on other ops, written in C++")
    if record.number("hasCanonicalizer") or record.number("hasConstantMaterializer"):
        document.lose(Lost.REWRITE, "the dialect's own, written in C++")
    if record.number("isExtensible") or "allowUnknownOperations" in record.text("extraClassDeclaration"):
        document.put("partial", True)


def _words(definition: Node) -> set[str]:
    """The names in all but its prose."""
    if isinstance(definition.value, str):
        return set(re.findall(r"(?<![\w$.!#])[A-Za-z_][\w.]*", definition.value))
    if isinstance(definition.value, dict):
        is_prose = {key: key in _PROSE and not each.children for key, each in definition.value.items()}
        return {word for key, each in definition.value.items() if not is_prose[key] for word in _words(each)}
    return {word for each in definition.children for word in _words(each)}


def _set_imports(document: Node, name: str) -> None:
    prefixes = {word.partition(".")[0] for word in _words(document) if re.match(r"\w+\.[A-Z]", word)}
    document.entries.pop("imports", None)
    document.put("imports", sorted(prefix for prefix in prefixes if prefix != name and catalog.bundled(prefix)))


def _remove_unused(document: Node) -> None:
    """The constraints that only something lost referred to."""
    constraints = document.entries.pop("constraints", Node({})).entries
    used = list(_words(document) & set(constraints))
    for name in used:
        used += (_words(constraints[name]) & set(constraints)) - set(used)
    document.put("constraints", {name: each for name, each in constraints.items() if name in used})


def _put_in_order(document: Node) -> None:
    last = ("bases", "ops", "patterns")
    rank = {key: at - len(_ORDER) for at, key in enumerate(_ORDER)} | {key: at + 1 for at, key in enumerate(last)}
    document.value = dict(sorted(document.entries.items(), key=lambda entry: rank.get(entry[0], 0)))
