"""One run of the importer: the steps from records to the text of each dialect."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from odsgen.importer.choosing import dialects_of, homes_of
from odsgen.importer.definitions import exported
from odsgen.importer.definitions.dialects import define_dialect
from odsgen.importer.document.bases import extract_bases
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.document.tidying import put_in_order, remove_unused, set_imports
from odsgen.importer.document.yaml_text import Writer
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.repair import repair
from odsgen.importer.tablegen.inputs import read_dumps, unread_beside
from odsgen.importer.tablegen.program import find_tblgen
from odsgen.importer.tablegen.records import Dump
from odsgen.limits import deep_recursion

_COUNTED = ("ops", "types", "attributes", "enums", "constraints", "traits", "interfaces", "patterns")


@dataclass(frozen=True)
class Imported:
    name: str
    text: str
    counts: dict[str, int]  # Of what it defines, by section.
    losses: dict[str, int]  # By kind.
    accepted: dict[str, int]  # Findings, by code.
    names: dict[str, list[str]]  # Of what it defines, by section.
    cpp_syntax: list[str]  # The ops whose custom form is lost or dormant.
    type_formats: dict[str, str]  # The dormant ones of types and attributes, by mnemonic with its sigil.
    as_text: dict[tuple[str, str], Node]  # By section and mnemonic: the keys that an overlay must give such a one.
    unread: list[Path]  # Files beside the dialect's that may have the records that it lacks.
    is_upstream: bool  # Whether its C++ namespace is the one that MLIR's dialect of that name would have.


def import_files(
    paths: Sequence[Path],
    include_dirs: Sequence[Path] = (),
    *,
    macros: Sequence[str] = (),
    dialect: str | None = None,
    tblgen: str | None = None,
) -> list[Imported]:
    """Each dialect that the files define, or only `dialect`. Raises `ImportFailedError` or `OSError`.

    A folder stands for the files directly in it, and the name of one of MLIR's dialects for its installed files.
    """
    program = cache(lambda: find_tblgen(tblgen))  # A dump needs none.
    dumps = read_dumps(paths, include_dirs, macros, program)
    try:
        homes = homes_of(dumps)
        names = [dialect] if dialect else dialects_of(homes)
        with deep_recursion():
            return [_import_dialect(name, homes, include_dirs) for name in names]
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        # TableGen checks its records against their classes, but anyone can have written a dump.
        if not (written := [str(path) for path in paths if path.suffix == ".json"]):
            raise
        raise ImportFailedError(f"the records in {', '.join(written)} are not those of ODS: {error!r}") from error


def _import_dialect(name: str, homes: Mapping[Dump, Sequence[str]], include_dirs: Sequence[Path]) -> Imported:
    dumps = list(homes)
    own = [dump for dump in dumps if name in homes[dump] or not homes[dump]] or dumps
    record = next((each for dump in dumps for each in dump.all("Dialect") if each.text("name") == name), None)
    if record is None:
        known = sorted({each.text("name") for dump in dumps for each in dump.all("Dialect")})
        raise ImportFailedError(f"there is no dialect '{name}' in the files; they have: {', '.join(known) or 'none'}")
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ImportFailedError(f"'{name}' cannot be the name of a dialect: use ASCII letters, digits and underscores")
    document = define_dialect(record, Symbols(record, own, [dump for dump in dumps if dump not in own]))
    repair(document)
    if not exported.is_exported(record):
        remove_unused(document)
        set_imports(document, name)
    counts = {key: len(document.entries[key].children) for key in _COUNTED if key in document.entries}
    losses = Counter(loss.kind for each in document.walk() for loss in each.losses)
    ops = document.entries.get("ops", Node({})).entries
    cpp_syntax = [mnemonic for mnemonic, op in ops.items() if any(loss.kind is Lost.FORMAT for loss in op.losses)]
    accepted = Counter(str(code.value) for op in ops.values() for code in op.entries.get("accept", Node([])).children)
    kept = [
        (key, *entry)
        for key in ("types", "attributes")
        for entry in document.entries.get(key, Node({})).entries.items()
    ]
    lacks_records = "opaque" in document.entries or any(
        each.stub and "parameters" in each.stub.entries for *_, each in kept
    )
    extract_bases(document)
    put_in_order(document)
    return Imported(
        name=name,
        text=Writer(document, compact=True).text,
        counts=counts,
        losses={kind.value: losses[kind] for kind in Lost if losses[kind]},
        accepted=dict(accepted),
        names={key: list(each.entries) for key, each in document.entries.items() if isinstance(each.value, dict)},
        cpp_syntax=cpp_syntax,
        type_formats={
            ("!" if key == "types" else "#") + mnemonic: str(each.entries["dormant_format"].value)
            for key, mnemonic, each in kept
            if "dormant_format" in each.entries
        },
        as_text={(key, mnemonic): each.stub for key, mnemonic, each in kept if each.stub and each.stub.entries},
        unread=unread_beside(own, include_dirs) if lacks_records else [],
        is_upstream=record.text("cppNamespace").removeprefix("::") == f"mlir::{name}",
    )
