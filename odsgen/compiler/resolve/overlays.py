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

_OF_THE_DIALECT = ("summary", "description", "partial", "opaque", "unknown_ops", "properties")
_MUST_BE_THERE = {"bases": "base", "ops": "op", "types": "type", "attributes": "attribute"}
_ADDING_UP = ("extends", "accept")
_SYNTAX_HOOKS = ("parse", "print")


def amend(files: Sequence[FileDecl], overlay: FileDecl, report: Report, links: Links) -> list[FileDecl]:
    """The files with the overlay's entries merged into theirs, and then a file with the entries that are new."""
    merger = _Merger(files, report, links)
    rest = _entries(overlay.node)
    merger.roots[0] |= {key: rest.pop(key) for key in _OF_THE_DIALECT if key in overlay.key_spans}
    new_bases = {base.value for _, op in (*overlay.bases, *overlay.ops) for base in op.extends}
    for section in overlay.key_spans:
        if keys_of(FileDecl)[section].shapes[0].kind == "named":
            key, node = rest[section]
            written = _entries(node)
            for name, declared in getattr(overlay, keys_of(FileDecl)[section].field):
                if merger.merge(section, name, declared):
                    del written[name.value]
                elif section in _MUST_BE_THERE and not (section == "bases" and name.value in new_bases):
                    merger.report_absent(section, name, _entries(node))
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
        else:
            self._amend(section, name.value, declared)
        return True

    def report_absent(self, section: str, name: Text, amended: Entries) -> None:
        """The name was often right before a renaming, and what is merely like it is then another entry."""
        if not any(file.broken for file in self.files):
            advice = "rename or remove this entry; a new one goes in a file that the overlay lists under 'include'"
            if hint := did_you_mean(name.value, self._names(section).keys() - amended, only_slips=True):
                advice = f"{hint} If not, {advice}"
            message = f"there is no {_MUST_BE_THERE[section]} '{name.value}' to amend"
            self.report.error("unknown-name", name.span, message, help=advice)

    def _names(self, section: str) -> dict[str, Text]:
        field = keys_of(FileDecl)[section].field
        return {name.value: name for file in self.files for name, _ in getattr(file, field)}

    def _amend(self, section: str, name: str, declared: Decl) -> None:
        def amended(node: Node) -> Node:
            under, over = _keys(type(declared), node), _keys(type(declared), declared.node)
            over = {key: entry for key, entry in over.items() if key in declared.key_spans}
            if isinstance(declared, TypeDecl):
                _settle_parameters(under, over, declared)
            if isinstance(declared, OpDecl | TypeDecl):
                _settle_hooks(under, over, _hook_subject(section, name, under | over, declared))
            self._remove_traits(under, over)
            for key, (written, child) in over.items():
                under[key] = written, _merged(key, under[key][1], child) if key in under else child
            merged = _mapping(under, node)
            return replace(merged, broken=merged.broken or declared.broken)

        self._change(section, name, amended)

    def _remove_traits(self, under: Entries, over: Entries) -> None:
        """`not Name` takes the entry's traits of that name away, whatever their arguments."""
        if "traits" not in over:
            return
        key, node = over["traits"]
        kept, added = list(_items(under.pop("traits")[1]) if "traits" in under else ()), []
        for trait in _items(node):
            if not (isinstance(trait, Text) and trait.value.startswith("not ")):
                added.append(trait)
                continue
            name, listed = trait.value.removeprefix("not ").strip(), [_trait_name(each) for each in kept]
            if name not in listed:
                advice = (
                    did_you_mean(name, listed) or "one that comes from a base is removed in the entry for that base"
                )
                self.report.error("unknown-name", trait.span, f"there is no trait '{name}' to remove", help=advice)
            kept = [each for each in kept if _trait_name(each) != name]
        over["traits"] = key, nodes.Sequence((*kept, *added), node.span)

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


def _trait_name(trait: Node) -> str:
    return trait.value.partition("<")[0].strip() if isinstance(trait, Text) else ""


def _settle_parameters(under: Entries, over: Entries, declared: TypeDecl) -> None:
    """A type that is kept as text stops being so once it is given parameters or syntax."""
    format = under["format"][1] if "format" in under else None
    is_text = isinstance(format, Text) and "custom<Verbatim>" in format.value
    has_syntax = declared.format or any(kind.value == "parse" for kind, _ in listed_hooks(declared.hooks, ""))
    if is_text and ("parameters" in over or (has_syntax and "dormant_parameters" in under)):
        for key in "parameters", "format":
            under.pop(key, None)
            if dormant := under.pop(f"dormant_{key}", None):
                under[key] = Text.at(key, dormant[0].span), dormant[1]


def _settle_hooks(under: Entries, over: Entries, subject: str) -> None:
    """A format and the hooks `parse` and `print` take each other's place. Two lists add up, and two maps merge."""
    if "hooks" in over and "parse" in _hook_kinds(over["hooks"][1]):
        under.pop("format", None)
    if "hooks" not in under:
        return
    given = _hook_kinds(over["hooks"][1]) if "hooks" in over else []
    replaced = [*given, *(_SYNTAX_HOOKS if "format" in over else ())]
    key, node = under.pop("hooks")
    if isinstance(node, Mapping) or ("hooks" in over and isinstance(over["hooks"][1], Mapping)):
        kept = {kind: entry for kind, entry in _named_hooks(node, subject).items() if kind not in replaced}
        merged: Node = _mapping(kept | (_named_hooks(over["hooks"][1], subject) if "hooks" in over else {}), node)
    else:
        listed = [kind for kind in _items(node) if not (isinstance(kind, Text) and kind.value in replaced)]
        merged = nodes.Sequence((*listed, *(_items(over["hooks"][1]) if "hooks" in over else ())), node.span)
    over["hooks"] = key, merged


def _hook_subject(section: str, name: str, keys: Entries, declared: Decl) -> str:
    """What the functions of listed hooks are named after."""
    if section in ("ops", "bases"):
        return name
    chosen = keys["class"][1] if "class" in keys else None
    suffix = "Type" if section == "types" else "Attr"
    return class_name(Text.at(name, declared.span), chosen if isinstance(chosen, Text) else None, suffix).value


def _named_hooks(node: Node, subject: str) -> Entries:
    listed = listed_hooks(tuple(kind for kind in _items(node) if isinstance(kind, Text)), subject)
    return _entries(node) | {kind.value: (kind, function) for kind, function in listed}


def _hook_kinds(node: Node) -> list[str]:
    return [*_entries(node), *(kind.value for kind in _items(node) if isinstance(kind, Text))]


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
