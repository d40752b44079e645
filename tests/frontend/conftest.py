"""An empty module for each test to build into."""

import pytest

from odsgen import ir


@pytest.fixture
def module():
    made = ir.parse("")
    with ir.InsertionPoint(made.bodyRegion.entry):
        yield made
