"""The benchmarks' inputs are valid and of the size stated, and their checks can fail. Nothing here is timed."""

import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from benchmarks import chart, extremes, inputs, page
from benchmarks.builders import with_odsgen
from benchmarks.comparing import Comparison, mlir_table
from benchmarks.measuring import POLY, Bench, BenchmarkError, Cost
from benchmarks.scaling import GROWING
from benchmarks.workloads import STRAIGHT, WORKLOADS
from odsgen import ir
from odsgen.loading import load_definitions

TEXTS = {workload.name: workload.text(100) for workload in (*WORKLOADS, *(workload for workload, _ in GROWING))}


def count_ops(text):
    return len(list(ir.parse(text).walk())) - 1


def test_mlir_opt_prints_every_input_as_odsgen_does(llvm_tool):
    command = [llvm_tool("mlir-opt"), "--split-input-file"]
    done = subprocess.run(
        command, input="// -----\n".join(TEXTS.values()), stdout=subprocess.PIPE, text=True, check=True
    )
    printed = [part.strip() for part in done.stdout.split("// -----")]
    assert printed == [str(ir.parse(text)).strip() for text in TEXTS.values()]


@pytest.mark.parametrize("name", ["straight", "loops", "generic", "varied", "located", "passes", "building"])
def test_an_input_has_the_ops_asked_for(name):
    assert count_ops(TEXTS[name]) == 100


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


def test_the_builder_builds_what_mlir_opt_is_given():
    assert str(with_odsgen.build(2)) == str(ir.parse(TEXTS["building"]))


def test_a_run_that_fails_or_prints_other_ir_does_not_count(tmp_path, llvm_tool):
    llvm_tool("mlir-opt")
    bench = Bench(tmp_path, runs=1)
    with pytest.raises(BenchmarkError, match="status 3"):
        bench.run([sys.executable, "-c", "raise SystemExit(3)"])
    with pytest.raises(BenchmarkError, match="different IR"):
        replace(STRAIGHT, is_built=True).compare(bench, 50, runs=1)


def test_a_missed_limit_is_reported_and_charted():
    rows = [Comparison(STRAIGHT, ours=Cost(3, 50), theirs=Cost(1, 100))]
    assert mlir_table(rows, 100).misses == ["time of straight-line code: 3.00× is above the limit of 2×"]
    assert {"straight-line code", "3.0×", "0.5×"} <= set(ElementTree.fromstring(chart.draw(rows)).itertext())


def test_only_the_figures_of_the_page_are_rewritten():
    updated = page.with_figures(page.PAGE.read_text(encoding="utf-8"), "new figures\n")
    assert ["new figures" in updated, "## Method" in updated, "### Generating" in updated] == [True, True, False]
    with pytest.raises(BenchmarkError, match="needs the lines"):
        page.with_figures("# No markers\n", "")
