"""`gen --watch` follows saves and outlives mistakes. Each time that it sleeps, the test takes its next step."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from odsgen.cli import watching

HEAD = "odsgen: 1\ndialect: tiny\n"


@pytest.fixture
def watch(odsgen, monkeypatch):
    def run(command_line, steps):
        def sleep(seconds):
            if seconds == watching._INTERVAL and next(steps, "end") == "end":
                raise KeyboardInterrupt

        monkeypatch.setattr(watching, "time", SimpleNamespace(sleep=sleep))
        monkeypatch.setattr(watching, "gc", SimpleNamespace(collect=lambda: None, freeze=lambda: None))
        return odsgen(command_line)

    return run


def test_an_included_file_is_followed_through_a_mistake(watch):
    part, module = Path("part.yaml"), Path("out/tiny.py")
    Path("tiny.yaml").write_text(HEAD + "include: [part.yaml]")
    part.write_text("odsgen: 1\nops: {first: {}}")

    def steps():
        assert "FirstOp" in module.read_text()
        yield part.write_text("odsgen: 1\nops: {second: {operand: {}}}")
        assert "FirstOp" in module.read_text()
        yield part.write_text("odsgen: 1\nops: {second: {}}")
        assert "SecondOp" in module.read_text()
        yield

    result = watch("gen tiny.yaml -o out --watch", steps())
    assert result.status == 130
    assert (result.err.count("out is current"), result.err.count("nothing was written")) == (2, 1)
    assert "unknown key 'operand'" in result.err


def test_a_missing_hook_module_and_a_deleted_definition_are_waited_for(watch):
    definition, module = Path("tiny.yaml"), Path("out/tiny.py")
    definition.write_text(HEAD + "hooks: tiny_hooks\nops: {nop: {hooks: [verify]}}")

    def steps():
        assert not module.exists()
        yield Path("tiny_hooks.py").write_text("def verify_nop(op): pass")
        assert module.exists()
        yield definition.unlink()
        yield definition.write_text(HEAD + "ops: {back: {}}")

    assert "tiny.yaml: No such file" in watch("gen tiny.yaml -o out --watch", steps()).err
    assert "BackOp" in module.read_text()


def test_what_cannot_be_watched_ends_at_once(odsgen):
    assert odsgen("gen missing.yaml -o out --watch").status == 1
    assert odsgen("gen poly/poly.yaml -o out --watch --check").status == 2
