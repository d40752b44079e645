"""The rule language: from a syntax tree to a typed expression."""
