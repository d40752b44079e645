"""Getting the records of a file: from `llvm-tblgen`, or from a dump that it wrote."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from odsgen import files
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.records import Dump

_PROGRAM = "llvm-tblgen"
_SHOWN_LINES = 12


def read_dump(path: Path, include_dirs: Sequence[Path], tblgen: str | None) -> Dump:
    """A path that cannot be read raises `OSError`."""
    content = files.read_bytes(str(path))
    if path.suffix != ".json":
        content = _run(find_tblgen(tblgen), path, include_dirs)
    try:
        data = json.loads(files.decode(content))
        return Dump(path.name, data)
    except json.JSONDecodeError as error:
        raise ImportFailedError(f"{path}:{error.lineno}:{error.colno}: this is not JSON: {error.msg}") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise ImportFailedError(f"{path} is not what '{_PROGRAM} --dump-json' writes") from None


def find_tblgen(chosen: str | None) -> str:
    """The program that was asked for; or else the plain name, or the newest version, on the PATH."""
    if chosen is not None:
        if found := shutil.which(chosen):
            return found
        raise ImportFailedError(f"cannot run '{chosen}': there is no such program")
    for name in (_PROGRAM, *_versioned_names()):
        if found := shutil.which(name):
            return found
    raise ImportFailedError(
        f"cannot find {_PROGRAM} on the PATH\n"
        "help: install it with 'apt-get install llvm-22', 'brew install llvm' or 'conda install llvmdev'; "
        f"or name it with --tblgen; or give a .json file written by '{_PROGRAM} --dump-json'"
    )


def _versioned_names() -> list[str]:
    names = {path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{_PROGRAM}*")}
    versions = {name: int(match[1]) for name in names if (match := re.fullmatch(rf"{_PROGRAM}-?(\d+)[\d.]*", name))}
    return sorted(versions, key=lambda name: (-versions[name], name))


def _run(program: str, path: Path, include_dirs: Sequence[Path]) -> bytes:
    # MLIR's own files come last, from the installation that the program belongs to.
    folders = [path.parent, *include_dirs, Path(program).resolve().parent.parent / "include"]
    source = f"./{path}" if str(path).startswith("-") else str(path)
    command = [program, "--dump-json", *(f"-I={folder}" for folder in folders), source]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode == 0:
        return done.stdout
    said = done.stderr.decode(errors="replace").strip()
    lines = [f"{Path(program).name} cannot read {path}", *said.splitlines()[:_SHOWN_LINES]]
    if "not find include file" in said:
        lines.append("help: give the folder that the path starts from with -I; MLIR's files are in libmlir-22-dev")
    raise ImportFailedError("\n".join(lines))
