"""Compiling the document until it is clean: findings are accepted, and what the compiler refuses is a loss."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from odsgen.compiler.check.dialects import ACCEPTABLE_CODES
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Diagnostic, Report
from odsgen.compiler.load.sources import Sources
from odsgen.importer.definitions.formats import as_dormant
from odsgen.importer.document.nodes import Loss, Lost, Node
from odsgen.importer.document.yaml_text import KeyPath, Writer
from odsgen.importer.errors import ImportFailedError

_ROUNDS = 40
_FILE = Path("<import>", "imported.yaml")
_KINDS = {
    "format": Lost.FORMAT,
    "dormant_format": Lost.FORMAT,
    "rules": Lost.RULE,
    "traits": Lost.TRAIT,
    "builders": Lost.BUILDER,
    "usual": Lost.DEFAULT,
    "methods": Lost.METHODS,
    "alias": Lost.INTERFACE,
}
# What an op can do without, in the order in which it is given up.
_DISPENSABLE = ("format", "builders", "argument_order", "result_names", "rules", "methods", "traits", "class")
# These would leave an op that cannot be used, so what causes them is given up.
_NOT_ACCEPTED = ("bad-constant", "bad-default", "name-clash", "unsatisfiable")


def repair(document: Node) -> None:
    for _ in range(_ROUNDS):
        found = list(_findings(document))
        if not found:
            return
        _mend_all(document, found)
        if document.entries.get("patterns") == Node({}):
            del document.entries["patterns"]
    raise ImportFailedError(f"the definition does not compile: {found[0][1].message}")


def _findings(document: Node) -> Iterator[tuple[KeyPath, Diagnostic]]:
    writer, report = Writer(document, compact=False), Report()
    compile_definitions([_FILE], report, sources=Sources({_FILE: writer.text}))
    for finding in report.diagnostics:
        spans = [finding.span, *(note.span for note in finding.notes)]
        lines = [span.line for span in spans if Path(span.file.path) == _FILE]
        path = writer.paths[lines[0] - 1] if lines else ()
        if len(path) > 1:
            yield path, finding
        elif finding.severity == "error":  # A warning about the dialect's name, say, is for the user to weigh.
            raise ImportFailedError(f"the definition does not compile: {finding.message}")


def _mend_all(document: Node, found: Sequence[tuple[KeyPath, Diagnostic]]) -> None:
    # Paths are followed before anything changes, as taking an item from a list moves the others.
    chains = [(path, _chain(document, path), finding) for path, finding in found]
    acceptable = [path[0] == "ops" and _can_accept(chain[2], finding) for path, chain, finding in chains]
    mended: set[KeyPath] = set()
    for at, (path, chain, finding) in enumerate(chains):
        if acceptable[at]:
            _accept(chain[2], finding.code)
        elif (place := path[:2] if path[0] == "patterns" else path) not in mended:
            mended.add(place)
            _mend(path, chain, finding)


def _chain(document: Node, path: KeyPath) -> list[Node]:
    """The document, and then the node at each step of the path."""
    chain = [document]
    for step in path:
        chain.append(chain[-1].children[step] if isinstance(step, int) else chain[-1].entries[step])
    return chain


def _mend(path: KeyPath, chain: list[Node], finding: Diagnostic) -> None:
    definition, reason = chain[2], finding.message
    key = str(path[2]) if len(path) > 2 else ""
    is_type = path[0] in ("types", "attributes")
    if key == "accept":  # Its cause has been given up since.
        _remove(chain[-2], chain[-1])
        if not chain[3].children:
            _remove(definition, chain[3])
    elif path[0] == "interfaces" and path[4:] == ("default",):
        chain[4].lose(Lost.DEFAULT, f"{reason}: {chain[4].entries.pop('default').value}")
    elif path[0] == "patterns" and definition.fallback:
        definition.value, definition.fallback = definition.fallback.value, None
    elif path[0] == "patterns":
        _remove(chain[1], definition)
        chain[0].lose(Lost.PATTERN, f"{path[1]}, as {reason}")
    elif key == "format" and finding.code == "unknown-type":
        definition.put("dormant_format", as_dormant(str(definition.entries.pop(key).value)))
        definition.lose(Lost.FORMAT, reason)
    elif key in _KINDS and not (is_type and key == "format"):
        depth = min(len(path), 4)
        _remove(chain[depth - 1], chain[depth])
        if depth == 4 and not chain[3].children:
            _remove(definition, chain[3])
        name = path[3] if depth == 4 and isinstance(path[3], str) else chain[depth].value
        definition.lose(_KINDS[key], f"{reason}: {name}")
    elif replaced := next((each for each in reversed(chain) if each.fallback), None):
        _fall_back(replaced, reason, is_whole_type=is_type and replaced is definition)
    elif path[0] == "ops" and (given_up := next((k for k in (key, *_DISPENSABLE) if _can_drop(definition, k)), None)):
        del definition.entries[given_up]
        definition.lose(_KINDS.get(given_up, Lost.DEFINITION), f"{reason}: its {given_up}")
    else:
        _remove(chain[1], definition)
        chain[0].lose(Lost.DEFINITION, f"{path[1]} in {path[0]}, as {reason}")


def _can_drop(op: Node, key: str) -> bool:
    return key in (*_DISPENSABLE, "examples") and key in op.entries


def _can_accept(op: Node, finding: Diagnostic) -> bool:
    """One that is still there after it was accepted comes from the resolver."""
    is_tried = Node(finding.code) in op.entries.get("accept", Node([])).children
    return finding.code in ACCEPTABLE_CODES and finding.code not in _NOT_ACCEPTED and not is_tried


def _accept(op: Node, code: str) -> None:
    accepted = op.entries.setdefault("accept", Node([]))
    assert isinstance(accepted.value, list)
    if Node(code) not in accepted.value:
        accepted.value.append(Node(code))


def _remove(parent: Node, child: Node) -> None:
    if isinstance(parent.value, dict):
        parent.value = {key: each for key, each in parent.value.items() if each is not child}
    else:
        parent.value = [each for each in parent.children if each is not child]


def _fall_back(node: Node, reason: str, *, is_whole_type: bool) -> None:
    assert node.fallback
    if is_whole_type:
        node.losses = [*node.fallback.losses, Loss(Lost.PARAMETERS, f"kept as text, as {reason}")]
    else:
        has_default = isinstance(node.value, dict) or str(node.value).startswith("DefaultValued")
        written = node.entries["default"].value if isinstance(node.value, dict) else node.value
        node.lose(Lost.DEFAULT if has_default else Lost.PREDICATE, f"{reason}: {written}")
    node.value, node.fallback = node.fallback.value, node.fallback.fallback
