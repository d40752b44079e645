"""Fixtures and settings that all tests share."""

import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings

INSTALL_LLVM = "apt-get install --no-install-recommends mlir-22-tools libmlir-22-dev llvm-22 llvm-22-tools llvm-22-dev"

# The collector would go through all compiled dialects again and again, for a third of the time.
gc.set_threshold(100_000, 20, 50)

# `pytest --hypothesis-profile thorough` searches longer, from a new seed each time.
settings.register_profile("thorough", max_examples=2000, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=50, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """Keep every test, and every process it starts, away from the user's cache folder and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("ODSGEN_TRACEBACK", raising=False)
        yield


@pytest.fixture(scope="session")
def llvm_tool():
    """`llvm_tool("mlir-opt")` is the path of that tool of LLVM 22; without it the test is skipped."""

    def find(name):
        versioned = name.removesuffix("-22") + "-22"
        return shutil.which(versioned) or pytest.skip(f"{versioned} is not installed: {INSTALL_LLVM}")

    return find
