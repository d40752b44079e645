"""Which dialects TableGen files define, as opposed to those that they only include."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from odsgen.importer.errors import ImportFailedError
from odsgen.importer.names import catalog
from odsgen.importer.tablegen.records import Dump


def homes_of(dumps: Sequence[Dump]) -> dict[Dump, list[str]]:
    """The dialects that each file belongs to. One that belongs to none is shared by all."""
    homes = {dump: _defined_in(dump) for dump in dumps}
    for dump in [dump for dump in dumps if not homes[dump]]:
        # A file that only gathers others stands for the largest dialect in them. One without ops, or with patterns
        # for the dialect beside it, may only add to a dialect that is chosen.
        included = _included_in(dump)
        is_chosen = any(name in included for names in homes.values() for name in names)
        has_patterns = any(record.is_in_main_file for record in dump.all("Pattern"))
        only_adds = not dump.all("Op") or (has_patterns and not set(_beside(dump, homes)).isdisjoint(included))
        if not (is_chosen and only_adds):
            homes[dump] = [name for name in included if not catalog.bundled(name)][:1]
    return {dump: names or _added_to(dump, homes) for dump, names in homes.items()}


def dialects_of(homes: Mapping[Dump, Sequence[str]]) -> list[str]:
    """Raises `ImportFailedError` if there is none."""
    if names := list(dict.fromkeys(name for names in homes.values() for name in names)):
        return names
    bundled = sorted({name for dump in homes for name in _included_in(dump)})
    advice = f"; {', '.join(bundled)} is only included, and odsgen has it: to import it, give --dialect"
    files = ", ".join(dump.name for dump in homes)
    raise ImportFailedError(f"there is no dialect in {files}{advice if bundled else ''}")


def _added_to(dump: Dump, homes: Mapping[Dump, Sequence[str]]) -> list[str]:
    """The dialects in its folder, or else any; of those, the ones that it includes, if it does."""
    beside, included = _beside(dump, homes), _included_in(dump)
    return [name for name in beside or chain(*homes.values()) if name in included] or beside


def _beside(dump: Dump, homes: Mapping[Dump, Sequence[str]]) -> list[str]:
    return [name for other, names in homes.items() if other.path.parent == dump.path.parent for name in names]


def _defined_in(dump: Dump) -> list[str]:
    records = [record for cls in ("Op", "AttrOrTypeDef") for record in dump.all(cls) if record.is_in_main_file]
    names = [record.dialect_name for record in records if record.dialect_name != "builtin"]
    return list(dict.fromkeys(names)) or [each.text("name") for each in dump.all("Dialect") if each.is_in_main_file]


def _included_in(dump: Dump) -> list[str]:
    """Those with the most ops first, then those with the most types and attributes."""
    ops, others = (Counter(record.dialect_name for record in dump.all(cls)) for cls in ("Op", "AttrOrTypeDef"))
    names = [each.text("name") for each in reversed(dump.all("Dialect")) if each.text("name") != "builtin"]
    return sorted(names, key=lambda name: (-ops[name], -others[name]))
