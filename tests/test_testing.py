"""The helpers for users' tests fail when they should, and say why."""

import pytest

from odsgen import testing


def test_a_golden_file_is_missing_then_written_then_compared(tmp_path):
    path = tmp_path / "new/out.golden"
    with pytest.raises(AssertionError, match="is missing: run pytest --update-golden"):
        testing.Golden()("a\nb\n", path)
    testing.Golden(update=True)("a\nb\n", path)
    testing.Golden()("a\nb\n", path)
    with pytest.raises(AssertionError, match=r"differs(.|\n)*\n-b\n\+c"):
        testing.Golden()("a\nc\n", path)
    assert path.read_text() == "a\nb\n"


def test_a_checkout_with_crlf_still_passes(tmp_path):
    (path := tmp_path / "out.golden").write_bytes(b"a\r\nb\r\n")
    testing.Golden()("a\nb\n", path)


def test_a_stale_module_fails_until_it_is_updated(tmp_path):
    (definition := tmp_path / "tiny.yaml").write_text("odsgen: 1\ndialect: tiny\nops: {nop: {}}")
    (tmp_path / "tiny.py").write_text("old")
    with pytest.raises(AssertionError, match=r"tiny\.py: error: stale"):
        testing.Golden().generated(definition, "-o", tmp_path)
    testing.Golden(update=True).generated(definition, "-o", tmp_path)
    testing.Golden().generated(definition, "-o", tmp_path)


def test_run_gives_the_output_or_fails_with_the_errors(tmp_path):
    (path := tmp_path / "in.mlir").write_text("")
    assert testing.run("opt", path) == "module {\n}\n\n"
    path.write_text("no.such")
    with pytest.raises(AssertionError, match=r"exited with 1:\n.*in\.mlir:1:"):
        testing.run("opt", path)
