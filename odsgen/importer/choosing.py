"""Which dialects TableGen files define, as opposed to those that they only include."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from odsgen.importer.errors import ImportFailedError
from odsgen.importer.names import catalog
from odsgen.importer.tablegen.records import Dump


def dialects_of(dumps: Sequence[Dump]) -> list[str]:
    """Raises `ImportFailedError` if there is none."""
    defined = {dump: _defined_in(dump) for dump in dumps}
    names = [name for each in defined.values() for name in each]
    for dump in dumps:
        # A file that only gathers others stands for the largest dialect in them. One without ops may only add to
        # a dialect that is chosen.
        included = _included_in(dump)
        if not defined[dump] and (dump.all("Op") or set(names).isdisjoint(included)):
            names += [name for name in included if not catalog.bundled(name)][:1]
    if not names:
        bundled = sorted({name for dump in dumps for name in _included_in(dump)})
        advice = f"; {', '.join(bundled)} is only included, and odsgen has it: to import it, give --dialect"
        files = ", ".join(dump.name for dump in dumps)
        raise ImportFailedError(f"there is no dialect in {files}{advice if bundled else ''}")
    return list(dict.fromkeys(names))


def _defined_in(dump: Dump) -> list[str]:
    records = [record for cls in ("Op", "AttrOrTypeDef") for record in dump.all(cls) if record.is_in_main_file]
    names = [record.dialect_name for record in records if record.dialect_name != "builtin"]
    return names or [each.text("name") for each in dump.all("Dialect") if each.is_in_main_file]


def _included_in(dump: Dump) -> list[str]:
    """Those with the most ops first, then those with the most types and attributes."""
    ops, others = (Counter(record.dialect_name for record in dump.all(cls)) for cls in ("Op", "AttrOrTypeDef"))
    names = [each.text("name") for each in reversed(dump.all("Dialect")) if each.text("name") != "builtin"]
    return sorted(names, key=lambda name: (-ops[name], -others[name]))
