"""Reading IR, types and attributes from text."""

from __future__ import annotations

from odsgen.ir.context import Context
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.reader.attributes import AttributeParser
from odsgen.ir.reader.file_parser import FileParser
from odsgen.ir.structure.collector import rare_full_collections
from odsgen.limits import deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from odsgen.ir.interned import Attribute, Type
    from odsgen_dialects.builtin import ModuleOp

    T = TypeVar("T")


# With `Any` in the result, a variable that first holds a module can still be given another op.
def parse(text: str | Source, context: Context | None = None, *, verify: bool = True) -> ModuleOp | Any:
    """The module in `text`, or a new one around its ops. Raises `ParseError` or `VerificationError`."""
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    source = text if isinstance(text, Source) else Source(text)
    with context or Context.current() as current, rare_full_collections():
        module = FileParser(source, current).file()
        if verify:
            module.verify()
    return module


def parse_type(text: str, context: Context | None = None) -> Type:
    return _parse_whole(text, context, AttributeParser.type)


def parse_attribute(text: str, context: Context | None = None) -> Attribute:
    return _parse_whole(text, context, AttributeParser.attribute)


def _parse_whole(text: str, context: Context | None, read: Callable[[AttributeParser], T]) -> T:
    with context or Context.current() as current, deep_recursion():
        parser = AttributeParser(Source(text), current)
        item = read(parser)
    if parser.peek():
        raise parser.error("unexpected text after the end")
    return item
