"""Up to a limit everything works; past it there is one located error that names it."""

import re
import resource
import subprocess
import sys

import pytest

from odsgen.cli.main import main

FAR_PAST = 100_000
HEAD = "odsgen: 1\ndialect: demo\n"


def nest(opening, middle, closing, depth):
    return opening * depth + middle + closing * depth


def holding(attribute):
    return f'"x.y"() {{a = {attribute}}} : () -> ()'


def with_rule(expression):
    return f"{HEAD}ops:\n  a:\n    attributes: {{n: I64Attr}}\n    rules:\n      r: >-\n        {expression}\n"


def with_constraint(constraint):
    return f"{HEAD}ops:\n  a:\n    attributes:\n      n: >-\n        {constraint}\n"


def with_groups(depth):
    names = ["n", *(f"n{at}" for at in range(1, min(depth, 200)))]
    declared = "".join(f"      {name}: OptionalAttr<I64Attr>\n" for name in names)
    groups = "".join(f"(`k{at}` ${names[at % len(names)]}^ " for at in range(depth)) + ")?" * depth
    return f"{HEAD}ops:\n  a:\n    attributes:\n{declared}    format: >-\n      {groups} attr-dict\n"


IR = {
    "regions": lambda depth: nest('"x.y"() ({\n', "", "}) : () -> ()\n", depth),
    "custom regions": lambda depth: "%c = arith.constant true\n" + nest("scf.if %c {\n", "", "}\n", depth),
    "tuples": lambda depth: holding(nest("tuple<", "i1", ">", depth)),
    "dialect types": lambda depth: holding("!llvm." + nest("array<1 x ", "i1", ">", depth)),
    "arrays": lambda depth: holding(nest("[", "1", "]", depth)),
    "dictionaries": lambda depth: holding(nest("{a = ", "1", "}", depth)),
    "affine maps": lambda depth: holding(f"affine_map<(d0) -> ({nest('(', 'd0', ' floordiv 2)', depth)})>"),
}
DEFINITIONS = {
    "brackets": lambda depth: with_rule(nest("(", "$n > 0", ")", depth)),
    "negations": lambda depth: with_rule(nest("not (", "$n > 0", ")", depth)),
    "sums": lambda depth: with_rule("$n + " * depth + "1 > 0"),
    "constraints": lambda depth: with_constraint(nest("AnyAttrOf<[StrAttr, ", "I64Attr", "]>", depth)),
    "optional groups": with_groups,
}


@pytest.fixture
def opt(tmp_path, capsys):
    def run(text, definition=None):
        (tmp_path / "in.mlir").write_text(text)
        (tmp_path / "demo.yaml").write_text(definition or HEAD)
        flags = ["--defs", str(tmp_path / "demo.yaml")] if definition else []
        status = main(["opt", "--allow-unregistered-dialect", str(tmp_path / "in.mlir"), *flags])
        return (status, *capsys.readouterr())

    return run


def assert_one_error(result, limit):
    status, _, errors = result
    (message,) = re.findall(r"^\S+:\d+:\d+: error: (.*)", errors, re.MULTILINE)
    assert (status, limit in message) == (1, True)


@pytest.mark.parametrize("kind", IR)
def test_ir_at_the_limit_round_trips(opt, kind):
    host_limit = sys.getrecursionlimit()
    status, printed, _ = opt(IR[kind](500))
    assert (status, len(printed) > 1000) == (0, True)
    assert opt(printed) == (0, printed, "")
    assert sys.getrecursionlimit() == host_limit


@pytest.mark.parametrize("kind", IR)
def test_ir_past_the_limit(opt, kind):
    assert_one_error(opt(IR[kind](FAR_PAST)), "500")


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_a_definition_at_the_limit_runs(opt, kind):
    assert opt('"demo.a"() {n = 1} : () -> ()', DEFINITIONS[kind](100))[::2] == (0, "")


@pytest.mark.parametrize("depth", [102, FAR_PAST // 10])
@pytest.mark.parametrize("kind", DEFINITIONS)
def test_a_definition_past_the_limit(opt, kind, depth):
    assert_one_error(opt('"demo.a"() : () -> ()', DEFINITIONS[kind](depth)), "100")


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(
    ("section", "link", "last"), [("constraints", "C{} | I8", "I1"), ("bases", "{{extends: C{}}}", "{}")]
)
def test_a_chain_of_definitions(opt, section, link, last, order):
    def chain(length):
        lines = [*(f"  C{at}: {link.format(at + 1)}\n" for at in range(length)), f"  C{length}: {last}\n"]
        return f"{HEAD}ops: {{a: {{}}}}\n{section}:\n{''.join(order(lines))}"

    assert opt('"demo.a"() : () -> ()', chain(100))[::2] == (0, "")
    assert_one_error(opt('"demo.a"() : () -> ()', chain(500)), "100")


def test_deep_yaml(opt):
    assert_one_error(opt('"demo.a"() : () -> ()', f"{HEAD}x-a: {nest('[', '', ']', FAR_PAST)}"), "64")


def test_an_alias_bomb_in_yaml(opt):
    doubling = "".join(f"x-{at + 1}: &a{at + 1} [*a{at}, *a{at}]\n" for at in range(60))
    assert_one_error(opt('"demo.a"() : () -> ()', f"{HEAD}x-0: &a0 [a]\n{doubling}"), "1,000,000")


def test_long_integers(opt):
    assert "9" * 20_000 in opt(holding("9" * 20_000 + " : i70000"))[1]
    assert_one_error(opt(holding("9" * 20_001 + " : i70000")), "20000")


def capped_opt(text):
    """In a process of its own, so that a failure cannot take the machine's memory."""
    command = [sys.executable, "-m", "odsgen", "opt", "--allow-unregistered-dialect"]
    done = subprocess.run(
        command,
        input=text,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    return done.returncode, done.stdout, done.stderr


def test_a_splat_is_never_expanded():
    splat = "dense<1> : tensor<1000000x1000000xi32>"
    assert splat in capped_opt(f"%0 = arith.constant {splat}")[1]


def test_an_alias_bomb_in_ir():
    doubling = "".join(f"#a{at + 1} = [#a{at}, #a{at}]\n" for at in range(60))
    assert_one_error(capped_opt(f"#a0 = 1\n{doubling}{holding('#a60')}"), "limit")


@pytest.mark.parametrize("given", [1, 20, 100])
def test_deep_optional_groups_round_trip(opt, given):
    definition = with_groups(100).replace(")?", "):(`no`)?")
    line = "demo.a" + "".join(f" k{at} {at}" for at in range(given)) + " no" * (given < 100)
    assert opt(line, definition) == (0, f"module {{\n  {line}\n}}\n\n", "")
