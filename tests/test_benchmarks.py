"""The benchmarks' inputs are valid and of the size stated, and their checks can fail. Nothing here is timed."""

import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from benchmarks import chart, extremes, inputs, page
from benchmarks.comparing import Comparison, mlir_table
from benchmarks.measuring import POLY, Bench, BenchmarkError, Cost, Run, jax_version, median
from benchmarks.programs import build_with_odsgen
from benchmarks.scaling import GROWING
from benchmarks.workloads import STRAIGHT, WORKLOADS, Peer
from odsgen import ir
from odsgen.loading import load_definitions

EVERY = {workload.name: workload for workload in (*WORKLOADS, *(workload for workload, _ in GROWING))}


@pytest.fixture(scope="module")
def texts():
    return {name: each.text(200) for name, each in EVERY.items() if each.peer is Peer.MLIR_OPT or each.is_built}


def count_ops(text):
    return len(list(ir.parse(text).walk())) - 1


def test_mlir_opt_prints_every_input_as_odsgen_does(llvm_tool, texts):
    command = [llvm_tool("mlir-opt"), "--split-input-file"]
    done = subprocess.run(
        command, input="// -----\n".join(texts.values()), stdout=subprocess.PIPE, text=True, check=True
    )
    printed = [part.strip() for part in done.stdout.split("// -----")]
    assert printed == [str(ir.parse(text)).strip() for text in texts.values()]


@pytest.mark.parametrize("name", ["straight", "loops", "generic", "varied", "located", "passes", "building"])
def test_an_input_has_the_ops_asked_for(name, texts):
    assert count_ops(texts[name]) == 200


def test_the_kernels_have_the_ops_asked_for_and_types_of_their_own():
    module = ir.parse(EVERY["kernels"].text(600))
    functions = list(module.regions[0].entry)
    assert 600 < len(list(module.walk())) < 700  # The bodies of linalg's named ops are not written.
    types = [function.function_type for function in functions if function.name == "func.func"]
    assert len(set(types)) == len(types) > 20


@pytest.mark.slow
@pytest.mark.parametrize("name", ["transformer", "building"])
def test_the_bindings_print_what_odsgen_prints(name, tmp_path):
    if not jax_version():
        pytest.skip("JAX is not installed, here or for the Python that ODSGEN_JAX_PYTHON names")
    EVERY[name].compare(Bench(tmp_path, runs=1), 2000, runs=1)
    assert count_ops((tmp_path / f"{name}-2000.mlir").read_text()) == pytest.approx(2000, rel=0.15)


def test_the_poly_input_is_printed_as_written():
    text = inputs.poly(100)
    with ir.Context():
        load_definitions([POLY])
        assert str(ir.parse(text)).strip() == text.strip()
        assert count_ops(text) == 100


def test_the_definition_has_the_ops_asked_for(tmp_path):
    (path := tmp_path / "wide.yaml").write_text(extremes.definition(3))
    with ir.Context():
        assert len(load_definitions([path])["wide"].DIALECT.ops) == 3


def test_the_builder_builds_the_input_of_its_row(texts):
    assert str(build_with_odsgen.build(4)) == str(ir.parse(texts["building"]))


def test_a_run_that_fails_or_prints_other_ir_does_not_count(tmp_path, llvm_tool):
    llvm_tool("mlir-opt")
    bench = Bench(tmp_path, runs=1)
    with pytest.raises(BenchmarkError, match="status 3"):
        bench.run([sys.executable, "-c", "raise SystemExit(3)"])
    with pytest.raises(BenchmarkError, match="different IR"):
        replace(STRAIGHT, is_built=True).compare(bench, 50, runs=1)


def test_a_figure_is_the_median_time_and_the_highest_peak():
    assert median([Run(Cost(seconds, 10 * seconds), b"") for seconds in (9, 1, 2)]).cost == Cost(2, 90)


def test_a_script_may_report_the_time_of_a_part(tmp_path):
    script = "import sys; print('CPU seconds: 12.5', file=sys.stderr)"
    assert Bench(tmp_path, runs=1).run([sys.executable, "-Sc", script]).cost.seconds == 12.5


def test_a_missed_limit_is_reported_and_charted():
    rows = [Comparison(STRAIGHT, ours=Cost(3, 50), theirs=Cost(1, 100))]
    assert mlir_table("Title", rows).misses == ["time of straight-line code: 3.00× is above the limit of 1.3×"]
    assert {"straight-line code", "3.0×", "0.5×"} <= set(ElementTree.fromstring(chart.draw(rows)).itertext())


def test_only_the_figures_of_the_page_are_rewritten():
    updated = page.with_figures(page.PAGE.read_text(encoding="utf-8"), "new figures\n")
    assert ["new figures" in updated, "## Method" in updated, "### Generating" in updated] == [True, True, False]
    with pytest.raises(BenchmarkError, match="needs the lines"):
        page.with_figures("# No markers\n", "")
