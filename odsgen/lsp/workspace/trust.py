"""The folders whose hook modules the user has allowed to run. Nothing in a workspace has a say in it."""

from __future__ import annotations

import os
import site
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from odsgen import files
from odsgen.compiler import frozen
from odsgen.compiler.resources import DEFS

# What is here was installed beside the server, and is as trusted as it is.
_INSTALLED = [Path(os.path.realpath(each)) for each in (str(DEFS), *site.getsitepackages(), site.getusersitepackages())]


def _list_file() -> Path:
    settings = os.environ.get("XDG_CONFIG_HOME", "")
    return Path(settings if os.path.isabs(settings) else os.path.expanduser("~/.config"), "odsgen", "allowed-folders")


def _listed() -> list[str]:
    with suppress(OSError, UnicodeError):
        return [line for line in files.decode(_list_file().read_bytes()).split("\n") if line]
    return []


@frozen.value
class Trust:
    allowed: frozenset[Path]
    workspace: tuple[Path, ...]

    @classmethod
    def of(cls, allowed: Iterable[Path], workspace: Iterable[Path]) -> Trust:
        """With the folders that the user has allowed for good."""
        listed = (Path(os.path.realpath(line)) for line in _listed() if os.path.isabs(line) and "\0" not in line)
        return cls(frozenset([*allowed, *listed]), tuple(workspace))

    def folder_to_allow(self, path: Path) -> Path | None:
        """None if the file's code may run."""
        path = Path(os.path.realpath(path))
        if any(map(path.is_relative_to, (*self.allowed, *_INSTALLED))):
            return None
        return next(filter(path.is_relative_to, self.workspace), path.parent)


def allow_for_good(folder: Path) -> None:
    """Raises `OSError` if that cannot be noted."""
    if "\n" in str(folder):
        raise OSError("its name has a line break")
    lines = dict.fromkeys([*_listed(), str(folder)])
    files.write_files({str(_list_file()): files.encode("".join(f"{line}\n" for line in lines))}, create_folders=True)
