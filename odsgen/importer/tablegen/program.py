"""Getting the records of a file: from `llvm-tblgen`, or from a dump that it wrote."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from odsgen import files
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.tablegen.records import Dump

_PROGRAM = "llvm-tblgen"
_SHOWN_LINES = 12


def read_dump(path: Path, include_dirs: Sequence[Path], macros: Sequence[str], tblgen: Callable[[], str]) -> Dump:
    """A path that cannot be read raises `OSError`."""
    content = files.read_bytes(str(path))
    if path.suffix != ".json":
        content = _run(tblgen(), path, include_dirs, macros)
    try:
        data = json.loads(files.decode(content))
        return Dump(path, data)
    except json.JSONDecodeError as error:
        raise ImportFailedError(f"{path}:{error.lineno}:{error.colno}: this is not JSON: {error.msg}") from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise ImportFailedError(f"{path} is not what '{_PROGRAM} --dump-json' writes") from None


def find_tblgen(chosen: str | None) -> str:
    """The program that was asked for; or else the newest on the PATH, as an old one cannot read newer files."""
    if chosen is not None:
        if found := shutil.which(chosen):
            return found
        raise ImportFailedError(f"cannot run '{chosen}': there is no such program")
    if installed := _installed():
        return max(installed, key=installed.__getitem__)
    raise ImportFailedError(
        f"cannot find {_PROGRAM} on the PATH\n"
        "help: install it with MLIR's .td files, as by 'apt-get install llvm-22 libmlir-22-dev'; "
        f"or name it with --tblgen; or give a .json file written by '{_PROGRAM} --dump-json'"
    )


def _installed() -> dict[str, int]:
    """The programs on the PATH with their major versions, the plain name first."""
    names = sorted({path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{_PROGRAM}*")})
    matches = filter(None, (re.fullmatch(rf"{_PROGRAM}(?:-?(\d+)[\d.]*)?(?:\.exe)?", name) for name in names))
    found = {program: match[1] for match in matches if (program := shutil.which(match[0]))}
    return {program: int(version or _version(program)) for program, version in found.items()}


def _version(program: str) -> str:
    done = subprocess.run([program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    match = re.search(rb"version (\d+)", done.stdout)
    return match[1].decode() if match else "0"


def installed_includes(program: str) -> Path:
    """Where MLIR's own files are, in the installation that the program belongs to."""
    return Path(program).resolve().parent.parent / "include"


def _run(program: str, path: Path, include_dirs: Sequence[Path], macros: Sequence[str]) -> bytes:
    folders = [path.parent, *include_dirs, installed_includes(program)]
    source = f"./{path}" if str(path).startswith("-") else str(path)
    command = [program, "--dump-json", *(f"-I={folder}" for folder in folders), *(f"-D={m}" for m in macros), source]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode == 0:
        return done.stdout
    said = done.stderr.decode(errors="replace").strip()
    lines = [f"{Path(program).name} cannot read {path}", *said.splitlines()[:_SHOWN_LINES]]
    if "not find include file" in said:
        lines.append("help: give the folder that the path starts from with -I; MLIR's files are in libmlir-22-dev")
    raise ImportFailedError("\n".join(lines))
