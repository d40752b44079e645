"""The bundled passes, which `table` lists. They are run by name: their modules are not public."""
