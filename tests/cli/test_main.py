"""Help, exit statuses and quiet endings."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from odsgen import __version__
from odsgen.cli.main import COMMANDS, main

ODSGEN = [sys.executable, "-m", "odsgen"]


def test_version():
    assert subprocess.check_output([*ODSGEN, "--version"], text=True) == f"odsgen {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(odsgen, command):
    for line in ("--help", f"{command} --help", f"help {command}"):
        result = odsgen(line)
        assert result.status == 0
        assert f"\n  odsgen {command} " in result.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "usage:"),
        ("chekc", "did you mean 'check'?"),
        ("check", "no definition"),
        ("gen poly", "-o DIR"),
        ("help chekc", "did you mean 'check'?"),
        ("import", "no TableGen file"),
        ("import A.td", "-o DIR"),
        ("check -", "does not read standard input"),
        ("gen poly -o -", "cannot go to standard output"),
        ("new mine -o -", "cannot go to standard output"),
        ("export schema --werror", "its only option is -o FILE"),
        ("examples poly --format json", "unknown option '--format'"),
        ("opt poly/poly.yaml poly/valid.mlir", "needs a --defs of its own"),
        ("opt a b", "more than one input"),
        ("opt --split-input-files", "did you mean '--split-input-file'?"),
    ],
)
def test_a_wrong_command_line_exits_2(odsgen, line, words):
    result = odsgen(line)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("check missing.yaml", "missing.yaml"),
        ("gen poly -o poly/valid.mlir", "poly/valid.mlir"),
        ("gen poly -o poly/valid.mlir/below", "poly/valid.mlir/below"),
        ("export irdl poly -o poly/valid.mlir", "poly/valid.mlir"),
        ("import A.td -o poly/valid.mlir", "poly/valid.mlir"),
        ("new mine -o poly/valid.mlir", "poly/valid.mlir: "),
        ("opt missing.mlir", "missing.mlir"),
        ("opt poly", "poly"),
        ("opt -o poly", "poly"),
        ("opt -o missing/out.mlir", "missing/out.mlir"),
        ("opt --defs missing.yaml", "missing.yaml"),
    ],
)
def test_a_bad_path_is_one_line(odsgen, line, path):
    result = odsgen(line)
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert result.err.startswith(f"odsgen: error: {path}")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_in_the_docs(odsgen, command):
    docs = Path(__file__).parents[2] / "docs"
    sections = re.split(r"(?m)^## ", (docs / "commands.md").read_text(encoding="utf-8"))
    (section,) = (each for each in sections if each.startswith(f"odsgen {command}\n"))
    options = odsgen(f"{command} --help").out.partition("options:\n")[2].partition("\n\n")[0]
    flags = re.findall(r"(?m)^  (-[\w-]+)", options)
    assert flags and [flag for flag in flags if not re.search(rf"`{flag}[ \[=`]", section)] == []


def test_an_empty_argument_is_named(capsys):
    assert main(["opt", ""]) == 2
    assert "an argument is empty" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["examples poly/poly.yaml", "opt --defs poly/poly.yaml poly/valid.mlir"])
def test_a_definition_is_not_overwritten(odsgen, command):
    kept = Path("poly/poly.yaml").read_text()
    result = odsgen(f"{command} -o ./poly/poly.yaml")
    assert (result.status, Path("poly/poly.yaml").read_text()) == (1, kept)
    assert "is one of the inputs" in result.err


def test_a_fault_in_odsgen_has_a_status_of_its_own():
    script = "from odsgen.cli import main; main._overview = lambda: 1 / 0; main.run()"
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert done.returncode == 70
    assert done.stderr.startswith("odsgen: internal error: ZeroDivisionError") and "ODSGEN_TRACEBACK=1" in done.stderr


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*ODSGEN, "--help"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_is_silent(tmp_path):
    os.mkfifo(tmp_path / "input")

    def heed_ctrl_c():  # A test run in the background would hand down its deafness to it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = subprocess.Popen([*ODSGEN, "opt", tmp_path / "input"], stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c)
    while process.poll() is None:
        try:
            writing = os.open(tmp_path / "input", os.O_WRONLY | os.O_NONBLOCK)  # Fails until the command reads.
        except OSError:
            time.sleep(0.01)
            continue
        process.send_signal(signal.SIGINT)
        os.close(writing)
        break
    assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)


def test_an_ascii_locale_changes_nothing(tmp_path):
    (tmp_path / "a.yaml").write_text("odsgen: 1\ndialect: a\nrésumé: 1\n", encoding="utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*ODSGEN, "check", tmp_path / "a.yaml"], capture_output=True, env=ascii_only)
    assert done.returncode == 1
    assert "unknown key 'résumé'" in done.stderr.decode()


@pytest.mark.parametrize("flags", [["--load-pass-plugin", "own.py", "--p"], ["--defs", "d.yaml"]])
def test_what_users_code_writes_is_not_lost_at_exit(tmp_path, flags):
    (tmp_path / "d.yaml").write_text("odsgen: 1\ndialect: d\nhooks: own\nops: {a: {hooks: [verify]}}")
    (tmp_path / "own.py").write_text(
        "import atexit, sys\nfrom odsgen import rewrite\n"
        "class Log:\n    file = open('log', 'w')\n"
        "atexit.register(print, 'at exit', file=sys.stderr)\n"
        "def verify_a(op):\n    Log.file.write('seen')\n"
        "p = rewrite.Pass('p', verify_a)\n"
    )
    command = [*ODSGEN, "opt", "--allow-unregistered-dialect", *flags]
    done = subprocess.run(command, input='"d.a"() : () -> ()', capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr, (tmp_path / "log").read_text()) == (0, "at exit\n", "seen")

    os.close((pipe := os.pipe())[0])
    done = subprocess.run(command, input=b'"d.a"() : () -> ()', stdout=pipe[1], stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(pipe[1])
    assert (done.returncode, done.stderr) == (1, b"at exit\n")


@pytest.mark.parametrize("command", ["opt --defs .", "run --defs .", "check .", "gen . -o out"])
def test_a_folder_without_definitions_names_the_subfolder_that_has_some(odsgen, command):
    Path("other").mkdir()
    Path("other/settings.yaml").write_text("tool: odsgen")
    done = odsgen(command)
    assert done.status == 1
    assert done.err.endswith("there is no definition in this folder; subfolders are not searched, so give poly\n")
