"""The `examples` of a definition, which may use values that they do not define, as whole files."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.file_parser import FileParser


class _SnippetParser(FileParser):
    def _finish_names(self) -> None:
        """Undefined values stay in `forward_values`, with the types that their uses give them."""


def as_file(snippet: str) -> str:
    """In a function whose arguments are the undefined values, unless it defines symbols. Raises `ir.ParseError`."""
    parser = _SnippetParser(ir.Source(snippet), ir.Context.current(), use_stencils=False)
    ops = list(parser.file().regions[0].entry)
    undefined = {name: value.type for name, (value, _) in parser.forward_values.items()}
    if not undefined and (not ops or any("OptionalSymbol" in op.traits for op in ops)):
        return snippet + "\n"
    arguments = ", ".join(f"{name}: {type}" for name, type in undefined.items())
    return f"func.func @example({arguments}) {{\n{snippet}\nreturn\n}}\n"
