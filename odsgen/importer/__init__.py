"""The importer: from TableGen's records to a definition file that compiles, with each loss marked and counted.

`tablegen/` reads the records, `definitions/` turns each into a piece of the file, with `names/` and `cpp/` for the C++
in them, `repair.py` makes it compile, and `document/` lays it out. `importing.py` runs these steps.
"""

from odsgen.importer.errors import ImportFailedError as ImportFailedError
from odsgen.importer.importing import Imported as Imported
from odsgen.importer.importing import import_files as import_files
