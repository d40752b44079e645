"""The JSON Schema of definition files, for editors."""

from odsgen.compiler.emit.schema.render import export_schema as export_schema
