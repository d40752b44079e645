"""On random constants, the fold, the interpreter, the prover and mlir-opt agree about what each op computes."""

import random
import subprocess

import pytest
import z3

from odsgen import execution, ir
from odsgen.compiler import resources
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Role
from odsgen.compiler.model.python_names import member_name
from odsgen.evaluation.catalog import load_catalog
from odsgen.evaluation.evaluator import Evaluator
from odsgen.passes.general.canonicalize import canonicalize
from odsgen.proving.claims import Claim
from odsgen.proving.graphs import FLOATS, WIDTHS, Graph, Typing
from odsgen.proving.instances import Instance
from odsgen.proving.terms import values
from odsgen.proving.terms.evaluation import OpenEvaluator
from odsgen.proving.terms.truths import all_of
from odsgen.rewrite.meanings import attribute_of

from .test_agreement import INTEGER_PREDICATES, numbered, random_operand, returned_constants, width

TYPES = [*(f"i{bits}" for bits in WIDTHS), "index", *FLOATS]
UNDEFINED, POISON = "undefined", "poison"
# z3 is told nothing of these, and C's library may round them otherwise for an f32.
NAMES = """cbrt exp exp2 expm1 log log2 log10 log1p erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
    powf atan2 fpowi sincos"""
LIBRARY = {f"math.{name}" for name in NAMES.split()}
NOT_FOR_Z3 = {*LIBRARY, "math.ipowi", "arith.remf", "arith.scaling_extf", "arith.scaling_truncf"}


class Bundled:
    def __init__(self):
        paths = [resources.DEFS / f"{name}.yaml" for name in ("arith", "index", "math")]
        compilation = compile_definitions(paths, Report())
        self.plain = Evaluator(load_catalog(compilation))
        self.find_definition = compilation.dialects[0].find_definition
        self.typing = Typing(self.evaluator())
        self.ops = [op for dialect in compilation.dialects for op in dialect.ops if op.meaning]

    def evaluator(self):
        return OpenEvaluator(self.plain, self.find_definition)

    def graphs(self, op, rng):
        """The op at every width; of a cast, some pairs of widths."""
        match = pt.Producer(op, ())
        graph, types = Graph(match), list(map(ir.parse_type, TYPES))
        choices = [[node.type for node in graph.root.values] for _ in self.typing.assignments(graph, types)]
        for choice in rng.sample(choices, min(len(choices), len(TYPES))):
            graph = Graph(match)
            for node, type in zip(graph.root.values, choice, strict=True):
                node.type = type
            yield Claim("pattern", "", "", op.span, match, (), None), graph


def random_attributes(op, rng):
    for part in op.of_role(Role.ATTRIBUTE):
        if part.is_unit:
            yield from [part.name] * rng.randrange(2)
        elif part.sort.enum and not (part.may_be_absent and rng.random() < 0.3):
            yield f"{part.name} = {rng.choice(part.sort.enum.cases)[1]} : i{part.sort.enum.width}"
        elif part.name == "pred":
            yield f"pred = #index<cmp_predicate {rng.choice(INTEGER_PREDICATES)}>"
        elif part.name == "overflowFlags":
            yield f"overflowFlags = #arith.overflow<{rng.choice(['none', 'nsw', 'nuw', 'nsw, nuw'])}>"
        elif part.name == "fastmath":
            yield f"fastmath = #arith.fastmath<{rng.choice(['none', 'none', 'none', 'nnan', 'ninf'])}>"


def function(number, call, operands, attributes):
    inputs, outputs = ([str(node.type) for node in call.nodes(role)] for role in (Role.OPERAND, Role.RESULT))
    lines = [f"%{at} = arith.constant {each}" for at, each in enumerate(operands)]
    signature = f"({', '.join(inputs)}) -> ({', '.join(outputs)})"
    lines.append(
        f'%r:{len(outputs)} = "{call.op.name}"({numbered("%", inputs)}) {{{", ".join(attributes)}}} : {signature}'
    )
    returned = f"return {numbered('%r#', outputs)} : {', '.join(outputs)}"
    return "\n".join([f"func.func @f{number}() -> ({', '.join(outputs)}) {{", *lines, returned, "}"])


def plainly(result):
    """Any NaN is as good as another."""
    if isinstance(result, ir.FloatAttr) and result.value != result.value:
        return "nan"
    return POISON if isinstance(result, execution.Poison) else result


def interpreted(function):
    try:
        return list(map(plainly, execution.run(function)))
    except execution.ExecutionError as error:
        assert "undefined behaviour" in str(error)
        return UNDEFINED


def proved(instance, op, operands):
    """The prover's terms for any operands and attributes, at these."""
    call, solver = instance.graph.root, z3.SimpleSolver()
    for node, operand in zip(instance.graph.inputs, operands, strict=True):
        solver.add(values.equal(node.element, operand.value, is_identity=True))
    for part in call.op.of_role(Role.ATTRIBUTE):
        solver.add(values.equal(call.parts[part], getattr(op, member_name(part.name))))
    assert solver.check() == z3.sat
    model = solver.model()
    for name, meant in (each.children() for each in instance.matched.named):
        model.update_value(name, model.eval(meant, model_completion=True))
    if not values.value_in(model, all_of(instance.matched.is_defined)):
        return UNDEFINED
    numbers = [(node.type, values.value_in(model, node.element)) for node in instance.matched.results]
    return [POISON if number is None else plainly(attribute_of(type, [number])) for type, number in numbers]


@pytest.fixture(scope="module", params=[1, pytest.param(4, marks=pytest.mark.slow)])
def rows(request):
    """How many sets of operands each op gets at each type."""
    return request.param


@pytest.fixture(scope="module")
def cases(rows):
    """The text of each function, its op's name, and what the interpreter and the prover make of it."""
    rng, bundled, found = random.Random(17), Bundled(), []
    for op in bundled.ops:
        for claim, graph in bundled.graphs(op, rng):
            instance = None if op.name in NOT_FOR_Z3 else Instance(claim, graph, bundled.typing, bundled.evaluator())
            for _ in range(rows):
                operands = [random_operand(rng, op.name, str(node.type)) for node in graph.inputs]
                text = function(len(found), graph.root, operands, list(random_attributes(op, rng)))
                parsed = ir.parse(text).regions[0].entry.first_op
                made = parsed.body.entry.operations[-2]
                found.append((text, op, interpreted(parsed), instance and proved(instance, made, operands)))
    return found


def folded_by(simplify, cases):
    module = simplify("\n".join(text for text, *_ in cases))
    return [None if None in results else list(map(plainly, results)) for results in returned_constants(module)]


def test_the_prover_agrees_with_the_interpreter(cases, rows):
    compared = [(text, ran, by_z3) for text, _, ran, by_z3 in cases if by_z3]
    assert [(text, ran, by_z3) for text, ran, by_z3 in compared if ran != by_z3] == []
    assert len(compared) > 625 * rows
    assert sum(ran == UNDEFINED for _, ran, _ in compared) > 5 * rows < sum(ran == [POISON] for _, ran, _ in compared)


def test_the_folds_agree_with_the_interpreter(cases):
    def simplify(text):
        canonicalize(module := ir.parse(text))
        return module

    for (text, op, ran, _), folded in zip(cases, folded_by(simplify, cases), strict=True):
        if ran != UNDEFINED and POISON not in ran:  # Otherwise anything is right, and a pattern may apply.
            may_stay = "fold_if" in op.meaning.conditions or op.has_trait("AnyIndexWidth")
            assert folded == ran or (folded is None and may_stay), text


def is_close(ours, theirs):
    if not (isinstance(ours, ir.FloatAttr) and isinstance(theirs, ir.FloatAttr)):
        return ours == theirs
    return abs(ours.bits - theirs.bits) <= 2 * (width(str(ours.type)) == 32)


def test_mlir_agrees_with_the_interpreter(llvm_tool, cases):
    def simplify(text):
        command = [llvm_tool("mlir-opt"), "--canonicalize"]
        return ir.parse(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)

    compared, wrong = 0, []
    for (text, op, ran, _), folded in zip(cases, folded_by(simplify, cases), strict=True):
        if folded and ran != UNDEFINED and POISON not in ran:
            compared += 1
            if not (all(map(is_close, ran, folded)) if op.name in LIBRARY else ran == folded):
                wrong.append((text, ran, folded))
    assert wrong == []
    assert compared > 0.6 * len(cases)
