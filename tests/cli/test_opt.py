"""`odsgen opt` reads, splits, checks and writes as `mlir-opt` does."""

import gc
import re
import subprocess
from pathlib import Path

import pytest

EMPTY = "module {\n}\n\n"
WRONG = '"test.use"(%nothing) : (i32) -> ()'
UNREGISTERED = "--allow-unregistered-dialect"

VERDICTS = {
    f"{WRONG} // expected-error {{{{undeclared}}}}  ": 0,
    f"// expected-error@+2 {{{{undeclared}}}}\n\n{WRONG}": 0,
    f"{WRONG}\n// expected-error @-1 {{{{undeclared}}}}": 0,
    f"// expected-error @below {{{{undeclared}}}}\n{WRONG}": 0,
    f"{WRONG}\n// expected-error@above {{{{undeclared}}}}": 0,
    f"{WRONG} // expected-error-re {{{{un{{{{[[:alpha:]]+}}}} SSA}}}}": 0,
    f"module {{}}\n// -----\n{WRONG} // expected-error {{{{undeclared}}}}": 0,
    WRONG: 1,
    f"{WRONG} // expected-error {{{{something else}}}}": 1,
    f"{WRONG} // expected-warning {{{{undeclared}}}}": 1,
    f"// expected-error@below {{{{undeclared}}}}\n\n{WRONG}": 1,
    f"// expected-note@below {{{{a note}}}}\n{WRONG} // expected-error {{{{undeclared}}}}": 1,
    f"{WRONG} // expected-error-re {{{{{{{{(}}}} }}}}": 1,
    "// expected-error@unknown {{anything}}": 1,
}


@pytest.mark.parametrize(("flags", "expected"), [("", "custom"), ("-mlir-print-op-generic", "generic")])
def test_prints_a_dialect_of_the_user(odsgen, flags, expected):
    result = odsgen(f"opt --defs poly/poly.yaml poly/valid.mlir {flags}")
    assert (result.status, result.err) == (0, "")
    assert result.out.rstrip("\n") == Path(f"poly/valid.{expected}.mlir").read_text().rstrip("\n")


def test_verifies_a_dialect_of_the_user(odsgen):
    result = odsgen("opt --defs=poly poly/invalid.mlir --split-input-file --verify-diagnostics")
    assert (result.status, result.err) == (0, "")


def test_a_failed_chunk_keeps_its_marker_and_counts_lines_from_the_top(odsgen):
    result = odsgen(f"opt --split-input-file {UNREGISTERED}", f"module {{}}\n// -----\n{WRONG}\n// -----\n")
    assert (result.status, result.out) == (1, f"{EMPTY}// -----\n// -----\n{EMPTY}")
    assert result.err.startswith("<stdin>:3:12: error: ")
    assert gc.isenabled()


@pytest.mark.parametrize(("text", "status"), VERDICTS.items())
def test_verify_diagnostics(odsgen, text, status):
    result = odsgen(f"opt --split-input-file --verify-diagnostics {UNREGISTERED}", text)
    assert (result.status, bool(result.err)) == (status, bool(status))


def test_only_expected_lets_other_errors_pass(odsgen):
    assert odsgen(f"opt --verify-diagnostics=only-expected {UNREGISTERED}", WRONG).status == 0


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("", ""),
        ("--mlir-print-op-generic=true --mlir-disable-threading", "module {}"),
        ("--mlir-print-debuginfo --mlir-print-local-scope", "module {}"),
        ("--split-input-file --mlir-print-debuginfo", "module {}\n  // ----- module {}\n// -----\n\nmodule {}"),
        ("--split-input-file", "\n// -----0\n// --- x\n// ------\n// ----- word\n// -----"),
        ("--split-input-file=//CUT --output-split-marker=//", "module @a {}\n//CUT\nmodule @b {}\n"),
        ("--split-input-file --verify-diagnostics", "\n// -----\n".join(t for t in VERDICTS if "@unknown" not in t)),
    ],
)
def test_same_output_and_lines_as_mlir_opt(odsgen, llvm_tool, flags, text):
    argv = [llvm_tool("mlir-opt"), UNREGISTERED, *flags.split()]
    theirs = subprocess.run(argv, input=text, capture_output=True, text=True)
    ours = odsgen(f"opt {UNREGISTERED} {flags}", text)

    def places(errors):
        return sorted(re.findall(r"(?m)^<stdin>:(\d+):\d+: (error|warning)", errors))

    assert (ours.status, ours.out, places(ours.err)) == (theirs.returncode, theirs.stdout, places(theirs.stderr))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_people_save_them(odsgen, encoding):
    saved = "// é\r\nmodule {}\r\n// -----\r\nmodule {}".encode(encoding)
    assert vars(odsgen("opt --split-input-file", saved)) == {"status": 0, "out": f"{EMPTY}// -----\n{EMPTY}", "err": ""}


def test_bytes_that_are_not_utf8_survive(odsgen):
    assert '"caf\\E9"' in odsgen("opt", b'module attributes {a.b = "caf\xe9"} {}').out


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"ML\xefR\x0dMLIR", "this is MLIR bytecode"),
        (b"BC\xc0\xde", "this is LLVM bitcode"),
        (b"\xff\xfem", "the file starts like UTF-16"),
    ],
)
def test_what_is_not_text_is_named(odsgen, data, words):
    result = odsgen("opt", data)
    assert result.status == 1
    assert result.err.startswith(f"<stdin>:1:1: error: {words}")


def test_the_output_file_is_replaced_only_on_success(odsgen):
    Path("file.mlir").write_text("module {}")
    assert (odsgen("opt file.mlir -o file.mlir").out, Path("file.mlir").read_text()) == ("", EMPTY)
    assert odsgen("opt -o file.mlir --split-input-file", "module @a {}\n// -----\nwrong").status == 1
    assert Path("file.mlir").read_text() == EMPTY


def test_show_dialects(odsgen):
    assert {"builtin", "poly"} <= set(odsgen("opt --show-dialects --defs poly").out.split()[-1].split(","))


def test_a_wrong_definition_matters_only_when_it_is_used(odsgen):
    Path("poly/wrong.yaml").write_text("odsgen: 1\ndialect: wrong\nop: {}\n")
    assert odsgen("opt --defs poly poly/valid.mlir").status == 0
    result = odsgen("opt --defs poly", '"wrong.op"() : () -> ()')
    assert result.status == 1
    assert result.err.startswith("poly/wrong.yaml:3:1: error: unknown key 'op'")


@pytest.mark.parametrize(
    ("hooks", "place", "words"),
    [
        ("def verify_a(op):\n    return 1 / 0\n", "own_hooks.py:2:5", "'verify_a' raised ZeroDivisionError"),
        ("def verify_a(op):\n    pass\nimport no_such_module\n", "own_hooks.py:3:1", "no_such_module"),
    ],
)
def test_a_failing_hook_is_a_located_error(odsgen, hooks, place, words):
    Path("own.yaml").write_text("odsgen: 1\ndialect: own\nhooks: own_hooks\nops:\n  a: {hooks: [verify]}\n")
    Path("own_hooks.py").write_text(hooks)
    result = odsgen("opt --defs own.yaml", '"own.a"() : () -> ()')
    assert result.status == 1
    assert result.err.startswith(f"{place}: error: ")
    assert words in result.err
