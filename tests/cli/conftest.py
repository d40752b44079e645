"""Runs the command in process, in an empty folder that has a copy of the poly example."""

import io
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from odsgen.cli.main import main


@pytest.fixture
def odsgen(tmp_path, monkeypatch, capsysbinary):
    shutil.copytree(Path(__file__).parents[2] / "examples/poly", tmp_path / "poly")
    monkeypatch.chdir(tmp_path)

    def run(command_line, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(command_line.split())
        out, err = (stream.decode(errors="surrogateescape") for stream in capsysbinary.readouterr())
        return SimpleNamespace(status=status, out=out, err=err)

    return run
