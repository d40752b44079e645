"""The JSON Schema agrees with the loader."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.schema import export_schema
from odsgen.compiler.load.kept_files import read_file

ROOT = Path(__file__).parents[4]
SCHEMA = json.loads(export_schema())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def errors(text):
    """An editor's parser types the scalars, and makes strings of the keys."""
    data = json.loads(json.dumps(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))))
    return [error.message for error in VALIDATOR.iter_errors(data)]


def test_it_is_a_schema_with_a_description_for_every_key():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    for declaration in SCHEMA, *SCHEMA["definitions"].values():
        assert all(key["description"] for key in declaration["properties"].values())


def test_every_definition_in_the_project_is_valid():
    paths = [path for folder in ("defs", "examples") for path in (ROOT / folder).rglob("*.yaml")]
    assert len(paths) > 10
    assert {path.name: found for path in paths if (found := errors(path.read_text(encoding="utf-8")))} == {}


@pytest.mark.parametrize(
    ("body", "is_valid"),
    [
        ("opps: {}", False),
        ("ops: {a: {sumary: x}}", False),
        ("ops: {a: {operands: {x: {is: I32, summry: y}}}}", False),
        ("ops: {a: {rules: {r: {message: m}}}}", False),
        ("ops: {a: {builders: {b: {set: {}}}}}", False),
        ("ops: {a: {operands: [I32]}}", False),
        ("types: {t: {parameters: {p: {is: int, defualt: 1}}}}", False),
        ("enums: {E: {cases: [a], bits: maybe}}", False),
        ("enums: {E: {cases: {a: one}}}", False),
        ("enums: {E: {cases: [on, null, 3, 1.5], bits: yes}}", True),
        ("enums: {E: {cases: {a: 0x10}}}", True),
        ("types: {t: {parameters: {p: {is: int, default: 3}, q: [int]}}}", True),
        ("ops:\n  a:\n  b: {extends: Base, operands: [], rules: {r: true}, summary: ~}", True),
        ("x-shared: {anything: [1]}", True),
    ],
)
def test_it_gives_the_verdict_of_the_loader(body, is_valid, tmp_path):
    path, report = tmp_path / "d.yaml", Report()
    path.write_text(f"odsgen: 1\ndialect: d\n{body}\n")
    read_file(path, report)
    assert (not errors(path.read_text()), not report.has_errors) == (is_valid, is_valid)
