"""Runs the compiler on a definition that is given as text."""

import textwrap

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report


@pytest.fixture
def findings(tmp_path):
    def compile_text(text, dialect="demo"):
        path, report = tmp_path / "demo.yaml", Report()
        path.write_text(f"odsgen: 1\ndialect: {dialect}\n{textwrap.dedent(text)}", encoding="utf-8")
        compile_definitions([path], report)
        return report.diagnostics

    return compile_text


@pytest.fixture
def op_findings(findings):
    """Of one op, given by the entries of its mapping, after other sections if there are any."""
    return lambda *entries, before="": findings(before + "\nops:\n  op:\n" + "".join(f"    {e}\n" for e in entries))


@pytest.fixture
def expect():
    """That there is one finding, of that code, which says all of the words; or with no code, that there is none."""

    def check(found, code=None, *words):
        assert [finding.code for finding in found] == ([code] if code else []), [f.message for f in found]
        for word in words:
            assert word in f"{found[0].message} {found[0].help}"

    return check
