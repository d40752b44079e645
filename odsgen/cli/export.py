"""`odsgen export`: write definitions as TableGen, IRDL, Markdown or through a template; or write their JSON Schema."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen import files
from odsgen.cli import streams
from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError, suggestion
from odsgen.cli.compiling import DEFS_DETAILS, FLAGS, compile_and_report, report_slip
from odsgen.cli.outputs import STANDARD, output_file, output_folder, write_text
from odsgen.compiler.emit.template_error import TemplateError

if TYPE_CHECKING:
    from odsgen.compiler.emit.exported import Exported
    from odsgen.compiler.model.definitions import Dialect

_TARGETS = ("tablegen", "irdl", "markdown", "schema")
_TEMPLATE_SUFFIX = ".jinja"
_DETAILS = f"""{DEFS_DETAILS}
  tablegen    DIR/<dialect>.td for mlir-tblgen, with the .h and .cpp that make it a library
  irdl        DIR/<dialect>.irdl.mlir for mlir-opt --irdl-file
  markdown    DIR/<dialect>.md, a reference page
  schema      the JSON Schema of definition files, on standard output or in the file after -o; it takes no DEFS
  FILE.jinja  DIR/<dialect>.FILE, from a template of your own
All files are written or none. What the target cannot state is listed on standard error and in the files."""


def run(arguments: Arguments) -> int:
    target = arguments.positional.pop(0) if arguments.positional else None
    if target is None or not (target in _TARGETS or target.endswith(_TEMPLATE_SUFFIX)):
        advice = suggestion(target or "", _TARGETS) or f"the targets are {', '.join(_TARGETS)}, or a FILE.jinja"
        raise UsageError(f"unknown target '{target}'" if target else "no target is given", advice)
    return _export_schema(arguments) if target == "schema" else _export_dialects(target, arguments)


def _export_schema(arguments: Arguments) -> int:
    if arguments.positional or any(arguments.switch(flag.name) for flag in FLAGS):
        raise UsageError("the schema is the same for all definitions, and takes none", "its only option is -o FILE")
    from odsgen.compiler.emit.schema import export_schema

    path = output_file(arguments)
    is_folder = path != STANDARD and (os.path.isdir(path) or path.endswith("/"))
    write_text(os.path.join(path, "odsgen.schema.json") if is_folder else path, export_schema())
    return 0


def _export_dialects(target: str, arguments: Arguments) -> int:
    folder = output_folder(arguments)
    compilation = compile_and_report(arguments)
    if compilation is None:
        return 1
    export = _back_end(target)
    # The prelude has a reference page, but ODS and IRDL bring their own stock.
    try:
        exports = [export(each) for each in compilation.dialects if each.name != "prelude" or target == "markdown"]
    except TemplateError as error:
        return report_slip(error)
    contents = {os.path.join(folder, name): files.encode(text) for each in exports for name, text in each.files.items()}
    if len({path.casefold() for path in contents}) < len(contents):
        raise CommandError("the names of two dialects differ only in case, which not every file system tells apart")
    sources = {os.path.realpath(path) for path in (*compilation.files, Path(target))}
    if clash := next((path for path in contents if os.path.realpath(path) in sources), None):
        raise CommandError(f"{clash} is an input, and the export would overwrite it")
    files.write_files(contents, create_folders=True)
    _report_losses(exports)
    return 0


def _back_end(target: str) -> Callable[[Dialect], Exported]:
    if target.endswith(_TEMPLATE_SUFFIX):
        from odsgen.compiler.emit.own import exporter

        return exporter(Path(target))
    from odsgen.compiler.emit import irdl, markdown, tablegen  # Not needed for --help.

    stock = {"tablegen": tablegen.export_tablegen, "irdl": irdl.export_irdl, "markdown": markdown.export_markdown}
    return stock[target]


def _report_losses(exports: list[Exported]) -> None:
    losses = [loss for each in exports for loss in each.losses]
    streams.write_error("".join(f"{loss.span}: note: {loss}\n" for loss in losses))
    if losses:
        counted = "1 thing is" if len(losses) == 1 else f"{len(losses)} things are"
        streams.write_error(f"odsgen: {counted} not exported; the files say so too\n")


COMMAND = Command(
    run,
    "tablegen|irdl|markdown|FILE.jinja DEFS... -o DIR [OPTIONS]\n       odsgen export schema [-o FILE]",
    _DETAILS,
    (Flag("o", "the folder to write to, which is created if need be; for the schema, a file will do", "DIR"), *FLAGS),
)
