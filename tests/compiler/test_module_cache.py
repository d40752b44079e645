"""`gen` compiles again just what an edit can have changed, and writes what it would write without a cache."""

from pathlib import Path

import pytest

from odsgen import testing
from odsgen.compiler.emit import python

HEAD = "odsgen: 1\ndialect: "
FILES = {
    "base.yaml": HEAD + "base\ninclude: [more/base.yaml]",
    "more/base.yaml": "odsgen: 1\nconstraints: {Word: I32}",
    "user.yaml": HEAD + "user\nimports: [base]\nhooks: hand\nops: {a: {operands: {x: base.Word}, hooks: [verify]}}",
    "alone.yaml": HEAD + "alone\nops: {a: {}}",
    "path/hand.py": "def verify_a(op): ...",
}


@pytest.fixture
def gen(tmp_path, monkeypatch):
    """`gen(edits)` writes those files and gives the dialects that are then compiled. It has run once already."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "path")
    render, rendered = python.render_modules, []

    def recording(dialect, **options):
        rendered.append(dialect.name)
        return render(dialect, **options)

    def gen(edits):
        for name, text in edits.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)
        rendered.clear()
        testing.run("gen", ".", "-o", "out", "--werror")
        return sorted(rendered)

    monkeypatch.setattr(python, "render_modules", recording)
    assert gen(FILES) == ["alone", "base", "user"]
    return gen


@pytest.mark.parametrize(
    ("edits", "compiled"),
    [
        ({}, []),
        ({"out/user.py": "spoilt"}, []),
        ({"alone.yaml": HEAD + "alone\nops: {b: {}}"}, ["alone"]),
        ({"user.yaml": FILES["user.yaml"].replace("x:", "y:")}, ["user"]),
        ({"more/base.yaml": FILES["more/base.yaml"].replace("I32", "I64")}, ["base", "user"]),
        ({"path/hand.py": "def verify_a(op): pass"}, ["user"]),
        ({"hand.py": FILES["path/hand.py"]}, ["user"]),
        ({"out/__init__.py": ""}, ["alone", "base", "user"]),
    ],
)
def test_an_edit_compiles_what_depends_on_it(gen, edits, compiled, monkeypatch, tmp_path):
    assert gen(edits) == compiled
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    testing.run("gen", ".", "-o", "out", "--check")


@pytest.mark.parametrize(
    ("hooks", "finding"), [("", "missing-hook"), ("def verify_a(op): ...\ndef fold_a(op): ...", "unused-hook")]
)
def test_a_finding_is_reported_every_time(gen, hooks, finding):
    Path("path/hand.py").write_text(hooks)
    if finding == "unused-hook":
        testing.run("gen", ".", "-o", "out")
    for _ in range(2):
        with pytest.raises(AssertionError, match=finding):
            gen({})
