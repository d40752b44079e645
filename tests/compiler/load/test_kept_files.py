"""A file of the prelude comes from the cache only while it is unchanged."""

import pytest

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.load import kept_files


@pytest.fixture
def read_in_new_run(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_files, "DEFS", tmp_path)
    (tmp_path / "prelude").mkdir()

    def read(text):
        (tmp_path / "prelude/part.yaml").write_text(text)
        kept_files._read_once.cache_clear()
        declaration = kept_files.read_file(tmp_path / "prelude/part.yaml", report := Report())
        return declaration.summary.span.text, [finding.code for finding in report.diagnostics]

    return read


def test_an_edit_is_seen(read_in_new_run):
    assert read_in_new_run("odsgen: 1\nsummary: one") == ("one", [])
    assert read_in_new_run("odsgen: 1\nsummary: two") == ("two", [])


def test_an_unchanged_file_is_not_parsed_and_keeps_its_findings(read_in_new_run, monkeypatch):
    text = "odsgen: 1\nsummary: one\nsumary: two"
    assert read_in_new_run(text) == ("one", ["unknown-key"])
    monkeypatch.delattr(kept_files, "read_definition")
    assert read_in_new_run(text) == ("one", ["unknown-key"])
