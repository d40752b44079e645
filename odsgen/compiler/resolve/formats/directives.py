"""`custom<Name>(...)`: a pair of hooks, with a declared signature or without."""

from __future__ import annotations

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load.declarations import DirectiveDecl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.expressions import Arity, Role
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.python_types import annotation, with_arity
from odsgen.compiler.model.sorts import BOOL
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.formats.pieces import parameter_names, repeats
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.namespace import Entry, Namespace
from odsgen.compiler.resolve.scope import Scope, check_count
from odsgen.compiler.syntax.tree import Node

_ARITY_WORDS = {Arity.ONE: "{}", Arity.OPTIONAL: "optional {}", Arity.VARIADIC: "{}s", Arity.NESTED: "{} groups"}
_KINDS = (
    *(words.format(noun) for noun in ("operand", "type", "region", "successor") for words in _ARITY_WORDS.values()),
    *("attribute", "parameter", "arguments", "attr-dict", "array", "string array"),
    *(f"list of {items}" for items in ("strings", "integers", "types", "attributes")),
)


def resolve_custom(node: Node, arguments: tuple[fm.Element, ...], scope: Scope) -> fm.Custom:
    space, name = scope.space, node.word.rpartition(".")[2]
    entry = space.directives.find(node.word)
    if entry and entry.space is not space and _is_in_hook_module(node.word, space):
        entry = None
    if entry is None and ("." in node.word or not hooks.listed_modules(space)):
        try:
            entry = space.directives.get(node.word, node.word_span)
        except Mistake as mistake:
            if mistake.diagnostic.help:
                raise
    if entry:
        space.link(node, entry)
        if entry.decl.broken:
            raise AlreadyReported
        if entry.decl.parameters:
            _check_arguments(entry, node, arguments)
    declared, home = (entry.decl, entry.space) if entry else (None, space)
    module, naming = (entry.decl.module, entry.name.span) if entry else (None, node.word_span)
    parse, print_ = (
        hooks.resolve_hook(home, f"{verb}_{snake_case(name)}", node.span, signature, module=module, named_at=naming)
        for verb, signature in _signatures(arguments, is_op=scope.is_op).items()
    )
    if entry and not (entry.decl.parameters or parse.told):
        check_count(node, [])
    if declared and declared.local:
        parse, print_ = replace(parse, is_local=True), replace(print_, is_local=True)
    starts = tuple(token.value for token in declared.starts) if declared else ()
    is_optional, kinds = bool(declared and declared.optional), tuple(map(_exact_kind, arguments))
    return fm.Custom(node.span, fm.Directive(name, parse, print_, is_optional, starts, kinds), arguments)


def _is_in_hook_module(name: str, space: Namespace) -> bool:
    """Functions of the dialect's own hide a directive of the prelude, as a declaration would."""
    return "." not in name and all(hooks.defines(space, f"{verb}_{snake_case(name)}") for verb in ("parse", "print"))


def _check_arguments(entry: Entry[DirectiveDecl], node: Node, arguments: tuple[fm.Element, ...]) -> None:
    names = [name.value for name in parameter_names(entry.decl)]
    further = repeats(entry.decl, node)
    check_count(node, names + names[-1:] * further)
    typed = [parameter for parameter in entry.decl.parameters if isinstance(parameter, tuple)]  # All or none are.
    for (name, kinds), argument in zip(typed + typed[-1:] * further, arguments, strict=False):
        check_kinds(kinds)
        allowed = [kind.strip() for kind in kinds.value.replace("truth value", "bool").split("|")]
        if argument_kind(argument) not in allowed and _exact_kind(argument) not in allowed:
            message = f"'{name.value}' of directive '{node.word}' takes {kinds.value}, not {argument_kind(argument)}"
            raise Mistake("bad-format", argument.span, message)


def _exact_kind(element: fm.Element) -> str:
    """As `argument_kind`, but of an attribute or parameter that is a list it says what the items are."""
    part = element.part if isinstance(element, fm.Variable) else None
    if part and part.role is Role.PARAMETER and str(part.sort) in _KINDS and part.sort.item:
        return str(part.sort)
    if part and part.role is Role.ATTRIBUTE and part.sort.cls and part.sort.cls.name == "ArrayAttr":
        item = part.constraint.item.sort.cls if part.constraint and part.constraint.item else None
        return "string array" if item and item.name == "StringAttr" else "array"
    return argument_kind(element)


def check_kinds(kinds: Text) -> None:
    """What a directive's declaration gives for one parameter."""
    for kind in (written.strip().removeprefix("ref ") for written in kinds.value.split("|")):
        if kind not in _KINDS and not kind.startswith("constant "):
            advice = did_you_mean(kind, _KINDS) or "write a kind such as operands, optional type or constant string"
            raise Mistake("unknown-name", kinds.span, f"unknown kind of argument '{kind}'", help=advice)


def argument_kind(element: fm.Element) -> str:
    """As a directive's declaration names it."""
    match element:
        case fm.Ref(target=target):
            return f"ref {argument_kind(target)}"
        case fm.TypeOf(subject=fm.Variable(part=part)):
            return _ARITY_WORDS[part.arity].format("type")
        case fm.Variable(part=part) if part.role in (Role.ATTRIBUTE, Role.PARAMETER):
            return str(part.role.value)
        case fm.Variable(part=part):
            return _ARITY_WORDS[part.arity].format(part.role.value)
        case fm.Constant(value=value):
            return f"constant {'bool' if value.sort == BOOL else value.sort}"
    return "arguments" if isinstance(element, fm.Arguments) else "attr-dict"


def _signatures(arguments: tuple[fm.Element, ...], *, is_op: bool) -> dict[str, Signature]:
    """The parser is given what is known or is to be filled, and returns the rest. The printer is given everything."""
    named = [(_name(argument, at), argument) for at, argument in enumerate(arguments)]
    inputs = [
        f"{name}: {_annotation(a, parsing=True)}" for name, a in named if not isinstance(a, fm.Variable | fm.TypeOf)
    ]
    outputs = [_annotation(a, parsing=True) for a in arguments if isinstance(a, fm.Variable | fm.TypeOf)]
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else outputs[0] if outputs else "None"
    printed = [f"{name}: {_annotation(argument, parsing=False)}" for name, argument in named]
    reader, writer = (
        ("ir.OpParser", ["p: ir.OpPrinter", "op: ir.Operation"])
        if is_op
        else ("ir.AttributeParser", ["show: ir.Speller"])
    )
    return {"parse": Signature((f"p: {reader}", *inputs), returns), "print": Signature((*writer, *printed), "str")}


def _name(element: fm.Element, position: int) -> str:
    match element:
        case fm.Ref(target=target):
            return _name(target, position)
        case fm.TypeOf(subject=subject):
            return f"{_name(subject, position)}_type"
        case fm.Variable(part=part):
            return part.name
        case fm.Arguments():
            return "arguments"
    return "attributes" if isinstance(element, fm.AttrDict) else f"constant_{position}"


def _annotation(element: fm.Element, *, parsing: bool) -> str:
    match element:
        case fm.Ref(target=target):
            return _annotation(target, parsing=parsing)
        case fm.TypeOf(subject=fm.Variable(part=part)):
            return with_arity("ir.Type", part.arity)
        case fm.Variable(part=part) if part.role is Role.OPERAND and parsing:
            return with_arity("ir.Reference", part.arity)
        case fm.Variable(part=part):
            return annotation(part.sort, optional=part.may_be_absent)
        case fm.Constant(value=value):
            return annotation(value.sort)
        case fm.Arguments():
            return "list[ir.Argument]" if parsing else "Sequence[ir.BlockArgument]"
    return "dict[str, ir.Attribute]"
