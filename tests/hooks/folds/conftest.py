"""Canonicalizing the body of a function."""

import textwrap

import pytest

from odsgen import ir
from odsgen.passes.general.canonicalize import canonicalize


def canonical_lines(arguments, body):
    """What is left of the body. Values are kept alive by unregistered ops, which are shown as `use(...)`."""
    body = textwrap.dedent(body).strip()
    end = "" if "return" in body else "return"
    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse(f"func.func @f({arguments}) {{\n{body}\n{end}\n}}")
        canonicalize(module, test_convergence=True)
        module.verify()
    lines = [line.partition("  //")[0].strip() for line in str(module).splitlines()[2:-2]]
    shown = [line.partition(" : (")[0].replace('"t.use"', "use") if '"t.use"' in line else line for line in lines]
    return shown[:-1] if end else shown


@pytest.fixture(scope="session")
def simplified():
    return canonical_lines


@pytest.fixture(scope="session")
def value_of():
    """`value_of(arguments, body, type)`: the one line that defines `%r`, or what `%r` has become if there is none."""

    def find(arguments, body, type):
        *lines, use = canonical_lines(arguments, f'{textwrap.dedent(body)}\n"t.use"(%r) : ({type}) -> ()')
        return "; ".join(line.partition(" = ")[2] or line for line in lines) or use[4:-1]

    return find
