"""The files that the editor has: which are definitions, what they compile to, and whose code may run."""
