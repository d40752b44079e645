"""A pytest plugin for dialects' own tests: run `odsgen` in process, and hold its output against golden files.

Turn it on with `-p odsgen.testing` in pytest's `addopts`. It adds the fixture `golden` and the flag `--update-golden`.
"""

from __future__ import annotations

import difflib
import io
import os
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from odsgen import files
from odsgen.cli.main import main

__all__ = ["Golden", "run"]

_UPDATE = "--update-golden"


def run(*arguments: str | os.PathLike[str]) -> str:
    """What `odsgen ARGUMENTS` prints. Unless it exits with 0, the test fails with its errors."""
    __tracebackhide__ = True
    words = [os.fspath(argument) for argument in arguments]
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
        status = main(words)
    if status:
        raise AssertionError(f"'odsgen {' '.join(words)}' exited with {status}:\n{errors.getvalue()}")
    return output.getvalue()


class Golden:
    """Compares with files that are kept under version control; with `update`, writes them instead."""

    def __init__(self, *, update: bool = False) -> None:
        self.update = update

    def __call__(self, text: str, path: str | os.PathLike[str]) -> None:
        """Fail, with a diff, unless the file holds the text."""
        __tracebackhide__ = True
        path = Path(path)
        if self.update:
            files.write_files({str(path): files.encode(text)}, create_folders=True)
        elif not path.exists():
            raise AssertionError(f"{path} is missing: run pytest {_UPDATE}")
        elif (kept := files.decode(path.read_bytes())) != text.replace("\r\n", "\n"):
            diff = "\n".join(difflib.unified_diff(kept.split("\n"), text.split("\n"), path.name, "now", lineterm=""))
            raise AssertionError(f"{path} differs: if that is meant, run pytest {_UPDATE}\n{diff}")

    def generated(self, *arguments: str | os.PathLike[str]) -> None:
        """Fail unless the modules that `odsgen gen ARGUMENTS` would write are there already."""
        __tracebackhide__ = True
        run("gen", f"--check={not self.update}", *arguments)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(_UPDATE, action="store_true", help="rewrite golden files and generated modules; compare nothing")


@pytest.fixture(scope="session")
def golden(pytestconfig: pytest.Config) -> Golden:
    return Golden(update=pytestconfig.getoption(_UPDATE))
