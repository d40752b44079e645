"""Fixtures that read and print lone attributes, here and with `mlir-opt`."""

import re
import subprocess

import pytest

from odsgen.ir.context import Context
from odsgen.ir.diagnostics.errors import ParseError
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.reader.attributes import AttributeParser
from odsgen.ir.writer.spelling import Speller
from odsgen.limits import deep_recursion

OP, TYPES = '"demo.op"() ', " : () -> ()"


@pytest.fixture(scope="session")
def parser_for():
    def make(text, context=None):
        return AttributeParser(Source(text), context or Context(allow_unregistered_dialects=True))

    return make


@pytest.fixture(scope="session")
def read(parser_for):
    """`read(text)` is the attribute in `text`, which may follow alias definitions on lines of their own."""

    def read(text, context=None):
        parser = parser_for(text, context)
        with deep_recursion():
            while re.match(r"[#!]\w+ = ", text[parser.pos : parser.pos + 20]):
                parser.alias_definition()
            attribute = parser.attribute()
        assert not parser.peek()
        return attribute

    return read


@pytest.fixture(scope="session")
def agree_with_mlir(llvm_tool, parser_for):
    """Asserts that each attribute is printed as `mlir-opt` prints it, or refused on the same line in the same words."""

    def ours(chunk):
        parser = parser_for(chunk)
        parser.advance_to(len(OP))
        try:
            attributes = parser.dictionary()
            parser.advance_to(parser.pos + len(TYPES.lstrip()))
            if parser.peek():
                parser.file_metadata()
        except ParseError as error:
            return error.diagnostics[0].position()[1], error.diagnostics[0].message
        show = Speller(aliases=True)
        text = f"module {{\n  {OP}{show(attributes)}{TYPES}\n}}"
        return show.finish(text, parser.source.external_resources).strip()

    def check(attributes, metadata=""):
        chunks = [f"{OP}{{x = {attribute}}}{TYPES}\n{metadata}\n" for attribute in attributes]
        command = [llvm_tool("mlir-opt"), "--allow-unregistered-dialect", "--split-input-file"]
        done = subprocess.run(command, input="// -----\n".join(chunks), capture_output=True, text=True, check=False)
        errors = [(int(line), text) for line, text in re.findall(r"<stdin>:(\d+):\d+: error: (.*)", done.stderr)]
        first_line = 1
        for chunk, printed in zip(chunks, done.stdout.split("// -----\n"), strict=True):
            refusals = ((line - first_line + 1, text) for line, text in errors if line >= first_line)
            assert ours(chunk) == (printed.strip() or next(refusals)), chunk
            first_line += chunk.count("\n") + 1

    return check
