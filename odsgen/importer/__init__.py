"""The importer: from TableGen's records to a definition file that compiles, with each loss marked and counted."""

from odsgen.importer.dialects import Imported
from odsgen.importer.errors import ImportFailedError
from odsgen.importer.files import import_files

__all__ = ["ImportFailedError", "Imported", "import_files"]
