"""Loops, branches and variables build IR that computes what the same Python would."""

import operator
import random
from collections import defaultdict

import pytest

from odsgen import frontend, ir
from odsgen_dialects import arith, func, scf

I1, I64, F32 = (ir.parse_type(text) for text in ("i1", "i64", "f32"))
OPERATORS = {"arith.addi": operator.add, "arith.subi": operator.sub, "arith.cmpi": operator.lt}


def run_block(block, arguments, known):
    """The operands of its terminator."""
    known.update(zip(block.arguments, arguments, strict=True))
    for op in block:
        given = [known[value] for value in op.operands]
        if op is block.terminator:
            return given
        known.update(zip(op.results, run_op(op, given, known), strict=True))
    return []


def run_op(op, given, known):
    match op:
        case arith.ConstantOp(value):
            return [value.value]
        case scf.IfOp():
            region = op.regions[not given[0]]
            return run_block(region.entry, [], known) if region.blocks else []
        case scf.ForOp():
            carried = given[3:]
            for i in range(*given[:3]):
                carried = run_block(op.region.entry, [i, *carried], known)
            return carried
        case scf.WhileOp():
            while (passed := run_block(op.before.entry, given, known))[0]:
                given = run_block(op.after.entry, passed[1:], known)
            return passed[1:]
    return [OPERATORS[op.name](*given)]


def random_program(rng, depth=3):
    def statement():
        kind = rng.choice(["add", "copy", "sub", *["for", "while", "if", "else"] * (depth > 0)])
        bodies = [random_program(rng, depth - 1) for _ in range(2 * (depth > 0))]
        return kind, [rng.randrange(4) for _ in range(3)], bodies

    return [statement() for _ in range(rng.randrange(4))]


def evaluate(program, x):
    for kind, (a, b, c), bodies in program:
        if kind in ("add", "sub", "copy"):
            x[a] = x[b] if kind == "copy" else x[b] + x[c] if kind == "add" else x[b] - x[c]
        elif kind in ("for", "while"):
            for _ in range(a):
                evaluate(bodies[0], x)
        elif x[a] < x[b] or kind == "else":
            evaluate(bodies[x[a] >= x[b]], x)


def trace(program, x):
    for kind, (a, b, c), bodies in program:
        if kind in ("add", "sub", "copy"):
            x[a].value = x[b] if kind == "copy" else (arith.addi if kind == "add" else arith.subi)(x[b], x[c])
        elif kind == "for":
            for _ in frontend.for_(a):
                trace(bodies[0], x)
        elif kind == "while":
            left = frontend.Variable(a, I64)

            def goes_on(left=left):
                left.value = arith.subi(left, frontend.constant(I64, 1))
                return arith.cmpi("slt", frontend.constant(I64, -1), left)

            with frontend.while_(goes_on):
                trace(bodies[0], x)
        else:
            with frontend.if_(arith.cmpi("slt", x[a], x[b])) as else_:
                trace(bodies[0], x)
            if kind == "else":
                with else_:
                    trace(bodies[1], x)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_program_computes_what_python_does(module, seed):
    program = random_program(random.Random(seed))

    @frontend.function(*[I64] * 4)
    def traced(*arguments):
        variables = [frontend.Variable(each) for each in arguments]
        trace(program, variables)
        return variables

    module.verify()
    for numbers in [1, 20, 300, 4000], [7, -5, 3, -11]:
        found = run_block(traced.op.body.entry, numbers, {})
        evaluate(program, numbers)
        assert found == numbers


@pytest.mark.parametrize("seed", range(4))
def test_variables_without_a_first_value_are_like_the_locals_of_python(module, seed):
    rng, built = random.Random(seed), 0
    for _ in range(60):
        program = [("copy", [2, 0, 0], []), *random_program(rng, 2)]
        program.insert(1, ("else", [0, 1, 0], [[*random_program(rng, 1), ("copy", [3, at, 0], [])] for at in (0, 1)]))

        def traced(first, second, program=program):
            variables = defaultdict(frontend.Variable)
            variables[0].value, variables[1].value = first, second
            trace(program, variables)
            return [variables[at] for at in range(4)]

        if not reads_only_assigned(program, {0, 1}):
            with pytest.raises(ValueError, match="not assigned on every path"):
                frontend.function(I64, I64)(traced)
            continue
        op, built = frontend.function(I64, I64, name=f"f{built}")(traced).op, built + 1
        for numbers in [1, 20], [7, -5]:
            expected = dict(enumerate(numbers))
            evaluate(program, expected)
            assert run_block(op.body.entry, numbers, {}) == [expected[at] for at in range(4)]
    module.verify()
    assert 5 < built < 60


def reads_only_assigned(program, assigned):
    for kind, (a, b, c), bodies in program:
        if not assigned.issuperset(
            {"copy": [b], "add": [b, c], "sub": [b, c], "if": [a, b], "else": [a, b]}.get(kind, [])
        ):
            return False
        if kind in ("add", "sub", "copy"):
            assigned.add(a)
            continue
        ends = [set(assigned), set(assigned)]
        if not all(map(reads_only_assigned, bodies[: 1 + (kind == "else")], ends)):
            return False
        assigned |= ends[0] & ends[1]
    return True


def test_a_variable_that_the_test_of_a_loop_first_assigns_has_a_value_in_and_after_the_loop(module):
    @frontend.function(I64)
    def f(n):
        x, less, scratch = frontend.Variable(n), frontend.Variable(), frontend.Variable(type=I64)

        def goes_on():
            less.value = arith.subi(x, 3)
            return arith.cmpi("slt", 0, less)

        with frontend.while_(goes_on):
            scratch.value = 1
            x.value = arith.subi(less, scratch)
        return x, less

    module.verify()
    assert run_block(f.op.body.entry, [10], {}) == [2, -1]


def test_a_loop_carries_only_what_it_assigns_and_counts_in_the_type_of_its_bounds(module):
    @frontend.function(I64)
    def f(n):
        total, step = frontend.Variable(0, I64), frontend.Variable(n)
        for _ in frontend.for_(2, n):
            total.value = arith.addi(step, total)
        return total

    (loop,) = module.walk(scf.ForOp)
    assert (len(loop.initArgs), loop.lowerBound.type) == (1, I64)
    assert next(module.walk(arith.AddIOp)).lhs is f.op.body.arguments[0]


def test_a_branch_without_results_has_no_else(module):
    @frontend.function(I1)
    def f(flag):
        with frontend.if_(flag):
            frontend.constant(F32, 1)

    module.verify()
    assert "else" not in str(module)


def breaks(flag):
    for _ in frontend.for_(3):
        break


def keeps_its_broken_loop(flag):
    loop = frontend.for_(3)
    next(loop)
    return loop and None


def reads_an_ended_variable(flag):
    with frontend.if_(flag):
        inner = frontend.Variable(flag)
    return inner


def returns_from_a_branch(flag):
    with frontend.if_(flag):
        return frontend.constant(I64, 1)


def delays_else(flag):
    with frontend.if_(flag) as else_:
        pass
    frontend.constant(I64, 1)
    with else_:
        pass


def branches_disagree(flag):
    x = frontend.Variable()
    with frontend.if_(flag) as else_:
        x.value = flag
    with else_:
        x.value = frontend.constant(I64, 1)


def assigns_between_branches(flag):
    x = frontend.Variable()
    with frontend.if_(flag) as else_:
        x.value = flag
    x.value = flag
    with else_:
        pass


def changes_a_type(flag):
    frontend.Variable(flag).value = frontend.constant(I64, 1)


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        (breaks, ValueError, "left by 'break'"),
        (keeps_its_broken_loop, ValueError, "left by 'break'"),
        (reads_an_ended_variable, ValueError, "has ended"),
        (returns_from_a_branch, ValueError, "assign it to a Variable"),
        (delays_else, ValueError, "right after"),
        (branches_disagree, TypeError, "the types 'i1' and 'i64'"),
        (assigns_between_branches, ValueError, "right after"),
        (lambda flag: 1 if frontend.Variable(flag) else 2, TypeError, "use if_ or while_"),
        (lambda flag: func.return_([flag]), ValueError, "builds 'func.return': return the values instead"),
        (lambda flag: frontend.if_(frontend.constant(F32, 1)).__enter__(), TypeError, "the condition of if_: expected"),
        (changes_a_type, TypeError, "of type 'i1', but got one of type 'i64'"),
        (lambda flag: frontend.while_(flag).__enter__(), TypeError, "use a lambda"),
        (lambda flag: next(frontend.for_(3, 0, -1)), ValueError, "step must be positive"),
        (lambda flag: 3, TypeError, "nothing says which type 3 has"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_function(module, body, error, message):
    with pytest.raises(error, match=message):
        frontend.function(I1)(body)
    assert list(module.walk(func.FuncOp)) == []
    assert ir.InsertionPoint.current().block is module.bodyRegion.entry
