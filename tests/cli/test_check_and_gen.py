"""`odsgen check` and `odsgen gen`."""

import json
import os
from pathlib import Path

import pytest

WRONG = "odsgen: 1\ndialect: wrong\nops:\n  add:\n    operand: {a: I32}\n"
DOUBTFUL = "odsgen: 1\ndialect: doubtful\nops:\n  nop:\n    format: attr-dict  # $more\n"


def test_check_is_silent_on_a_clean_definition(odsgen):
    assert vars(odsgen("check poly/poly.yaml")) == {"status": 0, "out": "", "err": ""}
    assert json.loads(odsgen("check poly --format json").out) == []


def test_check_points_at_a_mistake(odsgen):
    Path("wrong.yaml").write_text(WRONG)
    text, data = odsgen("check wrong.yaml"), odsgen("check wrong.yaml --format=json")
    assert (text.status, data.status, data.err) == (1, 1, "")
    assert text.err.startswith("wrong.yaml:5:5: error: unknown key 'operand' [unknown-key]\n")
    assert [(each["line"], each["code"]) for each in json.loads(data.out)] == [(5, "unknown-key")]


def test_werror(odsgen):
    Path("doubtful.yaml").write_text(DOUBTFUL)
    lenient, strict = odsgen("check doubtful.yaml"), odsgen("gen doubtful.yaml -o out --werror")
    assert (lenient.status, strict.status, Path("out").exists()) == (0, 1, False)
    assert lenient.err.replace("warning:", "error:") == strict.err != lenient.err


def test_a_folder_without_definitions_is_an_error(odsgen):
    Path("empty").mkdir()
    assert odsgen("check empty").status == 1


def test_gen_writes_the_module_and_nothing_else(odsgen):
    assert vars(odsgen("gen poly/poly.yaml -o deep/out")) == {"status": 0, "out": "", "err": ""}
    assert os.listdir("deep/out") == ["poly.py"]
    assert "class AddOp" in Path("deep/out/poly.py").read_text()


def test_a_failed_gen_does_not_even_create_the_folder(odsgen):
    Path("wrong.yaml").write_text(WRONG)
    assert odsgen("gen poly wrong.yaml -o out").status == 1
    assert not Path("out").exists()


def test_gen_check_names_what_is_stale_and_writes_nothing(odsgen):
    missing = odsgen("gen poly -o out --check")
    assert (missing.status, "out/poly.py" in missing.err, Path("out").exists()) == (1, True, False)
    odsgen("gen poly -o out")
    assert odsgen("gen poly -o out --check").status == 0
    Path("out/poly.py").write_text("old")
    stale = odsgen("gen poly -o out --check")
    assert (stale.status, "stale" in stale.err, Path("out/poly.py").read_text()) == (1, True, "old")


def test_gen_does_not_overwrite_a_hook_module(odsgen):
    Path("own.yaml").write_text("odsgen: 1\ndialect: own\nhooks: own\nops:\n  a: {hooks: [verify]}\n")
    hooks = "def verify_a(op):\n    pass\n"
    Path("own.py").write_text(hooks)
    assert odsgen("gen own.yaml -o elsewhere").status == 0  # From now on, the module is in the cache.
    assert (odsgen("gen own.yaml -o .").status, Path("own.py").read_text()) == (1, hooks)


def test_a_checkout_with_crlf_is_current(odsgen):
    odsgen("gen poly/poly.yaml -o out")
    for path in Path("poly/poly.yaml"), Path("out/poly.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert odsgen("gen poly/poly.yaml -o out --check").status == 0
    Path("out/poly.py").write_bytes(Path("out/poly.py").read_bytes() + b"\r\n")
    assert odsgen("gen poly/poly.yaml -o out --check").status == 1


@pytest.mark.parametrize(
    "line", ["gen poly/poly.yaml -o loop", "gen poly/poly.yaml -o loop/below", "gen poly/poly.yaml -o out", "check out"]
)
def test_a_loop_of_links_is_an_error(odsgen, line):
    Path("out").mkdir()
    for path in map(Path, ["loop", "out/poly.py", "out/loop.yaml"]):
        path.symlink_to(path.name)
    result = odsgen(line)
    assert result.status == 1
    assert "Too many levels of symbolic links" in result.err
