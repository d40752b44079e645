"""A dialect can import one that another package offers."""

import os
import subprocess
import sys

import pytest

BASE = """
odsgen: 1
dialect: base
hooks: hooks
types: {word: {}}
functions: {is_small: {parameters: {n: int}, returns: bool}}
"""
USER = """
odsgen: 1
dialect: user
imports: [base]
ops:
  make:
    attributes: {n: I32Attr}
    results: {result: base.WordType}
    rules: {it is small: base.is_small($n)}
    format: $n attr-dict
"""


@pytest.fixture
def python(tmp_path):
    """Runs Python where `base` is installed, and `user.yaml` is at hand."""
    site = tmp_path / "site"
    for name, text in {
        "base_dialect/__init__.py": "",
        "base_dialect/base.yaml": BASE,
        "base_dialect/hooks.py": "def is_small(n): return n < 5",
        "base-1.dist-info/METADATA": "Name: base\nVersion: 1\n",
        "base-1.dist-info/entry_points.txt": "[odsgen.dialects]\nbase = base_dialect.base\n",
        "../user.yaml": USER,
    }.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)

    def run(*arguments, text=""):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, input=text, capture_output=True, text=True)

    assert run("-m", "odsgen", "gen", "site/base_dialect/base.yaml", "-o", "site/base_dialect").returncode == 0
    return run


def test_its_types_and_functions_are_those_of_the_package(python):
    assert python("-m", "odsgen", "gen", "user.yaml", "-o", ".").stderr == ""
    assert python("-c", "import user; print(type(user.make(1).type).__module__)").stdout == "base_dialect.base\n"
    done = python("-m", "odsgen", "opt", "--defs", "user.yaml", text="%0 = user.make 1\n%1 = user.make 7")
    assert "<stdin>:2:6: error: 'user.make' op failed to verify that it is small" in done.stderr


def test_a_package_without_its_definition_is_named(python, tmp_path):
    (tmp_path / "site/base_dialect/base.yaml").unlink()
    assert "dialect 'base' is installed without its definition" in python("-m", "odsgen", "check", "user.yaml").stderr


def test_a_module_that_is_behind_its_definition_is_named(python, tmp_path):
    (tmp_path / "site/base_dialect/base.yaml").write_text(BASE.replace("word: {}", "word: {}, line: {}"))
    assert "older than its definition: it lacks LineType" in python("-m", "odsgen", "check", "user.yaml").stderr


def test_examples_use_its_types(python):
    assert "!base.word" in python("-m", "odsgen", "examples", "user.yaml").stdout
