"""Asks z3 whether patterns and traits agree with what their ops compute. It needs the extra `prove`."""
