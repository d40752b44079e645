"""Which of an op's operands can be given as plain numbers, and the code that tells the runtime their types."""

from __future__ import annotations

from collections.abc import Mapping

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.inference import Unbuilt
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.private_names import private_name
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Inference, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.python_names import member_name

_HAVE_CONSTANTS = """Type IntegerType IndexType FloatType ComplexType ShapedType RankedType TensorType RankedTensorType
    VectorType"""


@frozen.entity
class NumberType:
    """The last arguments of `rt.operand`: what has the same type, and else a function and what it is called with."""

    arguments: tuple[py.Expr, ...]
    reads_attributes: bool = False


def number_type(
    module: Module, op: Op, part: Part, names: Mapping[Part, str], attributes: str = ""
) -> NumberType | None:
    """`names` has the code for the operands and results at hand, and `attributes` that for the dict of those."""
    cls = part.sort.leaf.cls
    if part.role is not Role.OPERAND or part.arity is Arity.NESTED:
        return None
    if cls and (cls.dialect or cls.name not in _HAVE_CONSTANTS.split()):
        return None
    alike = _alike(op, part)
    steps = [step for step in op.equations if step.target in alike and _copied(step) is None]
    is_fixed = bool(steps) and steps[0].exact and not ex.parts_in(steps[0].value) and not steps[0].value.sort.item
    is_uniform = any(step.target is part and not step.value.sort.item for step in op.equations)
    others = [each for each in alike if each is not part or (part.is_list and is_uniform)]
    peers = () if is_fixed else tuple(dict.fromkeys(names[each] for each in others if each in names))
    for step in steps:
        if step.value.sort.item and step.target is not part:
            continue
        sources = [_at_hand(op, need, names) if need not in alike else None for need in step.needs]
        reads = any(each.role is Role.ATTRIBUTE for each in ex.parts_in(step.value))
        if all(sources) and (attributes or not reads) and (function := _function(module, op, step, reads, names)):
            passed = py.tuple_of(filter(None, [*sources, attributes * reads]))
            return NumberType((py.tuple_of(peers), function, *py.without_trailing([passed], py.EMPTY)), reads)
    return NumberType((py.tuple_of(peers),)) if peers else None


def _typed(value: ex.Expr) -> Part | None:
    """The part whose type, or list of types, the value is."""
    match value:
        case ex.Call("type", (ex.PartRef(part) | ex.Call("listed", (ex.PartRef(part),)),)):
            return part if part.role in (Role.OPERAND, Role.RESULT) and part.arity is not Arity.NESTED else None
    return None


def _copied(step: Inference) -> Part | None:
    """The part whose one type each item of the target has."""
    match step.value:
        case ex.Call("index", (items, ex.Literal(0))):
            return _typed(items)
    return None if step.value.sort.item else _typed(step.value)


def _alike(op: Op, part: Part) -> list[Part]:
    """It, and the parts that the rules give the same type, directly or through others."""
    found = [part]
    for known in found:
        copied = (_copied(step) for step in op.equations if step.target is known)
        found += [other for other in dict.fromkeys(copied) if other and other not in found]
    return found


def _at_hand(op: Op, part: Part, names: Mapping[Part, str]) -> str | None:
    """The code for the part, or for one of its type. `results=` is a list, even of one."""
    usable = (each for each in (_alike(op, part) if not part.is_list else [part]) if each.is_list == part.is_list)
    return next((names[each] for each in usable if each in names and (each.is_list or names[each] != "results")), None)


def _function(
    module: Module, op: Op, step: Inference, reads_attributes: bool, names: Mapping[Part, str]
) -> py.Expr | None:
    """Of the types that the step needs. None if it needs more of an operand, such as how many there are."""
    if not ex.parts_in(step.value):
        # mypy takes a variable of the lambda for the parameter of that name, until it is bound.
        taken = [*names.values(), *(member_name(part.name) for part in op.parts)]
        return py.deferred(Translator(module, taken=taken).constant(step.value))
    if _typed(step.value):
        return "rt.pairwise"
    unbuilt = Unbuilt(module, op, "cls")
    target = replace(step.target, arity=Arity.VARIADIC if step.value.sort.item else Arity.ONE)
    parameters = [*map(unbuilt.type_variable, step.needs), *["attributes"] * reads_attributes]
    body = [*unbuilt.infer([replace(step, target=target)]), py.returning(unbuilt.type_variable(target))]
    if any(each.role is not Role.ATTRIBUTE for each in unbuilt.variables):
        return None
    declared = [py.parameter(name, module.typing("Any")) for name in ("cls", *parameters)]
    view = module.function_view(private_name(f"type of {target.name}"), declared, module.anything(), body, depth=0)
    return module.add_helper(view)
