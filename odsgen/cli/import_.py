"""`odsgen import`: write a definition file for each dialect in TableGen files."""

from __future__ import annotations

import gc
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.outputs import output_folder

if TYPE_CHECKING:
    from odsgen.importer import Imported


def run(arguments: Arguments) -> int:
    if not arguments.positional:
        raise UsageError("no TableGen file is given")
    folder = Path(output_folder(arguments))
    from odsgen.importer import ImportFailedError, import_files  # `--help` needs no compiler.

    gc.enable()  # The result is compiled several times, and each model is garbage.
    try:
        dialects = import_files(
            [Path(path) for path in arguments.positional],
            [Path(path) for path in arguments.values("I")],
            dialect=arguments.value("dialect"),
            tblgen=arguments.value("tblgen"),
        )
    except ImportFailedError as error:
        raise CommandError(str(error)) from None
    written = {str(folder / f"{dialect.name}.yaml"): dialect for dialect in dialects}
    files.write_files({path: dialect.text.encode() for path, dialect in written.items()}, create_folders=True)
    for path, dialect in written.items():
        streams.write_output(_summary(path, dialect))
    return 0


def _summary(path: str, dialect: Imported) -> str:
    defined = [f"{count} {key if count > 1 else key[:-1]}" for key, count in dialect.counts.items()]
    lines = [f"{path}: {', '.join(defined) or 'no definitions'}"]
    lines.append(f"  lost, and marked '# lost': {_tally(dialect.losses)}" if dialect.losses else "  nothing was lost")
    if dialect.accepted:
        lines.append(f"  findings accepted: {_tally(dialect.accepted)}")
    return "\n".join(lines) + "\n"


def _tally(counts: Mapping[str, int]) -> str:
    return f"{sum(counts.values())} ({', '.join(f'{kind} {count}' for kind, count in counts.items())})"


COMMAND = Command(
    run,
    "FILE.td... -o DIR [OPTIONS]",
    "A FILE.json is read as what 'llvm-tblgen --dump-json' wrote. Several files can make up one dialect.\n"
    "What exists only in C++ is marked '# lost' at its place, and counted in a summary.",
    (
        Flag("o", "the folder to write DIR/<dialect>.yaml to; it is created if need be", "DIR"),
        Flag("I", "a folder to find included files in, after each file's own; may be repeated", "DIR"),
        Flag("dialect", "the dialect to import, if not the one that the files themselves define", "NAME"),
        Flag("tblgen", "the llvm-tblgen to run, if not the one on the PATH", "PROGRAM"),
    ),
)
