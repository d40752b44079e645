"""Fixtures and settings that all tests share."""

import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.resources import DEFS

INSTALL_LLVM = "apt-get install --no-install-recommends mlir-22-tools libmlir-22-dev llvm-22 llvm-22-tools llvm-22-dev"

# The collector would go through all compiled dialects again and again, for a third of the time.
gc.set_threshold(100_000, 20, 50)

# `pytest --hypothesis-profile thorough` searches longer, from a new seed each time.
settings.register_profile("thorough", max_examples=2000, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=50, derandomize=True, database=None)
settings.load_profile("quick")
# Hypothesis would parse every loaded module for constants to draw. That takes seconds, and makes a test's cases
# depend on which tests ran before it.
providers.is_local_module_file = lambda path: False


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """Keep every test, and every process it starts, away from the user's cache folder and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("ODSGEN_TRACEBACK", raising=False)
        yield


@pytest.fixture(scope="module", autouse=True)
def _collected_once():
    """What outlives a test file is mostly kept for good, so no later collection need go through it."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def _bundled_compiled():
    dialects = compile_definitions([DEFS], report := Report()).dialects
    return dialects, list(report.diagnostics)


@pytest.fixture(scope="session")
def bundled(_bundled_compiled):
    """The models of the bundled dialects. They take seconds to compile, so all tests share them."""
    return _bundled_compiled[0]


@pytest.fixture(scope="session")
def bundled_findings(_bundled_compiled):
    return _bundled_compiled[1]


@pytest.fixture(scope="session")
def llvm_tool():
    """`llvm_tool("mlir-opt")` is the path of that tool of LLVM 22; without it the test is skipped."""

    def find(name):
        versioned = name.removesuffix("-22") + "-22"
        return shutil.which(versioned) or pytest.skip(f"{versioned} is not installed: {INSTALL_LLVM}")

    return find
