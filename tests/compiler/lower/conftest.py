"""Options for searching longer than the suite does."""

import os

import pytest


@pytest.fixture(scope="session")
def seed():
    """`ODSGEN_TEST_SEED=7 pytest tests/compiler/lower` tries other rules."""
    return int(os.environ.get("ODSGEN_TEST_SEED", "1"))
