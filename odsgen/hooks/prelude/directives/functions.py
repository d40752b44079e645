"""Directives for the syntax of functions: visibility, signature and body."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.lazy_pattern import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Entry = tuple[ir.Type, ir.DictionaryAttr | None]

# A guess at a signature without attributes or locations, before a body. Many functions have the same one.
_USUAL_SIGNATURE = lazy_pattern(r"(\([^\n(){/]{0,500}+\)(?: -> \([^\n(){/]{0,500}+\)| -> [^\n(){/]{0,500}+|) ?+)(?=\{)")


def parse_visibility(p: ir.OpParser) -> ir.StringAttr | None:
    return ir.StringAttr.get(p.keyword()) if p.peek_keyword() in ("public", "private", "nested") else None


def print_visibility(p: ir.OpPrinter, op: ir.Operation, visibility: ir.StringAttr | None) -> str:
    return visibility.value if visibility else ""


def parse_function_signature(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[ir.TypeAttr, ir.ArrayAttr | None, ir.ArrayAttr | None]:
    start, usual = p.pos, _USUAL_SIGNATURE.match(p.text, p.pos)
    if usual and (known := p.remembered.get(usual[1])):
        signature, named = known
        for name, offset, type in named:
            arguments.append(ir.Argument(name, start + offset, type))
        p.pos = usual.end()
        return signature, None, None
    count, inputs, results = len(arguments), _parse_arguments(p, arguments), parse_function_results(p)
    signature = ir.TypeAttr.get(ir.FunctionType.get([type for type, _ in inputs], [type for type, _ in results]))
    if usual and p.pos == usual.end():
        p.remembered[usual[1]] = signature, [(each.name, each.offset - start, each.type) for each in arguments[count:]]
        return signature, None, None
    return signature, attribute_array(inputs), attribute_array(results)


def _parse_arguments(p: ir.OpParser, arguments: list[ir.Argument]) -> list[Entry]:
    """`(...)`, in which all arguments are named, and added to `arguments`, or none is."""
    entries: list[Entry] = []
    if plain := p.plain_arguments():
        arguments += plain
        for argument in plain:
            assert argument.type
            entries.append((argument.type, None))
    else:
        p.delimited("(", ")", lambda: parse_function_argument(p, arguments, entries))
    return entries


def parse_function_argument(p: ir.OpParser, arguments: list[ir.Argument], entries: list[Entry]) -> None:
    """Adds the next argument to `entries`, and to `arguments` if it is named."""
    if entries and (p.peek() == "%") != bool(arguments):
        raise p.error("expected SSA identifier" if arguments else "expected type instead of SSA identifier")
    if p.peek() == "%":
        argument = p.argument(typed=True, with_attributes=True)
        assert argument.type
        arguments.append(argument)
        entries.append((argument.type, argument.attributes))
    else:
        offset = p.pos
        entries.append(parse_entry(p))
        p.trailing_location(offset)


def parse_function_results(p: ir.OpParser) -> list[Entry]:
    if not p.accept("->"):
        return []
    return p.delimited("(", ")", lambda: parse_entry(p)) if p.at("(") else [(p.type(), None)]


def parse_entry(p: ir.OpParser) -> Entry:
    """A type, and perhaps attributes."""
    return p.type(), p.dictionary() if p.at("{") else None


def attribute_array(entries: Sequence[Entry]) -> ir.ArrayAttr | None:
    """None if no entry has attributes."""
    for _, given in entries:
        if given and given.entries:
            return ir.ArrayAttr.get([attributes or ir.DictionaryAttr.get({}) for _, attributes in entries])
    return None


def print_function_signature(
    p: ir.OpPrinter,
    op: ir.Operation,
    type: ir.TypeAttr,
    argument_attributes: ir.ArrayAttr | None,
    result_attributes: ir.ArrayAttr | None,
    arguments: Sequence[ir.BlockArgument],
) -> str:
    signature = type.value
    assert isinstance(signature, ir.FunctionType)
    inputs = print_function_arguments(p, signature.inputs, argument_attributes, arguments)
    return f"({inputs}){print_function_results(p, signature.results, result_attributes)}"


def print_function_arguments(
    p: ir.OpPrinter, types: Sequence[ir.Type], attributes: ir.ArrayAttr | None, arguments: Sequence[ir.BlockArgument]
) -> str:
    if not arguments:
        return _typed_entries(p, types, attributes)
    if attributes is None:
        return p._arguments(arguments)
    return ", ".join([p.argument(argument, _entries_at(attributes, argument.index)) for argument in arguments])


def print_function_results(p: ir.OpPrinter, types: Sequence[ir.Type], attributes: ir.ArrayAttr | None) -> str:
    if not types:
        return ""
    text = _typed_entries(p, types, attributes)
    is_plain = len(types) == 1 and type(types[0]) is not ir.FunctionType and not _entries_at(attributes, 0)
    return f" -> {text}" if is_plain else f" -> ({text})"


def _typed_entries(p: ir.OpPrinter, types: Sequence[ir.Type], attributes: ir.ArrayAttr | None) -> str:
    if attributes is None:
        return p.types(types)
    texts = []
    for index, type in enumerate(types):
        text, entries = p.show.spell(type), _entries_at(attributes, index)
        texts.append(f"{text} {p.show.dictionary(entries.items())}" if entries else text)
    return ", ".join(texts)


def _entries_at(attributes: ir.ArrayAttr | None, index: int) -> dict[str, ir.Attribute] | None:
    dictionary = attributes.elements[index] if attributes else None
    return dictionary.entries if isinstance(dictionary, ir.DictionaryAttr) else None


def parse_function_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    start = p.pos
    if p.accept_keyword("attributes"):
        entries = p.dictionary().entries
        for name in ("sym_visibility", "sym_name", "function_type"):
            if name in entries:
                raise p.error(f"'{name}' is an inferred attribute: it belongs in the signature, not here", start)
        attributes.update(entries)


def print_function_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: dict[str, ir.Attribute]) -> str:
    return f"attributes {p.show.dictionary(attributes.items())}" if attributes else ""


def parse_function_body(p: ir.OpParser, arguments: list[ir.Argument]) -> ir.Region:
    if not p.at("{"):
        return ir.Region()
    start, body = p.pos, p.region(arguments)
    if not body.blocks:
        raise p.error("expected non-empty function body", start)
    return body


def print_function_body(
    p: ir.OpPrinter, op: ir.Operation, arguments: Sequence[ir.BlockArgument], body: ir.Region
) -> str:
    return p.region(body, arguments=False) if body.blocks else ""
