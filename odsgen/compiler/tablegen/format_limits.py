"""The formats that odsgen takes and `mlir-tblgen` refuses."""

from __future__ import annotations

from odsgen.compiler.model.definitions import Format, Op
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.tablegen.text import InexpressibleError


def check_format(op: Op, format: Format) -> None:
    if any(step.target.role is Role.REGION for step in format.inferences) or any(s for _, s in format.before_regions):
        raise InexpressibleError("infers the types of a region's arguments")
