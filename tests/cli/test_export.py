"""`odsgen export`."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("target", "names"),
    [("tablegen", ["poly.cpp", "poly.h", "poly.td"]), ("irdl", ["poly.irdl.mlir"]), ("markdown", ["poly.md"])],
)
def test_it_writes_the_files_of_the_target(odsgen, target, names):
    assert odsgen(f"export {target} poly/poly.yaml -o out/deep").status == 0
    assert sorted(path.name for path in Path("out/deep").iterdir()) == names


def test_losses_are_located_and_counted(odsgen):
    notes = odsgen("export irdl poly/poly.yaml -o out").err.splitlines()
    assert any(
        line.startswith("poly/poly.yaml:") and "'terms is not negative' is not checked" in line for line in notes
    )
    assert notes[-1].startswith(f"odsgen: {len(notes) - 1} things are not exported")


def test_nothing_is_written_if_a_definition_has_a_mistake(odsgen):
    Path("bad.yaml").write_text("odsgen: 1\ndialect: bad\nops: {a: {operands: {x: I33}}}\n")
    done = odsgen("export tablegen poly/poly.yaml bad.yaml -o out")
    assert done.status == 1 and "bad.yaml:3" in done.err
    assert not Path("out").exists()


def test_the_schema_goes_to_standard_output_or_a_file(odsgen):
    shown = odsgen("export schema").out
    assert "ops" in json.loads(shown)["properties"]
    assert odsgen("export schema -o s.json").status == odsgen("export schema -o poly").status == 0
    assert Path("s.json").read_text() == Path("poly/odsgen.schema.json").read_text() == shown


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("export", "the targets are tablegen, irdl, markdown, schema"),
        ("export tablgen poly -o out", "did you mean 'tablegen'?"),
        ("export irdl poly", "add -o DIR"),
        ("export irdl -o out", "no definition is given"),
        ("export schema poly", "takes none"),
    ],
)
def test_a_wrong_command_line_is_explained(odsgen, command, words):
    done = odsgen(command)
    assert done.status == 2 and words in done.err
