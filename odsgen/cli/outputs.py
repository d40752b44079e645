"""What `-o` means: a folder for the commands that name their own files, and a file for the others."""

from __future__ import annotations

import errno
import os
import stat

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, CommandError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

STANDARD = "-"


def output_folder(arguments: Arguments, default: str | None = None) -> str:
    """It need not exist yet. What is wrong with it is reported now, before any work is done."""
    folder = arguments.value("o") or default
    if folder is None:
        raise UsageError("no output folder is given: add -o DIR")
    if folder == STANDARD:
        raise UsageError("the files cannot go to standard output", "give a folder after -o")
    try:
        mode = os.stat(folder).st_mode
    except FileNotFoundError:
        return folder
    if not stat.S_ISDIR(mode):
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), folder)
    return folder


def output_file(arguments: Arguments, spared: Iterable[str | os.PathLike[str]] = ()) -> str:
    """A path that is none of those to be spared, or `STANDARD`."""
    path = arguments.value("o") or STANDARD
    is_replaced = path != STANDARD and os.path.isfile(path)
    if is_replaced and any(os.path.exists(other) and os.path.samefile(path, other) for other in spared):
        raise CommandError(f"{path} is one of the inputs, and would be overwritten")
    return path


def write_text(path: str, text: str) -> None:
    """To what `output_file` gave."""
    if path == STANDARD:
        streams.write_output(text)
    else:
        files.write_files({path: files.encode(text)}, create_folders=True)
