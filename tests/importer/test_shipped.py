"""The overlays that odsgen ships, held to mlir-opt on the files in `upstream/`."""

import subprocess
from functools import cache
from pathlib import Path

import pytest

from odsgen import testing
from odsgen.compiler.resources import DEFS

DIALECTS = sorted(path.stem for path in (DEFS / "overlays").iterdir())
SMALL = [name for name in DIALECTS if name != "transform"]
EACH = [*SMALL, pytest.param("transform", marks=pytest.mark.slow)]
FLAGS = ["--split-input-file", "--allow-unregistered-dialect"]
GENERIC = "--mlir-print-op-generic"
# Only syntax is compared: the overlays have no verifiers.
UNVERIFIED = ["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0", "--mlir-print-assume-verified"]


@pytest.fixture(scope="module")
def imported(tblgen, tmp_path_factory):
    @cache
    def folder_with(*dialects):
        folder = tmp_path_factory.mktemp("defs")
        testing.run("import", *dialects, "-o", folder, "--tblgen", tblgen, "--overlay")
        return folder

    return folder_with


@pytest.fixture
def defs(imported, request):
    return imported(*(DIALECTS if request.node.get_closest_marker("slow") else SMALL))


@pytest.mark.parametrize("dialect", EACH)
def test_the_syntax_is_mlirs(odsgen, defs, llvm_tool, dialect):
    path = Path(__file__).parent / f"upstream/{dialect}.mlir"
    command = [llvm_tool("mlir-opt"), path, *FLAGS, *UNVERIFIED]
    custom, generic = (subprocess.check_output([*command, *more], text=True) for more in ([], [GENERIC]))
    assert odsgen("opt", "--defs", defs, path, *FLAGS, GENERIC).out == generic
    Path("generic.mlir").write_text(generic)
    assert odsgen("opt", "--defs", defs, "generic.mlir", *FLAGS).out == custom


@pytest.mark.parametrize("dialect", EACH)
def test_no_syntax_is_left_to_write(defs, dialect):
    assert (defs / f"{dialect}.mlir.yaml").is_file()
    assert (defs / f"{dialect}.overlay.yaml").read_text().endswith(f"amends: {dialect}\n")


@pytest.mark.parametrize(
    "op",
    [
        '"emitc.include"() <{include = "a.h"}> {note} : () -> ()',
        '"emitc.global"() <{initial_value = 1 : i8, sym_name = "g", type = i32}> : () -> ()',
        '"tosa.variable"() <{sym_name = "v", type = i8, var_shape = dense<-7> : tensor<1xindex>}> : () -> ()',
        '"ml_program.global"() <{is_mutable, sym_name = "g", type = i32}> : () -> ()',
    ],
)
def test_what_the_syntax_cannot_say_stays_generic(odsgen, defs, op):
    Path("in.mlir").write_text(op)
    assert op in odsgen("opt", "--defs", defs, "in.mlir").out


def test_an_overlay_is_cut_to_the_files_that_are_imported(odsgen, tblgen):
    core = Path(tblgen).resolve().parents[1] / "include/mlir/Dialect/Transform/IR/TransformOps.td"
    assert odsgen("import", core, "-o", "core", "--tblgen", tblgen).err == ""
    overlay = Path("core/transform.mlir.yaml").read_text()
    assert "named_sequence" in overlay
    assert "structured.split" not in overlay


def test_the_error_names_the_command(odsgen):
    Path("in.mlir").write_text("%0 = tosa.const_shape")
    assert "run 'odsgen import tosa -o defs'" in odsgen("opt", "in.mlir").err
