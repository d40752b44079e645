"""Turns the bytes of a YAML or JSON file into nodes, and reports what is wrong with them."""

from __future__ import annotations

import re

import yaml

from odsgen import files
from odsgen.compiler.diagnostics import Report, SourceFile, Span
from odsgen.compiler.load.composer import Composer, LimitError
from odsgen.compiler.load.nodes import Node
from odsgen.compiler.load.parser_input import ParserInput
from odsgen.compiler.load.plain_loader import PlainLoader
from odsgen.compiler.load.syntax_errors import SyntaxProblem, report_syntax_error

LOADER = getattr(yaml, "CBaseLoader", PlainLoader)
_MOST_RETRIES = 50  # Each costs a pass over the file.


def read_yaml(data: bytes, path: str, report: Report) -> Node | None:
    """The file's one document, or None if so much is wrong that nothing can be kept. `path` is for messages."""
    source = _decoded(data, path, report)
    if source is None:
        return None
    parser_input = ParserInput(source)
    for _ in range(_MOST_RETRIES):
        composer = Composer(parser_input, report)
        try:
            return composer.compose(yaml.parse(parser_input.text, LOADER))
        except LimitError:
            return None
        except yaml.MarkedYAMLError as error:
            problem = SyntaxProblem.of(error, composer.open_flow_start)
            if not report_syntax_error(problem, parser_input, report):
                return None
    return None


def _decoded(data: bytes, path: str, report: Report) -> SourceFile | None:
    try:
        text = files.decode(data).replace("\r", "\n")
    except UnicodeError as error:
        report.error("bad-encoding", Span(SourceFile(path, ""), 0, 0), str(error))
        return None
    stray = None
    if not text.isascii() and (stray := re.search("[\udc80-\udcff]", text)):
        text = re.sub("[\udc80-\udcff]", "\ufffd", text)
    source = SourceFile(path, text)
    if stray:
        message = f"byte 0x{ord(stray[0]) & 0xFF:02X} is not valid UTF-8"
        report.error("bad-encoding", Span(source, *stray.span()), message, help="save the file as UTF-8")
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]", text):
        code = ord(control[0])
        report.error(
            "bad-encoding",
            Span(source, *control.span()),
            f"the control character U+{code:04X} cannot stand in a YAML file",
            help=f'remove it, or write it as "\\x{code:02x}" in double quotes',
        )
        return None
    return source
