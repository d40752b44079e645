"""One run of the importer, over the files that it was given."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from odsgen.importer.dialects import Imported, dialects_in, import_dialect
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.tblgen import find_tblgen, read_dump
from odsgen.limits import deep_recursion


def import_files(
    paths: Sequence[Path], include_dirs: Sequence[Path] = (), *, dialect: str | None = None, tblgen: str | None = None
) -> list[Imported]:
    """Each dialect that the files define, or only `dialect`. Raises `ImportFailedError` or `OSError`."""
    program = cache(lambda: find_tblgen(tblgen))  # A dump needs none.
    dumps = [read_dump(path, include_dirs, program) for path in paths]
    try:
        names = [dialect] if dialect else list(dict.fromkeys(name for dump in dumps for name in dialects_in(dump)))
        if not names:
            raise ImportFailedError(f"there is no dialect in {', '.join(map(str, paths))}")
        with deep_recursion():
            return [import_dialect(name, dumps) for name in names]
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        # TableGen checks its records against their classes, but anyone can have written a dump.
        if not (written := [str(path) for path in paths if path.suffix == ".json"]):
            raise
        raise ImportFailedError(f"the records in {', '.join(written)} are not those of ODS: {error!r}") from error
