"""An op's dictionary of attributes, for syntax that has set some of them in other ways."""

from __future__ import annotations

from odsgen import ir


def add_dictionary(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    """Reads `{...}`. Unlike `p.attribute_dictionary`, it refuses a name that `attributes` already has."""
    for name, value in p.dictionary().entries.items():
        if name in attributes:
            raise p.error(f"attribute '{name}' occurs more than once in the attribute list", p.op_offset)
        attributes[name] = value
