"""The examples of whole dialects, as one test for `--split-input-file --verify-diagnostics`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from odsgen.compiler.check.context import Context
from odsgen.compiler.compilation import Compilation
from odsgen.evaluation.catalog import load_catalog
from odsgen.evaluation.evaluator import Evaluator
from odsgen.evaluation.pools import Pools
from odsgen.examples.cases import Case, CaseFinder, OpCases
from odsgen.examples.drafting import Drafter
from odsgen.examples.search import Searcher
from odsgen.limits import deep_recursion

_HEADER = "// Written by `odsgen examples`. Run it with `odsgen opt --split-input-file --verify-diagnostics`.\n"


def searcher_for(compilation: Compilation) -> Searcher:
    """With the dialects loaded in a context of their own."""
    return Searcher(Drafter(Pools(Evaluator(load_catalog(compilation)))))


def find_examples(compilation: Compilation) -> list[OpCases]:
    """For each op of the dialects that were asked for."""
    searcher, analysis = searcher_for(compilation), Context((*compilation.dialects, *compilation.imported))
    with searcher.evaluator.catalog.context, deep_recursion():
        return [CaseFinder(op, searcher, analysis).find() for dialect in compilation.dialects for op in dialect.ops]


def render_test(found: Iterable[OpCases]) -> str:
    chunks, gaps = [], []
    for each in found:
        chunks += ["".join(_chunk(each.op.name, case)) for case in each.cases]
        gaps += [_comment(f"{each.op.name}: no instance was found; {each.failure}")] if each.failure else []
        gaps += [_comment(f"{each.op.name}: nothing was found that breaks {what}") for what in each.unbroken]
    return _HEADER + "".join(gaps) + "\n" + "\n// -----\n\n".join(chunks)


def _comment(text: str) -> str:
    """Words of a definition must not pass for a marker between chunks, or for an expectation."""
    return "// " + re.sub(r"-{2,}", "-", " ".join(text.split())).replace("expected-", "expected ") + "\n"


def _chunk(name: str, case: Case) -> Iterator[str]:
    yield _comment(f"{name}: {case.title}")
    for number, line in enumerate(case.text.removesuffix("\n").split("\n"), 1):
        indent = line[: len(line) - len(line.lstrip())]
        for message in (message for at, message in case.errors if at == number):
            start = re.split(r"[\r\n]|// -----", message)[0]
            yield f"{indent}// expected-error @below {{{{{start}}}}}\n"
        yield line + "\n"
