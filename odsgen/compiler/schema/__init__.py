"""The JSON Schema of definition files, for editors."""

from odsgen.compiler.schema.render import export_schema

__all__ = ["export_schema"]
