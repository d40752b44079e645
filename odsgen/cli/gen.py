"""`odsgen gen`: write a Python module for each dialect, or see whether those written are current."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, FORMAT_FLAG, compile_and_report, report_slip
from odsgen.cli.outputs import output_folder
from odsgen.cli.progress import progress
from odsgen.cli.watching import watch
from odsgen.compiler.emit.template_error import TemplateError
from odsgen.compiler.emit.templating import Templates
from odsgen.compiler.model.python_names import module_name, part_docstring

if TYPE_CHECKING:
    from odsgen.compiler.compilation import Compilation
    from odsgen.compiler.module_cache import ModuleCache


def run(arguments: Arguments) -> int:
    folder = Path(output_folder(arguments))
    if arguments.switch("watch"):
        _watch(arguments, folder)
    return _generate(arguments, folder)


def _watch(arguments: Arguments, folder: Path) -> NoReturn:
    if arguments.switch("check"):
        raise UsageError("--watch writes modules, and --check writes none: give one of them")
    given = [Path(each) for each in arguments.positional]
    for path in given:
        path.stat()  # A misspelt path should not be waited for.

    def regenerate() -> set[Path]:
        files_read = {path for each in arguments.values("templates") for path in Path(each).glob("**/*.jinja")}
        try:
            status = _generate(arguments, folder, files_read)
        except (OSError, CommandError) as error:
            streams.write_failure(error)
            status = 1
        outcome = "nothing was written" if status else f"{folder} is current"
        streams.flush()
        streams.write_error(f"[{time.strftime('%H:%M:%S')}] {outcome}; watching for changes, until Ctrl-C\n")
        # The cure for a missing import or hook module is a new file beside the others.
        return files_read | {path.parent for path in files_read}

    watch([*given, *map(Path, arguments.values("I"))], regenerate)


def _generate(arguments: Arguments, folder: Path, files_read: set[Path] | None = None) -> int:
    from odsgen.compiler.module_cache import ModuleCache  # Not needed for --help.

    templates = Templates.for_python(arguments.values("templates"))
    compilation = compile_and_report(arguments, files_read, cache := ModuleCache(folder, templates))
    if compilation is None:
        return 1
    progress.activity = "generating modules"
    try:
        rendered = _render(compilation, folder, cache, templates)
    except TemplateError as error:
        return report_slip(error)
    sources = {os.path.realpath(path) for path in compilation.files}
    modules: dict[Path, bytes] = {}
    dialects = cache.kept | rendered
    for name, texts in sorted(dialects.items()):
        for module, text in texts.items():
            path = folder / f"{module}.py"
            if os.path.realpath(path) in sources:
                raise CommandError(f"{path} is a hook module, and dialect '{name}' would overwrite it")
            if path in modules:
                raise CommandError(f"two dialects would be written to {path}; rename '{name}'")
            modules[path] = text.encode()
    left_over = [path for name in dialects for path in _parts_in(folder, name) if path not in modules]
    if arguments.switch("check"):
        return _report_stale(modules, left_over)
    files.write_files({str(path): content for path, content in modules.items()}, create_folders=True)
    for path in left_over:
        path.unlink()
    return 0


def _render(
    compilation: Compilation, folder: Path, cache: ModuleCache, templates: Templates
) -> dict[str, dict[str, str]]:
    texts = {}
    for dialect in compilation.dialects:
        from odsgen.compiler.emit.python import render_modules  # Slow to import, and often not needed.

        texts[dialect.name] = render_modules(dialect, output=folder, templates=templates)
        cache.keep(dialect, texts[dialect.name])
    return texts


def _parts_in(folder: Path, dialect: str) -> list[Path]:
    """The modules there that were written as parts of that dialect's."""
    mark, named = part_docstring(dialect).encode(), sorted(folder.glob(f"_{module_name(dialect)}_*.py"))
    return [path for path in named if path.is_file() and mark in path.read_bytes()]


def _holds(path: Path, content: bytes) -> bool:
    """A checkout may have changed the line ends."""
    return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == content


def _report_stale(modules: dict[Path, bytes], left_over: list[Path]) -> int:
    stale = [path for path, content in modules.items() if not _holds(path, content)] + left_over
    for path in stale:
        state = "stale" if path.is_file() else "missing"
        streams.write_error(f"{path}: error: {state}; run the same command without --check\n")
    return int(bool(stale))


COMMAND = Command(
    run,
    "DEFS... -o DIR [OPTIONS]",
    f"{DEFS_DETAILS}\nIt runs the checks of 'odsgen check', and writes all modules or none.",
    (
        Flag("o", "the folder to write DIR/<dialect>.py to; it is created if need be", "DIR"),
        Flag("check", "write nothing; name the modules that are stale or missing, and exit 1 if any is"),
        Flag("watch", "keep running, and generate again whenever a definition, hook module or template is saved"),
        Flag("templates", "look for templates in this folder before the stock ones; may be repeated", "DIR"),
        *FLAGS,
        FORMAT_FLAG,
    ),
)
