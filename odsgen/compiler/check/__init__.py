"""The analysis: mistakes in definitions that resolve, and would only show when the generated code is used."""
