"""Programs that build, verify and print the IR of `inputs.built`. Their argument is the number of functions."""
