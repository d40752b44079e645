"""Standard input, output and error: always UTF-8, whatever the locale."""

from __future__ import annotations

import errno
import os
import sys

from odsgen import files
from odsgen.cli.progress import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

_SLICE = 1 << 20  # characters encoded at a time, so that a large output is not held twice


def read_input() -> bytes:
    stream = _opened(sys.stdin, "<stdin>")
    if stream.isatty():
        write_error("odsgen: reading standard input; end it with Ctrl-D\n")
    with progress:  # Whatever writes the input may be using the terminal.
        return stream.buffer.read() if hasattr(stream, "buffer") else files.encode(stream.read())


def write_output(text: str) -> None:
    _write(_opened(sys.stdout, "<stdout>"), text)


def write_error(text: str) -> None:
    """Write to standard error at once. If that fails there is nowhere left to say so."""
    try:
        _write(_opened(sys.stderr, "<stderr>"), text)
        sys.stderr.flush()
    except OSError:
        pass


def write_failure(error: Exception | str) -> None:
    """The one line about what ended a command."""
    if isinstance(error, OSError) and error.strerror:
        error = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    write_error(f"odsgen: error: {error}\n")


def flush() -> None:
    write_error("")
    if sys.stdout is not None:
        sys.stdout.flush()


def _opened(stream: TextIO | None, name: str) -> TextIO:
    if stream is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF), name)
    return stream


def _write(stream: TextIO, text: str) -> None:
    if not hasattr(stream, "buffer"):  # A caller in this process has redirected it.
        stream.write(text)
        return
    with progress:
        stream.flush()  # What a hook has printed comes first.
        for start in range(0, len(text), _SLICE):
            stream.buffer.write(files.encode(text[start : start + _SLICE]))
        if progress.is_running:
            stream.flush()
