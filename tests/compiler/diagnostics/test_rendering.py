"""Diagnostics as text and as JSON."""

import json
from types import SimpleNamespace

from odsgen.compiler.diagnostics import Diagnostic, Note, SourceFile, Span, render_json, render_text, wants_color


def finding(text, marked, **extra):
    start = text.index(marked)
    return Diagnostic("error", "code", Span(SourceFile("a.yaml", text), start, start + len(marked)), "wrong", **extra)


def excerpt(text, marked):
    return render_text([finding(text, marked)]).splitlines()[1:]


def test_text():
    note = Note(Span(SourceFile("b.yaml", "first"), 0, 1), "see here")
    assert render_text([finding("a:\n  b: oops\n", "oops", help="mend it", notes=(note,))]).splitlines() == [
        "a.yaml:2:6: error: wrong [code]",
        "  b: oops",
        "     ^~~~",
        "help: mend it",
        "b.yaml:1:1: note: see here",
        "first",
        "^",
    ]


def test_the_caret_allows_for_tabs_wide_letters_and_control_characters():
    assert excerpt("\t漢\x1b x", "x") == ["    漢\\x1b x", " " * 11 + "^"]


def test_a_span_of_several_lines():
    assert excerpt("a: bb\n  cc d", "bb\n  cc") == ["a: bb", "   ^~", "  cc d", "  ~~"]


def test_a_long_line_is_clipped_around_the_span():
    line, marks = excerpt("a" * 5000 + "XY" + "b" * 5000, "XY")
    assert len(line) < 120
    assert line.index("XY") == marks.index("^~")


def test_json():
    place = {"file": "a.yaml", "line": 2, "column": 2, "end_line": 2, "end_column": 4}
    rest = {"severity": "error", "code": "code", "message": "wrong", "help": None, "notes": []}
    assert json.loads(render_json([finding("a\n xy", "xy")])) == [place | rest]


def test_colour_only_on_a_terminal_that_wants_it(monkeypatch):
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert wants_color(terminal)
    assert not wants_color(SimpleNamespace(isatty=lambda: False))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_color(terminal)
    assert "\x1b[1;31merror:" in render_text([finding("x", "x")], color=True)
