"""`odsgen import`: write a definition file for each dialect in TableGen files, or see whether it is current."""

from __future__ import annotations

import gc
import os
from collections.abc import Mapping
from itertools import count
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
    if arguments.switch("check") and arguments.switch("overlay"):
        raise UsageError("--overlay writes a file, and --check writes none: give one of them")
    folder = Path(output_folder(arguments))
    from odsgen.importer.overlays.stubs import stub_overlay  # `--help` needs no compiler.

    owned: dict[Path, str] = {}  # What every import replaces.
    started: dict[Path, str] = {}
    summary: list[str] = []
    for dialect in _import(arguments):
        owned[path := folder / f"{dialect.name}.yaml"] = dialect.text
        summary += _summary(path, dialect)
        if shipped := _shipped(dialect):
            owned[path := folder / f"{dialect.name}.mlir.yaml"] = shipped
            summary.append(f"{path}: odsgen's overlay, with the syntax that is C++")
        if arguments.switch("overlay") and os.path.lexists(path := folder / f"{dialect.name}.overlay.yaml"):
            summary.append(f"{path}: it is there already, and is left as it is")
        elif arguments.switch("overlay"):
            started[path], stubs = stub_overlay(dialect, shipped)
            content = "with a stub for each missing piece" if stubs else "empty, as no syntax is missing"
            summary.append(f"{path}: your overlay, {content}")
    if arguments.switch("check"):
        return _report_drift(owned)
    _write(owned, started)
    streams.write_output("".join(f"{line}\n" for line in summary))
    return 0


def _import(arguments: Arguments) -> list[Imported]:
    from odsgen.importer import ImportFailedError, import_files

    gc.enable()  # The result is compiled several times, and each model is garbage.
    try:
        return import_files(
            [Path(path) for path in arguments.positional],
            [Path(path) for path in arguments.values("I")],
            macros=arguments.values("D"),
            dialect=arguments.value("dialect"),
            tblgen=arguments.value("tblgen"),
        )
    except ImportFailedError as error:
        raise CommandError(str(error)) from None


def _shipped(dialect: Imported) -> str | None:
    from odsgen.importer import ImportFailedError
    from odsgen.importer.overlays.shipped import shipped_overlay

    try:
        return shipped_overlay(dialect)
    except ImportFailedError as misfit:
        streams.write_error(f"odsgen: warning: {misfit}; it is left out\n")
        return None


def _text_at(path: Path) -> str | None:
    return files.decode(path.read_bytes()) if path.is_file() else None


def _write(owned: Mapping[Path, str], started: Mapping[Path, str]) -> None:
    from odsgen.importer.document.stamps import is_edited, stamped

    edited = [path for path, text in owned.items() if (old := _text_at(path)) and old != text and is_edited(old)]
    copies = {path: _free_name_beside(path) for path in edited}
    contents = {str(copy): path.read_bytes() for path, copy in copies.items()}
    contents |= {str(path): stamped(text).encode() for path, text in owned.items()}
    contents |= {str(path): text.encode() for path, text in started.items()}
    files.write_files(contents, create_folders=True)
    for path, copy in copies.items():
        advice = "help: move the edits to an overlay, which no import touches; --overlay starts one"
        streams.write_error(f"{path}: warning: it was edited, and is now replaced; the old file is {copy}\n{advice}\n")


def _free_name_beside(path: Path) -> Path:
    """Its suffix keeps it from being read as a definition."""
    names = (path.with_name(f"{path.name}.edited{f'.{number}' * (number > 1)}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _report_drift(owned: Mapping[Path, str]) -> int:
    from difflib import unified_diff

    from odsgen.importer.document.stamps import is_edited, unstamped

    status = 0
    for path, text in owned.items():
        old = _text_at(path)
        if old is not None and unstamped(old) == text:
            continue
        if old is not None:
            sides = (each.removesuffix("\n").split("\n") for each in (old, old.removesuffix(unstamped(old)) + text))
            lines = unified_diff(next(sides), next(sides), str(path), f"{path} (imported now)", lineterm="")
            streams.write_output("".join(f"{line}\n" for line in lines))
        state = "missing" if old is None else "edited" if is_edited(old) else "stale"
        streams.write_error(f"{path}: error: {state}; run the same command without --check\n")
        status = 1
    return status


def _summary(path: Path, dialect: Imported) -> list[str]:
    defined = [f"{count} {key if count > 1 else key[:-1]}" for key, count in dialect.counts.items()]
    lines = [f"{path}: {', '.join(defined) or 'no definitions'}"]
    lines.append(f"  lost, and marked '# lost': {_tally(dialect.losses)}" if dialect.losses else "  nothing was lost")
    if dialect.accepted:
        lines.append(f"  findings accepted: {_tally(dialect.accepted)}")
    if dialect.unread and not dialect.is_upstream:
        names, folder = ", ".join(file.name for file in dialect.unread), dialect.unread[0].parent
        lines.append(f"  not read, and perhaps with records that it lacks: {names}; to read all, import {folder}")
    return lines


def _tally(counts: Mapping[str, int]) -> str:
    return f"{sum(counts.values())} ({', '.join(f'{kind} {count}' for kind, count in counts.items())})"


COMMAND = Command(
    run,
    "FILE.td|FOLDER... -o DIR [OPTIONS]\n       odsgen import DIALECT... -o DIR [OPTIONS]",
    "Several files can make up one dialect. A FOLDER stands for the .td files directly in it.\n"
    "A FILE.json is read as what 'llvm-tblgen --dump-json' wrote.\n"
    "A DIALECT is one of MLIR's own, such as tosa, whose installed files are read.\n"
    "What exists only in C++ is marked '# lost' at its place, and counted in a summary. An overlay supplies it.",
    (
        Flag("o", "the folder to write DIR/<dialect>.yaml to; it is created if need be", "DIR"),
        Flag("I", "a folder to find included files in, after each file's own; may be repeated", "DIR"),
        Flag("D", "a macro to define for TableGen's #ifdef; may be repeated", "NAME"),
        Flag("check", "write nothing; show how the files in DIR differ from a new import, and exit 1 if any does"),
        Flag("overlay", "also start DIR/<dialect>.overlay.yaml with a stub for each missing piece, unless it exists"),
        Flag("dialect", "the dialect to import, if not the one that the files themselves define", "NAME"),
        Flag("tblgen", "the llvm-tblgen to run, if not the one on the PATH", "PROGRAM"),
    ),
)
