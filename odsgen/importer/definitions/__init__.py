"""From records to the pieces of a definition: a module for each kind of record."""
