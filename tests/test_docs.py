"""The snippets in the README and the hand-written pages work as shown.

A `yaml` block with a version is a definition that `check` finds clean, and a `python` block runs. A block marked
`file=NAME` is saved under that name instead, for the `console` blocks after it, whose output must be what they show.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report

ROOT = Path(__file__).parent.parent
WITHOUT_SNIPPETS = {"differences.md", "editor.md", "performance.md", "upgrading.md"}
PAGES = [
    "README.md",
    *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md") if page.name not in WITHOUT_SNIPPETS),
]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_session(session, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in session.removeprefix("$ ").split("\n$ "):
        command, _, shown = step.partition("\n")
        done = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
        assert (done.stdout + done.stderr).strip() == shown.strip(), command


@pytest.mark.parametrize("page", PAGES)
def test_the_snippets_work(page, tmp_path, llvm_tool):
    blocks = BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))
    assert blocks
    for language, file, text in blocks:
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(text)
        elif language == "console":
            if re.search(r"odsgen import|mlir-(opt|runner)-22", text):
                llvm_tool("mlir-tblgen")  # It comes with mlir-opt and MLIR's .td files.
            run_session(text, tmp_path)
        elif language == "python":
            with ir.Context():
                exec(text, {})
        elif language == "yaml" and text.startswith("odsgen:"):
            (path := tmp_path / "snippet.yaml").write_text(text)
            compile_definitions([path], report := Report())
            assert [finding.message for finding in report.diagnostics] == []


def test_the_walk_through_the_poly_lowering_quotes_its_file():
    page = (ROOT / "docs/writing-passes.md").read_text(encoding="utf-8")
    blocks = BLOCK.findall(page.partition("## Lowering poly")[2])
    (command,) = [text for language, _, text in blocks if language == "sh"]
    run_session(f"$ {command.strip()} | grep -cF poly.\n0", ROOT / "examples/poly")
    quoted = {line.strip() for language, _, text in blocks if language == "py" for line in text.splitlines()}
    assert quoted <= set(map(str.strip, (ROOT / "examples/poly/lower_poly.py").read_text().splitlines()))


def test_links_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            path = page.parent / target if target else page
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE) if path.is_file() else []
            anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
            if not path.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []
