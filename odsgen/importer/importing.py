"""One run of the importer: the steps from records to the text of each dialect."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from odsgen.importer.choosing import dialects_of
from odsgen.importer.definitions import exported
from odsgen.importer.definitions.dialects import define_dialect
from odsgen.importer.document.bases import extract_bases
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.document.repair import repair
from odsgen.importer.document.tidying import put_in_order, remove_unused, set_imports
from odsgen.importer.document.yaml_text import Writer
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.tablegen.program import find_tblgen, read_dump
from odsgen.importer.tablegen.records import Dump
from odsgen.limits import deep_recursion

_COUNTED = ("ops", "types", "attributes", "enums", "constraints")


@dataclass(frozen=True)
class Imported:
    name: str
    text: str
    counts: dict[str, int]  # Of what it defines, by section.
    losses: dict[str, int]  # By kind.
    accepted: dict[str, int]  # Findings, by code.


def import_files(
    paths: Sequence[Path], include_dirs: Sequence[Path] = (), *, dialect: str | None = None, tblgen: str | None = None
) -> list[Imported]:
    """Each dialect that the files define, or only `dialect`. Raises `ImportFailedError` or `OSError`."""
    program = cache(lambda: find_tblgen(tblgen))  # A dump needs none.
    dumps = [read_dump(path, include_dirs, program) for path in paths]
    try:
        names = [dialect] if dialect else dialects_of(dumps)
        with deep_recursion():
            return [_import_dialect(name, dumps) for name in names]
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        # TableGen checks its records against their classes, but anyone can have written a dump.
        if not (written := [str(path) for path in paths if path.suffix == ".json"]):
            raise
        raise ImportFailedError(f"the records in {', '.join(written)} are not those of ODS: {error!r}") from error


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
    ops = document.entries["ops"].children if "ops" in document.entries else []
    accepted = Counter(str(code.value) for op in ops for code in op.entries.get("accept", Node([])).children)
    extract_bases(document)
    put_in_order(document)
    text = Writer(document, compact=True).text
    return Imported(name, text, counts, {kind.value: losses[kind] for kind in Lost if losses[kind]}, dict(accepted))
