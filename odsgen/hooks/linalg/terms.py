"""Terms, which say what the body of a named op computes, and the ops that one comes to for given element types.

A term is an array attribute: a word for its kind, and then its arguments. It is never part of any IR.
"""

from __future__ import annotations

from functools import cache

from odsgen import ir
from odsgen.ir.builtin.integers import is_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen_dialects.linalg import TypeFn

_SORTS = ("floats", "integers", "i1", "complex numbers")  # In the order of `applied_by_type`.


@cache
def element(operand: int) -> ir.ArrayAttr:
    return _term("element", _integer(operand))


def counter(loop: int) -> ir.ArrayAttr:
    return _term("counter", _integer(loop))


def number(value: ir.Attribute, type: ir.Attribute) -> ir.ArrayAttr:
    return _term("number", value, type)


@cache
def converted(term: ir.ArrayAttr, type: ir.Attribute, cast: TypeFn) -> ir.ArrayAttr:
    return _term("converted", term, type, ir.StringAttr.get("u" if cast.name == "cast_unsigned" else "s"))


def applied(name: str, operands: Sequence[ir.Attribute]) -> ir.ArrayAttr:
    return _term("applied", ir.StringAttr.get(name), *operands)


def applied_by_type(
    floats: str, integers: str, bits: str, complex: str, operands: Sequence[ir.Attribute]
) -> ir.ArrayAttr:
    return _term("applied", _names(floats, integers, bits, complex), *operands)


@cache
def _names(*names: str) -> ir.ArrayAttr:
    return ir.ArrayAttr.get(map(ir.StringAttr.get, names))


def _term(kind: str, *arguments: ir.Attribute) -> ir.ArrayAttr:
    return ir.ArrayAttr.get((ir.StringAttr.get(kind), *arguments))


def _integer(value: int) -> ir.IntegerAttr:
    return ir.IntegerAttr.get(ir.IntegerType.get(64), value)


class TermBuilder:
    """Appends the ops of terms to a block that has its arguments. Raises `ValueError` if these do not suit."""

    def __init__(self, block: ir.Block, context: ir.Context) -> None:
        self.block = block
        self.context = context

    def value(self, term: ir.Attribute) -> ir.Value:
        match term.elements if isinstance(term, ir.ArrayAttr) else ():
            case ir.StringAttr(value="element"), ir.IntegerAttr(value=operand):
                if not -len(self.block.arguments) <= operand < len(self.block.arguments):
                    raise ValueError(f"has a definition that computes with operand #{operand}, which it does not take")
                return self.block.arguments[operand]
            case ir.StringAttr(value="counter"), loop:
                return self._add("linalg.index", ir.IndexType.get(), dim=loop)
            case ir.StringAttr(value="number"), ir.IntegerAttr(value=value) | ir.FloatAttr(value=value), type:
                return self._constant(value, self._type(type))
            case ir.StringAttr(value="converted"), source, type, ir.StringAttr(value=sign):
                return self._converted(self.value(source), self._type(type), sign)
            case ir.StringAttr(value="applied"), names, *terms if terms:
                values = {each: self.value(each) for each in dict.fromkeys(terms)}
                operands = [values[each] for each in terms]
                return self._add(_name_for(names, [each.type for each in operands]), operands[-1].type, *operands)
        raise ValueError(f"has a definition that computes with {term}, which is no term")

    def _type(self, given: ir.Attribute) -> ir.Type:
        if isinstance(given, ir.TypeAttr):
            return given.value
        return TermBuilder(ir.Block(self.block.argument_types), self.context).value(given).type

    def _add(self, name: str, type: ir.Type, *operands: ir.Value, **attributes: ir.Attribute) -> ir.Value:
        cls = self.context.op_class(name)
        if cls is None:
            raise ValueError(f"needs '{name}' for its body, which is not defined")
        op = cls.create(operands=operands, results=[type], attributes=attributes)
        self.block.append(op)
        return op.results[0]

    def _constant(self, value: float, type: ir.Type) -> ir.Value:
        if isinstance(type, ir.FloatType):
            return self._add("arith.constant", type, value=ir.FloatAttr.get(type, value))
        if isinstance(type, ir.IntegerType | ir.IndexType) and isinstance(value, int):
            return self._add("arith.constant", type, value=ir.IntegerAttr.get(type, value))
        raise ValueError(f"cannot make the number {value} for elements of type '{type}'")

    def _converted(self, value: ir.Value, to: ir.Type, sign: str) -> ir.Value:
        if value.type is to:
            return value
        if isinstance(to, ir.ComplexType) and isinstance(to.element_type, ir.FloatType):
            return self._add("complex.create", to, *self._complex_parts(value, to.element_type, sign))
        name = _conversion(value.type, to, sign)
        if name is None:
            raise ValueError(f"cannot convert elements of type '{value.type}' to '{to}'")
        return self._add(name, to, value)

    def _complex_parts(self, value: ir.Value, to: ir.FloatType, sign: str) -> list[ir.Value]:
        if not isinstance(value.type, ir.ComplexType):
            return [self._converted(value, to, sign), self._constant(0, to)]
        parts = [self._add(name, value.type.element_type, value) for name in ("complex.re", "complex.im")]
        return [self._converted(part, to, sign) for part in parts]


def _name_for(names: ir.Attribute, types: Sequence[ir.Type]) -> str:
    """The op that `applied` names, or the one that `applied_by_type` has for these operands."""
    if isinstance(names, ir.StringAttr):
        return names.value
    assert isinstance(names, ir.ArrayAttr)
    by_sort = {sort: _name_for(name, ()) for sort, name in zip(_SORTS, names.elements, strict=True)}
    if other := next((type for type in types if type is not types[0]), None):
        raise ValueError(f"cannot combine elements of type '{types[0]}' with those of type '{other}'")
    if name := by_sort.get(_sort(types[0])):
        return name
    taken = ", ".join([sort for sort, name in by_sort.items() if name])
    raise ValueError(f"cannot compute with elements of type '{types[0]}'; it takes {taken}")


def _sort(type: ir.Type) -> str:
    if isinstance(type, ir.IntegerType):
        return "i1" if is_bit(type) else "integers"
    return "floats" if isinstance(type, ir.FloatType) else "complex numbers" if isinstance(type, ir.ComplexType) else ""


def _conversion(source: ir.Type, to: ir.Type, sign: str) -> str | None:
    match source, to:
        case ir.IndexType(), ir.IntegerType():
            return "arith.index_cast"
        case ir.FloatType(), ir.IntegerType():
            return f"arith.fpto{sign}i"
        case ir.IntegerType(), ir.FloatType():
            return f"arith.{sign}itofp"
        case ir.IntegerType(width=old), ir.IntegerType(width=new) if old != new:
            return f"arith.ext{sign}i" if old < new else "arith.trunci"
        case ir.FloatType(width=old), ir.FloatType(width=new) if old != new:
            return "arith.extf" if old < new else "arith.truncf"
    return None
