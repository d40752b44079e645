"""Progress shows on a terminal, and is gone before anything else is written."""

import os
import select
import sys
from pathlib import Path

import pytest

from odsgen.cli import progress
from odsgen.cli.main import main

SLOW_PASS = """
import sys
from odsgen import rewrite

@rewrite.define_pass("slow")
def slow(module):
    sys.wait_in_pass()
    raise module.error("is too slow")
"""


@pytest.fixture
def slow_command(odsgen, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "_INTERVAL", 0.005)
    monkeypatch.setenv("TERM", "xterm")
    Path("slow.py").write_text(SLOW_PASS)
    Path("empty.mlir").write_text("")
    return "opt empty.mlir --load-pass-plugin slow.py --slow"


def test_a_terminal_is_told_which_pass_runs(slow_command, monkeypatch):
    screen, terminal = os.openpty()
    shown = bytearray()

    def read_until(text):
        while text not in shown and select.select([screen], [], [], 10)[0]:
            shown.extend(os.read(screen, 4096))

    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "wait_in_pass", lambda: read_until(b"--slow"), raising=False)
        patch.setattr(sys, "stderr", stream)
        assert main(slow_command.split()) == 1
        read_until(b"is too slow")
    os.close(screen)
    assert b"\r\x1b[Kodsgen: running --slow (" in shown
    assert b" s)\r\x1b[Kempty.mlir:" in shown


def test_nothing_runs_without_a_terminal(odsgen, slow_command, monkeypatch):
    states = []
    monkeypatch.setattr(sys, "wait_in_pass", lambda: states.append(progress.progress.is_running), raising=False)
    assert odsgen(slow_command).err.startswith("empty.mlir:")
    assert states == [False]
