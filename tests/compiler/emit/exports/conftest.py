"""The dialects that the exports are tried on."""

from pathlib import Path

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report, render_text

HERE = Path(__file__).parent
ROOT = HERE.parents[3]


def _compiled(*paths):
    report = Report()
    dialects = compile_definitions(paths, report).dialects
    assert not report.has_errors, render_text(report.diagnostics, color=False)
    return dialects


@pytest.fixture(scope="session")
def poly():
    return _compiled(ROOT / "examples/poly/poly.yaml")[0]


@pytest.fixture(scope="session")
def wide():
    return _compiled(HERE / "wide.yaml")[0]


@pytest.fixture(scope="session")
def corners():
    return _compiled(HERE / "corners.yaml")[0]


@pytest.fixture
def dialect_of(tmp_path):
    """Compiles the body of a definition of the dialect `d`. The hooks are the text of its hook module."""

    def compile_text(body, hooks=None):
        head = "odsgen: 1\ndialect: d\n" + ("hooks: d_hooks\n" if hooks else "")
        (tmp_path / "d.yaml").write_text(head + body)
        (tmp_path / "d_hooks.py").write_text(hooks or "")
        return _compiled(tmp_path / "d.yaml")[0]

    return compile_text


@pytest.fixture
def matches_golden(golden):
    def compare(exported):
        for name, text in exported.files.items():
            golden(text, ROOT / "tests/golden/exports" / name)

    return compare
