"""One run of the importer: the steps from records to the text of each dialect."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from odsgen.importer.choosing import dialects_of
from odsgen.importer.definitions import exported
from odsgen.importer.definitions.dialects import define_dialect
from odsgen.importer.document.bases import extract_bases
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.document.tidying import put_in_order, remove_unused, set_imports
from odsgen.importer.document.yaml_text import Writer
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.names import catalog
from odsgen.importer.repair import repair
from odsgen.importer.tablegen.program import find_tblgen, installed_includes, read_dump
from odsgen.importer.tablegen.records import Dump
from odsgen.importer.tablegen.upstream import UPSTREAM_FILES, upstream_files
from odsgen.limits import deep_recursion
from odsgen.suggestions import did_you_mean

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

    The name of one of MLIR's dialects, in the place of a path, stands for its installed files.
    """
    program = cache(lambda: find_tblgen(tblgen))  # A dump needs none.
    found = [file for path in paths for file in _files_for(path, include_dirs, program)]
    dumps = [read_dump(path, include_dirs, macros, program) for path in found]
    try:
        names = [dialect] if dialect else dialects_of(dumps)
        with deep_recursion():
            return [_import_dialect(name, dumps) for name in names]
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        # TableGen checks its records against their classes, but anyone can have written a dump.
        if not (written := [str(path) for path in paths if path.suffix == ".json"]):
            raise
        raise ImportFailedError(f"the records in {', '.join(written)} are not those of ODS: {error!r}") from error


def _files_for(path: Path, include_dirs: Sequence[Path], program: Callable[[], str]) -> list[Path]:
    if str(path) in UPSTREAM_FILES and not path.is_file():
        return upstream_files(str(path), [*include_dirs, installed_includes(program())])
    if str(path).isidentifier() and not path.exists():
        advice = did_you_mean(str(path), UPSTREAM_FILES) or f"those are {', '.join(UPSTREAM_FILES)}"
        advice = "odsgen bundles that one" if catalog.bundled(str(path)) else advice
        raise ImportFailedError(f"'{path}' is neither a file nor a dialect of MLIR to import by name\nhelp: {advice}")
    return [path]


def _import_dialect(name: str, dumps: Sequence[Dump]) -> Imported:
    record = next((each for dump in dumps for each in dump.all("Dialect") if each.text("name") == name), None)
    if record is None:
        known = sorted({each.text("name") for dump in dumps for each in dump.all("Dialect")})
        raise ImportFailedError(f"there is no dialect '{name}' in the files; they have: {', '.join(known) or 'none'}")
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ImportFailedError(f"'{name}' cannot be the name of a dialect: use ASCII letters, digits and underscores")
    document = define_dialect(record, dumps)
    repair(document)
    if not exported.is_exported(record):
        remove_unused(document)
        set_imports(document, name)
    counts = {key: len(document.entries[key].children) for key in _COUNTED if key in document.entries}
    losses = Counter(loss.kind for each in document.walk() for loss in each.losses)
    ops = document.entries.get("ops", Node({})).entries
    cpp_syntax = [mnemonic for mnemonic, op in ops.items() if any(loss.kind is Lost.FORMAT for loss in op.losses)]
    accepted = Counter(str(code.value) for op in ops.values() for code in op.entries.get("accept", Node([])).children)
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
            sigil + mnemonic: str(each.entries["dormant_format"].value)
            for sigil, key in (("!", "types"), ("#", "attributes"))
            for mnemonic, each in document.entries.get(key, Node({})).entries.items()
            if "dormant_format" in each.entries
        },
        is_upstream=record.text("cppNamespace").removeprefix("::") == f"mlir::{name}",
    )
