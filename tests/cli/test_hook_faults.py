"""A fault in a user's hook ends in exit 1, and an error that names the hook and points into the IR."""

from pathlib import Path

import pytest

DEFINITION = """
odsgen: 1
dialect: own
hooks: own_hooks
types:
  box: {parameters: {size: int}, format: "`<` custom<Size>($size) `>`"}
  bag: {hooks: [parse, print]}
ops:
  a:
    operands: {x: I32}
    attributes: {n: AnyAttr}
    results: {r: AnyType}
    format: custom<X>($x) `,` custom<Pair>($n, type($r)) attr-dict
  b: {results: {r: I32}, hooks: [parse, print, result_names]}
"""
I32 = "ir.IntegerType.get(32)"
HOOKS = {
    "parse_size": "p.integer()",
    "print_size": "str(rest[0])",
    "parse_bag_type": "own.BagType.get()",
    "print_bag_type": "''",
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
        ("parse_x", "p.operand() and None", 2, "an operand must be an ir.Reference, but got None"),
        ("parse_pair", "None", 2, "'own.a' cannot use what 'parse_pair' returned"),
        ("parse_pair", "(p.attribute() and 3, p.type())", 2, "attribute 'n' must be an ir.Attribute, but got int"),
        ("parse_pair", "(1, 2, 3)", 2, "too many values to unpack"),
        ("print_x", "None", 2, "'own.a' cannot use what 'print_x'"),
        ("print_pair", "rest[1]", 2, "a printer returns its text"),
        ("parse_b", "None", 1, "'own.b' cannot use what 'parse_b' returned"),
        ("print_b", "3", 1, "'own.b' cannot use what 'print_b' returned"),
        ("result_names_b", "None", 1, "pairs of a value and a str"),
        ("parse_size", "str(p.integer())", 3, "'size' must be an int"),
        ("print_size", "None", 3, "'own.box' cannot use what 'print_size' returned"),
        ("print_bag_type", "None", 4, "'own.bag' cannot use what 'print_bag_type' returned"),
    ],
)
def test_a_wrong_result_is_blamed_on_its_hook(run_with, hook, body, line, words):
    result = run_with(**{hook: body})
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"<stdin>:{line}:")
    assert f"'{hook}'" in result.err
    assert words in result.err


def test_a_wrong_result_type_is_found_where_it_is_first_used(run_with):
    wrong, words = "(p.attribute(), p.keyword())", "a result's type must be an ir.Type, but got str"
    assert f"this 'own.a', in which {words}" in run_with(parse_pair=wrong).err
    assert f"'parse_pair' returned: {words}" in run_with("--mlir-print-op-generic", parse_pair=wrong).err


def test_a_type_that_its_parse_hook_does_not_give_is_not_called_unregistered(run_with):
    assert "the parse hook of 'own.bag' must return the type, but got None" in run_with(parse_bag_type="None").err


@pytest.mark.parametrize(
    ("hook", "note"),
    [
        ("parse_x", "<stdin>:2:6: note: while reading custom op 'own.a'"),
        ("parse_size", "<stdin>:3:6: note: while reading"),
        ("print_b", "<stdin>:1:6: note: while working on this 'own.b'"),
    ],
)
def test_an_exception_names_the_function_around_it_and_the_place_in_the_ir(run_with, hook, note):
    result = run_with(**{hook: "[1 / 0 for _ in 'a']"})
    assert result.status == 1
    assert f"error: '{hook}' raised ZeroDivisionError" in result.err
    assert note in result.err
