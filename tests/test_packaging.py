"""odsgen works from its wheel, outside the checkout, and finds dialects that other packages install."""

import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from odsgen import ir
from odsgen.cli.main import main

ROOT = Path(__file__).parent.parent
POLY = ROOT / "examples/poly"


def test_the_wheel_holds_all_that_gen_and_opt_need(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert (site / "odsgen/py.typed").exists() and (site / "odsgen_dialects/py.typed").exists()

    def odsgen(*arguments):
        # Without `site`, the libraries are found but the editable install of the checkout is not.
        paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
        script = f"import sys; sys.path += {paths!r}; from odsgen.cli.main import run; run()"
        command = [sys.executable, "-ISc", script, *arguments]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    odsgen("gen", POLY / "poly.yaml", "-o", "out")
    assert "class FromCoeffsOp" in (tmp_path / "out/poly.py").read_text()
    assert odsgen("opt", "--defs", POLY / "poly.yaml", POLY / "valid.mlir") == (POLY / "valid.custom.mlir").read_text()


def test_an_installed_dialect_loads_on_first_use(tmp_path, monkeypatch):
    (tmp_path / "plugged.yaml").write_text("odsgen: 1\ndialect: plugged\nops: {nop: {format: attr-dict}}")
    assert main(["gen", str(tmp_path / "plugged.yaml"), "-o", str(tmp_path)]) == 0
    (metadata := tmp_path / "plugged-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: plugged\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[odsgen.dialects]\nplugged = plugged\n")
    assert "plugged" not in ir.Context().available_dialects()
    monkeypatch.syspath_prepend(tmp_path)
    assert str(ir.parse("plugged.nop", ir.Context())) == "module {\n  plugged.nop\n}\n"
