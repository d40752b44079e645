"""Imports the toy dialect once, and runs commands in process."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from odsgen.cli.main import main
from odsgen.importer import import_files


@pytest.fixture(scope="session")
def toy_ops():
    return Path(__file__).parent / "td/ToyOps.td"


@pytest.fixture(scope="session")
def tblgen(llvm_tool):
    program = llvm_tool("llvm-tblgen")
    llvm_tool("mlir-tblgen")  # MLIR's .td files come with it.
    return program


@pytest.fixture(scope="session")
def toy(toy_ops, tblgen):
    (imported,) = import_files([toy_ops], tblgen=tblgen)
    return imported


@pytest.fixture
def odsgen(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        status = main([str(word) for word in argv])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
