"""`odsgen new`: start a package for a dialect, with a definition, hooks, a golden test and `pyproject.toml`."""

from __future__ import annotations

import keyword
import re
import shlex
import sys
import tempfile
from pathlib import Path

from odsgen import __version__, files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.outputs import output_folder
from odsgen.compiler.resources import DEFS, TEMPLATES

_TEMPLATES = TEMPLATES / "new"
# What the files of the new package already mean by these names.
_TAKEN = {"hooks", "odsgen"}


def run(arguments: Arguments) -> int:
    if len(arguments.positional) != 1:
        raise UsageError("give one name for the dialect")
    name = arguments.positional[0]
    _check_name(name)
    folder = Path(output_folder(arguments, name))
    contents = _render_package(name)
    contents |= _generate_module(name, contents)
    _check_free([folder / path for path in contents])
    files.write_files({str(folder / path): content for path, content in contents.items()}, create_folders=True)
    listing = "".join(f"  {folder / path}\n" for path in sorted(contents))
    steps = f"cd {shlex.quote(str(folder))} && pip install -e '.[test]' && pytest"
    streams.write_output(f"created:\n{listing}next:\n  {steps}\n")
    return 0


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z]([A-Za-z0-9_]*[A-Za-z0-9])?", name):
        advice = "use ASCII letters, digits and inner underscores, and start with a letter; -o DIR names the folder"
        raise UsageError(f"'{name}' cannot be the name of a dialect", advice)
    if keyword.iskeyword(name) or name in _TAKEN or name in sys.stdlib_module_names:
        raise UsageError(f"'{name}' already has a meaning in the package's Python", "choose another name")
    if (DEFS / f"{name}.yaml").exists():
        raise UsageError(f"'{name}' is a bundled dialect", "choose another name")


def _render_package(name: str) -> dict[Path, bytes]:
    """A template's path is that of its file, with NAME for the name and `dot_` for a leading dot."""
    from odsgen.compiler.emit.templating import render  # Not needed for --help.

    contents = {}
    for template in _TEMPLATES.rglob("*.jinja"):
        path = template.relative_to(_TEMPLATES).as_posix()
        text = render(f"{_TEMPLATES.name}/{path}", name=name, version=__version__)
        contents[Path(re.sub("^dot_", ".", path.removesuffix(".jinja")).replace("NAME", name))] = text.encode()
    return contents


def _generate_module(name: str, contents: dict[Path, bytes]) -> dict[Path, bytes]:
    """Done in a scratch copy, so that the package is written whole or not at all."""
    from odsgen.compiler.compilation import compile_definitions
    from odsgen.compiler.diagnostics import Report
    from odsgen.compiler.emit.python import render_module

    package = Path(f"{name}_dialect")
    with tempfile.TemporaryDirectory() as scratch:
        files.write_files({str(scratch / path): content for path, content in contents.items()}, create_folders=True)
        compilation = compile_definitions([scratch / package / f"{name}.yaml"], report := Report())
        if report.diagnostics:
            raise CommandError(f"cannot start a dialect called '{name}': {report.diagnostics[0].message}")
        return {package / f"{name}.py": render_module(compilation.dialects[0], output=scratch / package).encode()}


def _check_free(paths: list[Path]) -> None:
    if taken := sorted(str(path) for path in paths if path.exists() or path.is_symlink()):
        raise CommandError(f"nothing was created, because it would overwrite {', '.join(taken)}")


COMMAND = Command(
    run,
    "NAME [-o DIR]",
    "The package passes its tests as created. If one of its files exists already, nothing is written.",
    (Flag("o", "the folder to create it in; by default, NAME", "DIR"),),
)
