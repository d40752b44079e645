"""A report collects findings once each, in order."""

from odsgen.compiler.diagnostics import Note, Report, SourceFile, Span

FILE = SourceFile("a.yaml", "one\ntwo three\n")
ONE, TWO, THREE = Span(FILE, 0, 3), Span(FILE, 4, 7), Span(FILE, 8, 13)


def test_spans():
    assert (THREE.line, THREE.column, str(TWO)) == (2, 5, "a.yaml:2:1")
    assert THREE.to(TWO).text == "two three"
    assert ONE.to(Span(SourceFile("b.yaml", "other"), 0, 5)) == ONE


def test_findings_come_once_and_in_file_order():
    report = Report()
    report.error("late", THREE, "m", notes=[Note(ONE, "for one op")])
    report.warning("early", ONE, "m")
    report.error("late", THREE, "m", notes=[Note(TWO, "for another")])
    assert [finding.code for finding in report.diagnostics] == ["early", "late"]
    assert report.error_count == 2


def test_accepting_drops_and_tells():
    report = Report()
    with report.accepting({"known", "unused"}) as dropped:
        report.error("known", ONE, "m")
        report.warning("other", ONE, "m")
    assert (dropped, report.has_errors) == ({"known"}, False)
    report.error("known", TWO, "m")
    assert [finding.code for finding in report.diagnostics] == ["other", "known"]
