"""StableHLO, CHLO and Shardy against the build of them that comes with JAX."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.cli.opt.input_file import InputFile

from .stablehlo_cases import INVALID, VALID, edited, examples, expanded

PYTHON = os.environ.get("ODSGEN_JAX_PYTHON", sys.executable)
INSTALL = "pip install jax==0.10.2 jaxlib==0.10.2, here or for the Python that ODSGEN_JAX_PYTHON names"


@pytest.fixture(scope="module")
def reference():
    has_jax = "import importlib.metadata as m; assert m.version('jaxlib') == '0.10.2'"
    if subprocess.run([PYTHON, "-c", has_jax], capture_output=True, check=False).returncode:
        pytest.skip(f"JAX 0.10.2 is not installed: {INSTALL}")
    texts = [*examples(), *map(expanded, VALID), *(edited(*case[:3]) for case in INVALID)]
    command = [PYTHON, Path(__file__).with_name("jax_reference.py")]
    done = subprocess.run(command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def assert_prints_alike(case):
    for text in case["text"], case["generic"]:
        module = ir.parse(text)
        assert ir.to_text(module).rstrip() == case["custom"].rstrip()
        assert ir.to_text(module, generic=True).rstrip() == case["generic"].rstrip()


def test_examples_print_alike(reference):
    for case in reference["given"][: -len(INVALID)]:
        assert "custom" in case, case
        assert_prints_alike(case)


def test_edited_examples_are_refused_on_the_same_line(reference):
    for case in reference["given"][-len(INVALID) :]:
        with pytest.raises(ir.Error) as caught:
            ir.parse(case["text"])
        assert caught.value.diagnostics[0].position()[1] == case.get("line"), case["text"]


def test_what_jax_prints_is_read(reference):
    assert any("loc(" in case["text"] and "sdy.manual_computation" in case["text"] for case in reference["programs"])
    for case in reference["programs"]:
        assert_prints_alike(case)


def test_the_advice_for_a_portable_artifact_works(reference, tmp_path):
    path = tmp_path / "it's here.mlirbc"
    path.write_bytes(bytes.fromhex(reference["artifact"]))
    command = InputFile(str(path)).fault.partition("this prints it: python ")[2]
    done = subprocess.run(f"{shlex.quote(PYTHON)} {command}", shell=True, capture_output=True, text=True, check=True)
    assert "stablehlo.dynamic_reshape" in {op.name for op in ir.parse(done.stdout).walk()}


def test_the_advice_for_other_bytecode_works(llvm_tool, tmp_path):
    path, tool = tmp_path / "core.mlirbc", llvm_tool("mlir-opt")
    subprocess.run([tool, "--emit-bytecode", "-o", path], input=b"func.func private @f()", check=True)
    command = InputFile(str(path)).fault.partition("this prints it: mlir-opt ")[2]
    done = subprocess.run(f"{shlex.quote(tool)} {command}", shell=True, capture_output=True, text=True, check=True)
    assert "func.func" in {op.name for op in ir.parse(done.stdout).walk()}
