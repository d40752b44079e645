"""Loading of dialects for the tests that run generated code."""

from pathlib import Path

import pytest

from odsgen import ir
from odsgen.loading import load_definitions

GOLDEN = Path(__file__).parents[3] / "golden/python"


@pytest.fixture(scope="session")
def golden_folder():
    return GOLDEN


@pytest.fixture(scope="session")
def _loaded():
    context = ir.Context()
    return context, load_definitions([GOLDEN, GOLDEN.parents[2] / "examples/poly/poly.yaml"], context)


@pytest.fixture
def dialects(_loaded):
    """The modules of the golden definitions and of poly, by name, with their context current."""
    with _loaded[0]:
        yield _loaded[1]


@pytest.fixture
def values():
    """`values("i32", "f32")` are block arguments of those types."""
    return lambda *types: ir.Block([ir.parse_type(text) for text in types]).arguments
