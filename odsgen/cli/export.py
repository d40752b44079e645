"""`odsgen export`: write definitions as TableGen, IRDL or Markdown, or write the JSON Schema of definition files."""

from __future__ import annotations

import errno
import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError, suggestion
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, compile_and_report

if TYPE_CHECKING:
    from odsgen.compiler.emit.exported import Exported

_TARGETS = ("tablegen", "irdl", "markdown", "schema")
_DETAILS = f"""{DEFS_DETAILS}
  tablegen  DIR/<dialect>.td for mlir-tblgen, with the .h and .cpp that make it a library
  irdl      DIR/<dialect>.irdl.mlir for mlir-opt --irdl-file
  markdown  DIR/<dialect>.md, a reference page
  schema    the JSON Schema of definition files, on standard output or in the file after -o; it takes no DEFS
All files are written or none. What the target cannot state is listed on standard error and in the files."""


def run(arguments: Arguments) -> int:
    target = arguments.positional.pop(0) if arguments.positional else None
    if target not in _TARGETS:
        advice = suggestion(target or "", _TARGETS) or f"the targets are {', '.join(_TARGETS)}"
        raise UsageError(f"unknown target '{target}'" if target else "no target is given", advice)
    return _export_schema(arguments) if target == "schema" else _export_dialects(target, arguments)


def _export_schema(arguments: Arguments) -> int:
    if arguments.positional:
        raise UsageError("the schema is the same for all definitions, and takes none")
    from odsgen.compiler.emit.schema import export_schema

    output = arguments.value("o")
    if output in (None, "-"):
        streams.write_output(export_schema())
    else:
        path = os.path.join(output, "odsgen.schema.json") if os.path.isdir(output) or output.endswith("/") else output
        files.write_files({path: export_schema().encode()}, create_folders=True)
    return 0


def _export_dialects(target: str, arguments: Arguments) -> int:
    output = arguments.value("o")
    if output is None:
        raise UsageError("no output folder is given: add -o DIR")
    folder = Path(output)
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), output)
    compilation = compile_and_report(arguments)
    if compilation is None:
        return 1
    export = getattr(import_module(f"odsgen.compiler.emit.{target}"), f"export_{target}")
    # The prelude has a reference page, but ODS and IRDL bring their own stock.
    exports: list[Exported] = [export(d) for d in compilation.dialects if d.name != "prelude" or target == "markdown"]
    contents = {str(folder / name): files.encode(text) for each in exports for name, text in each.files.items()}
    if len({path.casefold() for path in contents}) < len(contents):
        raise CommandError("the names of two dialects differ only in case, which not every file system tells apart")
    files.write_files(contents, create_folders=True)
    _report_losses(exports)
    return 0


def _report_losses(exports: list[Exported]) -> None:
    losses = [loss for each in exports for loss in each.losses]
    streams.write_error("".join(f"{loss.span}: note: {loss}\n" for loss in losses))
    if losses:
        counted = "1 thing is" if len(losses) == 1 else f"{len(losses)} things are"
        streams.write_error(f"odsgen: {counted} not exported; the files say so too\n")


COMMAND = Command(
    run,
    "tablegen|irdl|markdown DEFS... -o DIR [OPTIONS]\n       odsgen export schema [-o FILE]",
    _DETAILS,
    (Flag("o", "the folder to write to, which is created if need be; for the schema, the file", "DIR"), *FLAGS),
)
