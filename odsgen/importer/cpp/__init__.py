"""From the C++ in records to expressions of the rule language."""
