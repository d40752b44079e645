"""A fault in a user's hook ends in exit 1, and an error that names the hook and points into the IR."""

from pathlib import Path

import pytest

DEFINITION = """
odsgen: 1
dialect: own
hooks: own_hooks
types:
  box: {parameters: {size: int}, format: "`<` custom<Size>($size) `>`"}
  crate: {parameters: {sizes: I64ArrayAttr, open: bool}, format: "`<` custom<Crate>($sizes, $open) `>`"}
  bag: {hooks: [parse, print]}
functions:
  widths: {parameters: {type: Type}, returns: List<int>}
ops:
  a:
    operands: {x: I32}
    attributes: {n: AnyAttr}
    results: {r: AnyType}
    rules: {it is narrow: "widths(type($r)) == [8]"}
    format: custom<X>($x) `,` custom<Pair>($n, type($r)) attr-dict
  b: {results: {r: I32}, hooks: [parse, print, result_names]}
"""
I32 = "ir.IntegerType.get(32)"
HOOKS = {
    "parse_size": "p.integer()",
    "print_size": "str(rest[0])",
    "parse_crate": "([p.integer()], False)",
    "print_crate": "str(rest[0].elements[0].value)",
    "parse_bag_type": "own.BagType.get()",
    "print_bag_type": "''",
    "widths": "[8]",
    "parse_x": "p.operand()",
    "print_x": "p.value(rest[1])",
    "parse_pair": "(p.attribute(), p.type())",
    "print_pair": "f'{p.show(rest[1])} {p.show(rest[2])}'",
    "parse_b": f"p.create(own.BOp, [], [], [{I32}])",
    "print_b": "''",
    "result_names_b": "[]",
}
INPUT = """%b = own.b
%a = own.a %b, unit i8
%c = builtin.unrealized_conversion_cast to !own.box<3>
%d = builtin.unrealized_conversion_cast to !own.bag
%e = builtin.unrealized_conversion_cast to !own.crate<3>
"""


@pytest.fixture
def run_with(odsgen):
    def run(flags="", **changed):
        """The results go through a call, so that `check` cannot see what they are."""
        hooks = "".join(f"def {name}(p, *rest):\n    return same({body})\n" for name, body in (HOOKS | changed).items())
        Path("own.yaml").write_text(DEFINITION)
        Path("own_hooks.py").write_text(f"import own\nfrom odsgen import ir\ndef same(x):\n    return x\n{hooks}")
        return odsgen(f"opt --defs own.yaml {flags}", INPUT)

    return run


def test_the_hooks_work_as_they_are(run_with):
    assert "own.a %0, unit i8" in run_with().out


@pytest.mark.parametrize(
    ("hook", "body", "line", "words"),
    [
        ("parse_x", "p.operand() and None", 2, "must return ir.Reference, but gave None"),
        ("parse_x", "p.operand()[0]", 2, "must return ir.Reference, but gave '%b'"),
        ("parse_pair", "None", 2, "must return tuple[ir.Attribute, ir.Type], but gave None"),
        ("parse_pair", "(p.attribute() and 3, p.type())", 2, "but gave 3 in the place of ir.Attribute"),
        ("parse_pair", "(p.attribute(), p.keyword())", 2, "but gave 'i8' in the place of ir.Type"),
        ("parse_pair", "(1, 2, 3)", 2, "but gave (1, 2, 3)"),
        ("print_x", "None", 2, "must return str, but gave None"),
        ("print_pair", "rest[1]", 2, "must return str"),
        ("parse_b", "None", 1, "must return ir.Operation, but gave None"),
        ("parse_b", "p.create(own.BOp, [], [], ['i32'])", 1, "but gave 'i32' in the place of ir.Type"),
        ("print_b", "3", 1, "must return str | None, but gave 3"),
        ("result_names_b", "None", 1, "must return list[tuple[ir.Value, str]]"),
        ("result_names_b", "[(p.r, 1)]", 1, "but gave 1 in the place of str"),
        ("parse_size", "str(p.integer())", 3, "must return int, but gave '3'"),
        ("parse_crate", "(['3'], False)", 5, "but gave '3' in the place of int"),
        ("print_size", "None", 3, "must return str"),
        ("parse_bag_type", "None", 4, "must return ir.Type, but gave None"),
        ("print_bag_type", "None", 4, "must return str"),
        ("widths", "[1, None]", 2, "must return tuple[int, ...], but gave None in the place of int"),
    ],
)
def test_a_wrong_result_is_blamed_on_its_hook(run_with, hook, body, line, words):
    result = run_with(**{hook: body})
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"<stdin>:{line}:")
    assert f"'{hook}'" in result.err
    assert words in result.err


def test_any_iterable_does_for_a_list(run_with):
    assert run_with(widths="iter([8])", result_names_b="((p.r, name) for name in 'x')").out.count("%x") == 2


@pytest.mark.parametrize(
    ("hook", "note"),
    [
        ("parse_x", "<stdin>:2:6: note: while reading custom op 'own.a'"),
        ("parse_size", "<stdin>:3:49: note: while reading this type"),
        ("widths", "<stdin>:2:6: note: while working on this 'own.a'"),
        ("print_b", "<stdin>:1:6: note: while working on this 'own.b'"),
    ],
)
def test_an_exception_names_the_function_around_it_and_the_place_in_the_ir(run_with, hook, note):
    result = run_with(**{hook: "[1 / 0 for _ in 'a']"})
    assert result.status == 1
    assert f"error: '{hook}' raised ZeroDivisionError" in result.err
    assert note in result.err
