"""Makes dialects out of definition files at run time, with no `odsgen gen` step."""

from odsgen.loading.errors import DefinitionError
from odsgen.loading.loader import add_definitions, load_definitions

__all__ = ["DefinitionError", "add_definitions", "load_definitions"]
