"""Reads files however they were saved, and writes them whole or not at all."""

from __future__ import annotations

import errno
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

DEFINITION_SUFFIXES = (".yaml", ".yml", ".json")


def is_definition(name: str) -> bool:
    """Whether a file of that name counts when its folder is given. An editor's hidden files do not."""
    return name.endswith(DEFINITION_SUFFIXES) and not name.startswith(".")


def empty_folder_message(folder: str) -> str:
    """For a folder without definitions. It names the nearest subfolder that has one."""
    import glob  # Only this error needs them.
    import re

    message = "there is no definition in this folder"
    for below in ("*/*", "*/*/*", "*/*/*/*"):
        for path in sorted(glob.glob(os.path.join(glob.escape(folder), below))):
            is_readable = path.endswith(DEFINITION_SUFFIXES) and os.path.isfile(path) and os.access(path, os.R_OK)
            if is_readable and re.search(rb'\bodsgen"?: *\d', read_bytes(path).replace(b"\0", b"")):  # In any encoding.
                return f"{message}; subfolders are not searched, so give {os.path.dirname(os.path.normpath(path))}"
    return message


def read_bytes(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()


def _encoding(data: bytes) -> str:
    if data[:4].isascii() and 0 not in data[:4]:
        return "utf-8"
    import json  # It would be a twentieth of the time that `odsgen opt` takes to start.

    return json.detect_encoding(data)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, without its byte-order mark and with CRLF as LF.

    Bytes that are not UTF-8 become the surrogates of `surrogateescape`. Broken UTF-16 or UTF-32 is a
    `UnicodeError` whose message names the encoding.
    """
    try:
        text = data.decode(_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        name = error.encoding[:6].upper()
        raise UnicodeError(f"the file starts like {name} but is not valid {name}; save it as UTF-8") from None
    return text.replace("\r\n", "\n") if "\r" in text else text


def encode(text: str) -> bytes:
    """UTF-8, with the stray bytes that `decode` kept put back."""
    return text.encode("utf-8", "surrogateescape")


def write_files(contents: Mapping[str, bytes], *, create_folders: bool = False) -> None:
    """Give each path its content: all of them or, with an `OSError` that names the path at fault, none.

    A file that has its content already is not touched. A replaced one keeps its mode, a symbolic link is written
    through, and a device or pipe is written to.
    """
    transaction = _Transaction()
    path = ""
    try:
        for path, content in contents.items():
            if create_folders:
                transaction.create_folder(os.path.dirname(path))
            transaction.stage(path, content)
        for path in contents:
            transaction.commit(path)
    except BaseException as error:
        transaction.roll_back()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, path) from None
        raise


class _Transaction:
    """New contents wait in files beside their targets, and are renamed into place once all are written."""

    def __init__(self) -> None:
        self._folders: list[str] = []
        self._streams: dict[str, bytes] = {}
        self._staged: dict[str, tuple[str, str, bytes | None]] = {}  # target, waiting file, old content
        self._replaced: list[tuple[str, bytes | None]] = []

    def create_folder(self, folder: str) -> None:
        if folder and not os.path.exists(folder):
            self.create_folder(os.path.dirname(folder))
            try:
                os.mkdir(folder)
            except FileExistsError:  # Another run was quicker.
                return
            self._folders.append(folder)

    def stage(self, path: str, content: bytes) -> None:
        try:
            mode = os.stat(path).st_mode
        except FileNotFoundError:
            mode = None
        if path.endswith(os.sep) or (mode is not None and stat.S_ISDIR(mode)):
            raise _os_error(errno.EISDIR)
        if mode is not None and (not stat.S_ISREG(mode) or _names_descriptor(path)):
            self._streams[path] = content
            return
        old = None if mode is None else read_bytes(path)
        if old == content:
            return
        if old is not None and not os.access(path, os.W_OK):
            raise _os_error(errno.EACCES)
        target = os.path.realpath(path)
        self._staged[path] = (target, _write_beside(target, content), old)

    def commit(self, path: str) -> None:
        if path in self._streams:
            # Appending, because /dev/stdout may be a file that the shell has opened with `>>`.
            with open(path, "ab") as stream:
                stream.write(self._streams[path])
        elif path in self._staged:
            target, waiting, old = self._staged[path]
            os.replace(waiting, target)
            self._replaced.append((target, old))

    def roll_back(self) -> None:
        for _, waiting, _ in self._staged.values():
            _remove(waiting)
        try:
            for target, old in reversed(self._replaced):
                if old is None:
                    _remove(target)
                else:
                    os.replace(_write_beside(target, old), target)
            for folder in reversed(self._folders):
                os.rmdir(folder)
        except OSError:
            pass  # The error that led here is the one to report.


def _write_beside(target: str, content: bytes) -> str:
    """Write a new file in the target's folder, with the target's mode if it exists, and return its path."""
    waiting = os.path.join(os.path.dirname(target), f".odsgen-{os.urandom(8).hex()}.tmp")
    try:
        with open(waiting, "xb") as file:
            if os.path.exists(target):
                os.chmod(waiting, stat.S_IMODE(os.stat(target).st_mode))
            file.write(content)
    except BaseException:
        _remove(waiting)
        raise
    return waiting


def _names_descriptor(path: str) -> bool:
    return os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))


def _remove(path: str) -> None:
    try:
        os.unlink(path)
    except OSError:
        pass


def _os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))
