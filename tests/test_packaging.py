"""odsgen works from its sdist and wheel, outside the checkout, and finds dialects that other packages install."""

import os
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

import pytest

from odsgen import __version__, ir
from odsgen.cli.main import main

ROOT = Path(__file__).parent.parent


def build(target, project, folder):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder], cwd=project, check=True)
    (built,) = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    """Unpacked."""
    folder = tmp_path_factory.mktemp("unpacked")
    with tarfile.open(build("sdist", ROOT, tmp_path_factory.mktemp("sdist"))) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # It came with Python 3.11.4.
        archive.extractall(folder)
    return folder / f"odsgen-{__version__}"


def test_the_sdist_holds_the_sources_and_nothing_that_was_built(sdist):
    folders = {"benchmarks", "defs", "docs", "examples", "fuzz", "generated", "odsgen", "templates", "tests"}
    files = {".gitignore", ".pre-commit-hooks.yaml", "LICENSE", "Makefile", "PKG-INFO", "README.md", "pyproject.toml"}
    assert {path.name for path in sdist.iterdir()} == folders | files
    assert [*sdist.rglob("*.pyc"), *sdist.rglob(".*_cache")] == []


def test_the_wheel_from_the_sdist_holds_all_that_new_gen_and_opt_need(sdist, tmp_path):
    site = tmp_path / "site"
    with zipfile.ZipFile(build("wheel", sdist, tmp_path / "dist")) as wheel:
        wheel.extractall(site)
    assert {path.name for path in site.iterdir()} == {"odsgen", "odsgen_dialects", f"odsgen-{__version__}.dist-info"}
    assert (site / "odsgen/py.typed").exists() and (site / "odsgen_dialects/py.typed").exists()

    def odsgen(*arguments):
        # Without `site`, the libraries are found but the editable install of the checkout is not.
        paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
        script = f"import sys; sys.path += {paths!r}; from odsgen.cli.main import run; run()"
        command = [sys.executable, "-ISc", script, *arguments]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    odsgen("new", "boxes")
    definition = "boxes/boxes_dialect/boxes.yaml"
    odsgen("gen", definition, "-o", "out")
    assert "class WrapOp" in (tmp_path / "out/boxes.py").read_text()
    printed = odsgen("opt", "--defs", definition, "boxes/tests/ops.mlir", "--canonicalize")
    assert printed == (tmp_path / "boxes/tests/ops.golden").read_text()


def test_an_installed_dialect_loads_on_first_use(tmp_path, monkeypatch):
    (tmp_path / "plugged.yaml").write_text("odsgen: 1\ndialect: plugged\nops: {nop: {format: attr-dict}}")
    assert main(["gen", str(tmp_path / "plugged.yaml"), "-o", str(tmp_path)]) == 0
    (metadata := tmp_path / "plugged-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: plugged\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[odsgen.dialects]\nplugged = plugged\n")
    assert "plugged" not in ir.Context().available_dialects()
    monkeypatch.syspath_prepend(tmp_path)
    assert str(ir.parse("plugged.nop", ir.Context())) == "module {\n  plugged.nop\n}\n"


def test_a_zipped_install_runs_opt_and_says_why_it_cannot_compile(tmp_path):
    with zipfile.ZipFile(tmp_path / "odsgen.zip", "w") as archive:
        for package in ROOT / "odsgen", ROOT / "generated/odsgen_dialects":
            for path in package.rglob("*.py"):
                archive.write(path, path.relative_to(package.parent))

    def run(*words, text="%0 = arith.constant 1 : i8"):
        return subprocess.run(
            [sys.executable, "-m", "odsgen", *words],
            input=text,
            env=os.environ | {"PYTHONPATH": str(tmp_path / "odsgen.zip")},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    assert "%c1_i8 = arith.constant 1" in run("opt").stdout
    assert "arith,bufferization," in run("opt", "--show-dialects").stdout
    for words in ["check"], ["opt", "--defs"]:
        done = run(*words, ROOT / "examples/poly/poly.yaml", text="poly.add")
        assert done.returncode == 1
        assert "odsgen.zip/odsgen: odsgen cannot compile definitions from inside an archive" in done.stderr
