"""Scripts that the benchmarks start, most of them in a Python that has JAX or xDSL and not odsgen.

Those named `build_with_*` build the IR of `inputs.built`. Their argument is the number of functions.
"""
