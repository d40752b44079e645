"""Assembly formats: from a syntax tree to elements that write each part once."""
