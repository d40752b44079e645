"""The bundled passes. `table` lists them, as does the `table` of each package in here."""
