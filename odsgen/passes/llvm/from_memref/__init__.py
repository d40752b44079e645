"""`--finalize-memref-to-llvm`: the lowerings of the memref ops, by topic."""

from __future__ import annotations

from odsgen.passes.llvm.from_memref import accesses, allocation, copies, views
from odsgen.passes.llvm.patterns import Lowerings

LOWERINGS = Lowerings()
LOWERINGS.patterns += [each for topic in (accesses, allocation, copies, views) for each in topic.LOWERINGS.patterns]
