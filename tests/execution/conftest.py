"""Running the body of a function."""

import pytest

from odsgen import execution, ir


@pytest.fixture(scope="session")
def results():
    """`results(text)`: what @main gives, as text."""

    def run(text, *arguments, **options):
        return [str(each) for each in execution.run(ir.parse(text), "main", arguments, **options)]

    return run
