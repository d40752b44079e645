"""The JSON Schema of definition files, for editors."""

from odsgen.compiler.emit.schema.render import export_schema

__all__ = ["export_schema"]
