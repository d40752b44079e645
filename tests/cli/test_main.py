"""Help, exit statuses and quiet endings."""

import os
import signal
import subprocess
import sys
import time

import pytest

from odsgen import __version__
from odsgen.cli.main import COMMANDS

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
