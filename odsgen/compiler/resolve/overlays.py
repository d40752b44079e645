"""Merging an overlay over the files of a dialect. It works on their nodes, so no later stage knows of overlays."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from odsgen.compiler.diagnostics import Report, did_you_mean
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import nodes
from odsgen.compiler.load.declarations import Decl, FileDecl, OpDecl, TypeDecl
from odsgen.compiler.load.nodes import Mapping, Node, Text
from odsgen.compiler.load.reader import reread_file
from odsgen.compiler.load.shapes import keys_of
from odsgen.compiler.resolve.hooks import listed_hooks
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.namespace import class_name

Entries = dict[str, tuple[Text, Node]]

_OF_THE_DIALECT = ("summary", "description", "partial", "opaque", "properties")
_MUST_BE_THERE = {"bases": "base", "ops": "op", "types": "type", "attributes": "attribute"}
_ADDING_UP = ("traits", "extends", "accept")
_SYNTAX_HOOKS = ("parse", "print")


def amend(files: Sequence[FileDecl], overlay: FileDecl, report: Report, links: Links) -> list[FileDecl]:
    """The files with the overlay's entries merged into theirs, and then a file with the entries that are new."""
    merger = _Merger(files, report, links)
    rest = _entries(overlay.node)
    merger.roots[0] |= {key: rest.pop(key) for key in _OF_THE_DIALECT if key in overlay.key_spans}
    new_bases = {base.value for _, op in (*overlay.bases, *overlay.ops) for base in op.extends}
    # Bases go first, so that an entry for one op has the last word.
    for section in sorted(overlay.key_spans, key=lambda section: section != "bases"):
        if keys_of(FileDecl)[section].shapes[0].kind == "named":
            key, node = rest[section]
            written = _entries(node)
            for name, declared in getattr(overlay, keys_of(FileDecl)[section].field):
                if merger.merge(section, name, declared):
                    del written[name.value]
                elif section in _MUST_BE_THERE and not (section == "bases" and name.value in new_bases):
                    merger.report_absent(section, name)
                    del written[name.value]
            rest[section] = key, _mapping(written, node)
    roots = zip([*merger.roots, rest], [*files, overlay], strict=True)
    return [file if root == _entries(file.node) else reread_file(_mapping(root, file.node)) for root, file in roots]


class _Merger:
    def __init__(self, files: Sequence[FileDecl], report: Report, links: Links) -> None:
        self.files = files
        self.report = report
        self.links = links
        self.roots = [_entries(file.node) for file in files]

    def merge(self, section: str, name: Text, declared: Decl | Text) -> bool:
        """Whether there is such an entry."""
        if name.value not in self._names(section):
            return False
        self.links.add(name, self._names(section)[name.value].span)
        if isinstance(declared, Text):
            self._change(section, name.value, lambda _: declared)
        elif section == "bases":
            for op in self._ops_of(name.value):
                self._amend("ops", op, declared)
        else:
            self._amend(section, name.value, declared)
        return True

    def report_absent(self, section: str, name: Text) -> None:
        if not any(file.broken for file in self.files):
            advice = "remove this entry; or, for a new one, define it in a file that the overlay lists under 'include'"
            message = f"there is no {_MUST_BE_THERE[section]} '{name.value}' to amend"
            self.report.error(
                "unknown-name", name.span, message, help=did_you_mean(name.value, self._names(section)) or advice
            )

    def _names(self, section: str) -> dict[str, Text]:
        field = keys_of(FileDecl)[section].field
        return {name.value: name for file in self.files for name, _ in getattr(file, field)}

    def _ops_of(self, base: str) -> list[str]:
        def extending(entries: list[tuple[Text, OpDecl]]) -> list[str]:
            return [name.value for name, each in entries if any(other.value in family for other in each.extends)]

        family, bases = {base}, [entry for file in self.files for entry in file.bases]
        while not family.issuperset(further := extending(bases)):
            family.update(further)
        return extending([entry for file in self.files for entry in file.ops])

    def _amend(self, section: str, name: str, declared: Decl) -> None:
        def amended(node: Node) -> Node:
            under, over = _keys(type(declared), node), _keys(type(declared), declared.node)
            over = {key: entry for key, entry in over.items() if key in declared.key_spans}
            if isinstance(declared, OpDecl | TypeDecl):
                _settle_hooks(under, over, _hook_subject(section, name, under | over, declared))
            for key, (written, child) in over.items():
                under[key] = written, _merged(key, under[key][1], child) if key in under else child
            merged = _mapping(under, node)
            return replace(merged, broken=merged.broken or declared.broken)

        self._change(section, name, amended)

    def _change(self, section: str, name: str, changed: Callable[[Node], Node]) -> None:
        for root in self.roots:
            if section in root and name in (entries := _entries(root[section][1])):
                entries[name] = entries[name][0], changed(entries[name][1])
                root[section] = root[section][0], _mapping(entries, root[section][1])


def _merged(key: str, under: Node, over: Node) -> Node:
    """Parameters are a signature, and so are given whole."""
    if isinstance(under, Mapping) and isinstance(over, Mapping) and over.entries and key != "parameters":
        return _mapping(_entries(under) | _entries(over), over)
    return nodes.Sequence((*_items(under), *_items(over)), over.span) if key in _ADDING_UP else over


def _hook_subject(section: str, name: str, keys: Entries, declared: Decl) -> str:
    """What the functions of listed hooks are named after."""
    if section == "ops":
        return name
    chosen = keys["class"][1] if "class" in keys else None
    suffix = "Type" if section == "types" else "Attr"
    return class_name(Text.at(name, declared.span), chosen if isinstance(chosen, Text) else None, suffix).value


def _settle_hooks(under: Entries, over: Entries, subject: str) -> None:
    """Hooks become maps, which merge. A format and the hooks `parse` and `print` take each other's place."""
    for keys in under, over:
        if "hooks" in keys and not isinstance(node := keys["hooks"][1], Mapping):
            listed = listed_hooks(tuple(kind for kind in _items(node) if isinstance(kind, Text)), subject)
            keys["hooks"] = keys["hooks"][0], Mapping(tuple(listed), node.span)
    if "hooks" in over and "parse" in _entries(over["hooks"][1]):
        under.pop("format", None)
    elif "format" in over and "hooks" in under:
        key, node = under["hooks"]
        kept = {kind: entry for kind, entry in _entries(node).items() if kind not in _SYNTAX_HOOKS}
        under["hooks"] = key, _mapping(kept, node)


def _keys(cls: type[Decl], node: Node) -> Entries:
    """Also where the value of the main key stands alone."""
    if cls.shorthand and not isinstance(node, Mapping):
        key = cls.shorthand.removesuffix("_")
        return {key: (Text.at(key, node.span), node)}
    return _entries(node)


def _entries(node: Node) -> Entries:
    return {key.value: (key, child) for key, child in node.entries} if isinstance(node, Mapping) else {}


def _items(node: Node) -> tuple[Node, ...]:
    """One item may stand alone."""
    if isinstance(node, nodes.Sequence):
        return node.items
    return (node,) if isinstance(node, Text) and node.value not in ("", "~", "null") else ()


def _mapping(entries: Entries, like: Node) -> Mapping:
    is_broken = like.broken if isinstance(like, Mapping) else isinstance(like, nodes.Unreadable)
    return Mapping(tuple(entries.values()), like.span, broken=is_broken)
