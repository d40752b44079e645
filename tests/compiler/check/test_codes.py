"""The page on diagnostics explains every code that the compiler reports, and no other."""

import ast
import re
from pathlib import Path

from odsgen.compiler.check.dialects import ACCEPTABLE_CODES

ROOT = Path(__file__).parents[3]
REPORTERS = re.compile(
    r"\b(Mistake|_UntypedError|Diagnostic|_Cause|report\.(error|warning)|_report\.(error|warning))\b"
)


def codes_in(folder):
    """The word in quotes among the first two arguments of each call that reports, severities aside."""
    for path in folder.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and REPORTERS.search(ast.unparse(call.func)):
                choices = (each for first in call.args[:2] for each in alternatives(first))
                words = (each.value for each in choices if isinstance(each, ast.Constant))
                yield from (word for word in words if re.fullmatch(r"(?!error|warning)[a-z]+(-[a-z]+)*", str(word)))


def alternatives(node):
    return (node.body, node.orelse) if isinstance(node, ast.IfExp) else (node,)


def test_every_code_is_explained():
    page = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    assert set(codes_in(ROOT / "odsgen/compiler")) == set(re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE))


def test_every_finding_on_an_op_can_be_accepted():
    of_dialects = {"shadows-module", "unknown-accept", "unused-accept"}
    assert set(codes_in(ROOT / "odsgen/compiler/check")) - of_dialects == set(ACCEPTABLE_CODES)
