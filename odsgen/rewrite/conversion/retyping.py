"""A pattern for ops that stay what they are while their types change: functions, calls, branches, loops."""

from __future__ import annotations

from odsgen.ir import ArrayAttr, Dialect, FunctionType, Region, TypeAttr
from odsgen.rewrite.conversion.types import signature_of
from odsgen.rewrite.patterns import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import ModuleType
    from typing import Any

    from odsgen.ir import Attribute, Operation
    from odsgen.rewrite.conversion.rewriter import ConversionRewriter
    from odsgen.rewrite.patterns import Root


def retyping_pattern(*ops: Root | Dialect | ModuleType) -> Pattern:
    """Converts the operands, results, block arguments and function signature of those ops, and nothing else.

    A dialect stands for all its ops. Mark them legal `when=converter.is_legal`.
    """
    return Pattern(tuple([root for each in ops for root in _roots_of(each)]), _retype, name="retype")


def _roots_of(named: Any) -> Iterable[Root]:
    dialect = getattr(named, "DIALECT", named)
    return dialect.ops.values() if isinstance(dialect, Dialect) else [named]


def _retype(op: Operation, rewriter: ConversionRewriter) -> bool:
    if rewriter.converter.is_legal(op):
        has_rules = bool(rewriter.converter._rules)
        return rewriter.decline(
            "it has no type to convert" if has_rules else "the conversion was given no type converter"
        )
    for key, values in (("operandSegmentSizes", op.operands), ("resultSegmentSizes", op.results)):
        if key in op.attributes and any(len(rewriter.expand_type(value.type)) != 1 for value in values):
            return rewriter.decline(f"the number of its values would change, and with it '{key}'")
    result_types = [rewriter.expand_type(result.type) for result in op.results]
    attributes = {**op.attributes, **_converted_signature(op, rewriter)}
    new = type(op).create(
        operands=rewriter.converted_all(op.operands),
        results=[type for types in result_types for type in types],
        attributes=attributes,
        regions=[Region() for _ in op.regions],
        successors=op.successors,
    )
    rewriter.insert(new)
    for old_region, region in zip(op.regions, new.regions, strict=True):
        rewriter.inline_region(old_region, region)
        for block in region.blocks:
            rewriter.convert_signature(block)
    results = iter(new.results)
    rewriter.replace_op_with_groups(op, [[next(results) for _ in types] for types in result_types])
    return True


def _converted_signature(op: Operation, rewriter: ConversionRewriter) -> dict[str, Attribute]:
    signature = signature_of(op)
    if signature is None:
        return {}
    changed: dict[str, Attribute] = {}
    sides = []
    for key, types in (("arg_attrs", signature.inputs), ("res_attrs", signature.results)):
        groups = [rewriter.expand_type(type) for type in types]
        sides.append([type for group in groups for type in group])
        if isinstance(old := op.attributes.get(key), ArrayAttr):
            changed[key] = ArrayAttr.get(
                [each for each, group in zip(old.elements, groups, strict=True) for _ in group]
            )
    return {**changed, "function_type": TypeAttr.get(FunctionType.get(*sides))}
