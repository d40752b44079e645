"""However a file was saved, and whatever its names are elsewhere, the result is that of the clean file."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from odsgen.cli.main import main

DEFINITION = """\
odsgen: 1
dialect: demo
summary: Größen, 大きさ.
ops:
  add:
    description: |
      Two lines,
      and ± more.
    operands: {lhs: I32, rhs: I32}
    format: >-
      $lhs `,` $rhs
      attr-dict
"""
IR = '// Größe\nfunc.func @f(%a: i32) {\n  demo.add %a, %a {note = "é"}\n  return\n}\n'
SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines around": lambda text: f"\n\n{text}\n  \n".encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}
DATA = yaml.safe_load(DEFINITION)
WRITTEN = {
    "comments.yaml": "# Before.\n---\n" + DEFINITION.replace("I32}", "I32}  # After, with $lhs."),
    "anchors.yaml": "x-pair: &pair {lhs: &word I32, rhs: *word}\n"
    + DEFINITION.replace("{lhs: I32, rhs: I32}", "{<<: *pair}"),
    "flow.yml": yaml.safe_dump(DATA, default_flow_style=True),
    "sorted.yml": yaml.safe_dump(DATA, default_flow_style=False),
    "tabs.json": json.dumps(DATA, indent="\t"),
}
ODD_NAMES = """\
odsgen: 1
dialect: async
enums:
  Switch: {cases: [on, off, no, null]}
types:
  class: {parameters: {in: int}}
ops:
  1d:
    operands: {in: AnyType, class: AnyType}
    attributes: {on: "DefaultValuedAttr<Switch, no>", 1d: ClassType_}
    results: {no: AnyType}
    traits: ["AllTypesMatch<[in, class, no]>"]
    format: $in `,` $class (`on` $on^)? attr-dict `:` type($no)
constraints:
  ClassType_: TypeAttrOf<ClassType>
"""


@pytest.fixture
def odsgen(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("demo.yaml").write_bytes(DEFINITION.encode())
    Path("in.mlir").write_bytes(IR.encode())

    def run(*words):
        status, (out, err) = main(words), capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


def generated(odsgen, file, content):
    Path(file).write_bytes(content)
    odsgen("gen", file, "-o", "out")
    return Path("out/demo.py").read_text(encoding="utf-8").replace(file, "demo.yaml")


@pytest.mark.parametrize("how", SAVED)
def test_a_saved_definition(odsgen, how):
    assert generated(odsgen, "saved.yaml", SAVED[how](DEFINITION)) == generated(
        odsgen, "demo.yaml", DEFINITION.encode()
    )


@pytest.mark.parametrize("file", WRITTEN)
def test_a_definition_in_another_style(odsgen, file):
    assert generated(odsgen, file, WRITTEN[file].encode()) == generated(odsgen, "demo.yaml", DEFINITION.encode())


@pytest.mark.parametrize("how", SAVED)
def test_saved_ir(odsgen, how):
    Path("saved.mlir").write_bytes(SAVED[how](IR))
    assert odsgen("opt", "--defs", "demo.yaml", "saved.mlir") == odsgen("opt", "--defs", "demo.yaml", "in.mlir")


def test_names_that_mean_something_to_yaml_or_python(odsgen):
    Path("async.yaml").write_text(ODD_NAMES)
    line = 'async.1d %arg0, %arg0 on off {"1d" = !async.class<3>} : i1'
    Path("in.mlir").write_text(f"func.func @f(%arg0: i1) {{\n%0 = {line}\nreturn\n}}")
    assert line in odsgen("opt", "--defs", "async.yaml", "in.mlir")


def test_an_ascii_locale(odsgen):
    def in_ascii(*words):
        ascii = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
        return subprocess.run(
            [sys.executable, "-m", "odsgen", *words], env=os.environ | ascii, capture_output=True, check=False
        )

    assert in_ascii("gen", "demo.yaml", "-o", "ascii").returncode == 0
    assert Path("ascii/demo.py").read_text(encoding="utf-8") == generated(odsgen, "demo.yaml", DEFINITION.encode())
    reading = ("opt", "--defs", "demo.yaml", "in.mlir")
    assert in_ascii(*reading).stdout.decode() == odsgen(*reading)
    Path("bad.yaml").write_bytes(DEFINITION.replace("rhs: I32", "rhs: Größe").encode())
    assert in_ascii("check", "bad.yaml").stderr.startswith(b"bad.yaml:9:31: error: unknown constraint 'Gr")
