"""Each kind of mistake is reported once, at its place, with its code and cure. `§` marks each place."""

import pytest

U = "unknown-name"


def op(*lines):
    return "ops:\n  a:\n" + "".join(f"    {line}\n" for line in lines)


def rule(expression):
    return op("operands: {lhs: AnyTensor, rhs: AnyTensor}", "rules:", "  r: >-", f"    {expression}")


def form(format):
    return op("operands: {lhs: I32, rest: Optional<I32>}", "traits: [Terminator]", "format: >-", f"  {format}")


def builder(text):
    return op("operands: {x: I32}", "results: {r: AnyType}", "builders:", f"  {text}")


# The definition, and for each mark the code and some words of the message or help.
CASES = {
    "constraint": (op("operands: {x: §AnyTensro}"), U, "'AnyTensor'"),
    "constraints in a union": (op("operands: {x: §Indx | §AnyFlaot}"), U, "'Index'", U, "'AnyFloat'"),
    "constraint inside another": (op("operands:", "  x: TensorOf<[I1, §AnyFlaot]>"), U, "'AnyFloat'"),
    "attribute for an element": (op("operands:", "  x: TensorOf<§[I32Attr]>"), "wrong-constraint-kind", "on a type"),
    "text for a width": (op("operands:", '  x: I<§"wide">'), "ill-typed", "an integer"),
    "type as in IR": (op("operands: {x: §tensor<4xf32>}"), U, "TensorOf"),
    "dialect type as in IR": (op("operands: {x: '§!demo.t'}"), "syntax", "name its class"),
    "trait as a constraint": (op("operands: {x: §Pure}"), U, "is a trait"),
    "constraint as a trait": (op("traits: [§I32]"), U, "is a constraint"),
    "type for an attribute": (op("attributes: {x: §I32}"), "wrong-constraint-kind", "'I32Attr'"),
    "wrapper inside": (op("operands: {x: Variadic<§Optional<I32>>}"), "misplaced-constraint", "outermost"),
    "wrapper of another role": (op("operands: {x: §OptionalAttr<I32>}"), "misplaced-constraint", "Optional"),
    "enum with a suffix": ("enums: {E: {cases: [p]}}\n" + op("attributes: {x: §EAttr}"), U, "'E'"),
    "default of another kind": (op("attributes:", '  x: DefaultValuedAttr<I64Attr, §"soon">'), "bad-default", "soon"),
    "default that is no case": (
        "enums: {E: {cases: [fast]}}\n" + op("attributes:", "  x: DefaultValuedAttr<E, §fats>"), U, "'fast'"),
    "one name for two parts": (op("operands: {x: I32}", "attributes: {§x: I32Attr}"), "duplicate-name", "both"),
    "kind of C++": ("types: {t: {parameters: {n: §unsigned}}}", U, "'int'"),
    "positions for bits": ("enums: {E: {bits: true, §cases: {read: 0, write: 1}}}", "bad-enum", "masks"),
    "interface for its trait": (
        op("traits: [§ConditionallySpeculatable]"), "missing-hook", "SpeculatableIf<"),
    "part that a trait needs": (
        "traits: {T: {rules: {r: §$size > 0}}}\n" + op("traits: [T]"), U, "needs the op to declare 'size'"),
    "xor": (rule("rank($lhs) §^ 1 == 2"), "syntax", "bit_xor(a, b)"),
    "complement": (rule("§~rank($lhs) == 2"), "syntax", "-1 - n"),
    "shift": (rule("rank($lhs) == 1 <§< 2"), "syntax", "pow(2, n)"),
    "field of a value": (rule("count($lhs.§uses) == 1"), U, "nor its type"),
    "reference outside a directive": (form("$lhs $rest §ref($lhs) attr-dict"), "bad-format", "custom directive"),
    "result in a format": (op("results: {r: I32}", "format: attr-dict §$r"), "bad-format", "type($r)"),
    "anchor outside a group": (form("$lhs §$rest^ attr-dict"), "bad-format", "anchor of an optional group"),
    "two anchors": (form("$lhs ($rest^ §type($rest)^)? attr-dict"), "bad-format", "only one anchor"),
    "two marks in a literal": (form("$lhs §`, (` $rest attr-dict"), "bad-format", "write `,` `(`"),
    "empty clause": (form("$lhs §oilist(`r` $rest | ) attr-dict"), "bad-format", "cannot be empty"),
    "clause without a keyword": (form("$lhs oilist(§$rest) attr-dict"), "bad-format", "start with a literal"),
    "type of an attribute": (
        op("attributes: {n: I32Attr}", "format: type(§$n) attr-dict"), "bad-format", "'$n' is neither"),
    "struct in an op": (form("$lhs §struct($rest) attr-dict"), "bad-format", "not for the format of an op"),
    "oilist in a type": (
        "types: {t: {parameters: {n: int}, format: '§oilist(`n` $n)'}}", "bad-format", "only for ops"),
    "literal in a struct": (
        "types: {t: {parameters: {n: int}, format: 'struct($n, §`x`)'}}", "bad-format", "takes parameters"),
    "enum without width": ("enums: {E: {cases: [a], §width: 0}}", "bad-enum", "from 1 to 1024"),
    "case too wide": ("enums: {E: {cases: {§a: 4}, width: 2}}", "bad-enum", "2 bits"),
    "synonym of nothing": ("enums: {E: {cases: [a], synonyms: {b: §c}}}", "bad-enum", "not a case"),
    "synonym that is a case": ("enums: {E: {cases: [a, b], synonyms: {§b: a}}}", "duplicate-name", "is a case"),
    "enum without cases": ("enums: {§E: {cases: []}}", "bad-enum", "no cases"),
    "odd separator": ("enums: {E: {bits: true, cases: [a], separator: §+}}", "bad-enum", "',' or '|'"),
    "native outside the prelude": ("natives: {§N: {extends: Type}}", "misplaced-key", "only the prelude"),
    "file that includes itself": ("include: [§demo.yaml]", "cycle", "already part"),
    "dialect that imports itself": ("imports: [§demo.yaml]", "cycle", "demo -> demo"),
    "base with arguments": ("bases: {B: {}}\n" + op("extends: §B<I32>"), "argument-count", "no arguments"),
    "None for absent": (rule("$lhs == §None"), U, "present("),
    "optional result without a type": (
        op("results: {r: Optional<AnyType>}", "format: §attr-dict"), "unknown-type", "type([$r])"),
    "list of bits with commas": (
        "enums: {E: {bits: true, cases: [a, b], separator: ', '}}\ntypes: {t: {parameters: {§e: List<E>}}}",
        "ambiguous-format", "the next item"),
    "key named like a bit": (
        "enums: {E: {bits: true, cases: [a, b], separator: ', '}}\n"
        "types: {t: {parameters: {§e: E, b: int}, format: '`<` struct(params) `>`'}}",
        "ambiguous-format", "the key 'b'"),
    "two variadics": (op("operands: {x: Variadic<I32>, §y: Variadic<I32>}"), "missing-sizes", "AttrSized"),
    "names in a trait": (
        op("operands: {lhs: I32, rhs: I32}", "traits: ['AllTypesMatch<[§lsh, §rsh]>']"), U, "'lhs'", U, "'rhs'"),
    "quoted name in a trait": (
        op("operands: {lhs: I32, rhs: I32}", """traits: ['AllTypesMatch<["lhs", "§rsh"]>']"""), U, "'rhs'"),
    "names without a list": (op("traits: ['§AllTypesMatch<x, y>']"), "argument-count", "AllTypesMatch<[x, y]>"),
    "region in a trait on types": (
        op("operands: {x: I32}", "regions: {r: AnyRegion}", "traits: ['AllTypesMatch<[x, §r]>']"),
        "ill-typed", "no type"),
    "parent": (op("traits: [HasParent<§lop>]") + "  loop: {}", U, "'loop'"),
    "both sides of a rule": (rule("type(§$lsh) == type(§$rsh)"), U, "'$lhs'", U, "'$rhs'"),
    "rule that is a number": (rule("§rank($lhs)"), "ill-typed", "truth value"),
    "shape against type": (rule("§shape($lhs) == type($rhs)"), "ill-typed", "both sides"),
    "variable without a dollar": (rule("rank(§lhs) == 1"), U, "'$lhs'"),
    "field": (rule("type($lhs).§elemnt_type == I32"), U, "'element_type'"),
    "Python's function": (rule("§len(operands) == 2"), U, "'count'"),
    "assignment": (rule("rank($lhs) §= 1"), "syntax", "'=='"),
    "C's and": (rule("true &§& true"), "syntax", "'and'"),
    "constraint as a value": (rule("type($lhs) == §AnyFloat"), "ill-typed", "is AnyFloat"),
    "stage": (op("rules: {r: {holds: 'true', stage: §regoins}}"), U, "'regions'"),
    "twice in a format": (form("$lhs `,` §$lhs $rest attr-dict"), "repeated-in-format", "twice"),
    "bare comma": (form("$lhs §, $rest attr-dict"), "syntax", "backticks"),
    "directive": (form("$lhs $rest attr-dict §tpye($lhs)"), U, "'type'"),
    "misspelt attr-dict": (form("$lhs $rest §attr_dict"), U, "'attr-dict'"),
    "no anchor": (form("$lhs §(`,` $rest)? attr-dict"), "bad-format", "'^'"),
    "anchor that is always there": (form("(§$lhs^)? $rest attr-dict"), "bad-format", "always present"),
    "variables in a group": (form("$lhs (`,` §$rets^ type(§$rets))? attr-dict"), U, "'$rest'", U, "'$rest'"),
    "broken operand, and another left out": (
        op("operands: {x: §I3x, y: I32}", "format: §$x attr-dict"), U, "'I32'", "missing-from-format", "'y'"),
    "builder's targets": (builder("b: {parameters: {x: Value}, sets: {§rr: I32, §xx: $x}}"), U, "'r'", U, "'x'"),
    "builder's value": (builder("b: {parameters: {x: Value}, sets: {r: §3}}"), "ill-typed", "a type"),
    "builder that calls itself": (builder("§b: {parameters: {x: Value}, calls: b($x)}"), "cycle", "b -> b"),
    "builder that leaves a result": (builder("§b: {parameters: {x: Value}}"), "builder-leaves-unset", "'r'"),
    "trait, and a builder": (
        op("traits: [§Puer]", "builders: {b: {parameters: {x: §Valeu}}}"), U, "'Pure'", U, "'Value'"),
    "base, and an operand": (
        op("extends: §Nope", "operands: {x: §Indx}", "format: $inherited $x attr-dict"), U, "Nope", U, "'Index'"),
    "base of two ops": ("bases: {B: {traits: [§Puer]}}\nops: {a: {extends: B}, b: {extends: B}}", U, "'Pure'"),
    "base of no op": (
        "bases: {B: {operands: {x: §Indx}, rules: {r: §shpe($x) == 1, s: rank($later) == 1}}}",
        U, "'Index'", U, "'shape'"),
    "trait of no op": (
        "traits: {T: {parameters: [x], traits: [§Puer], rules: {r: §rnak($x) == 1, s: $x is §Indx}}}",
        U, "'Pure'", U, "'rank'", U, "'Index'"),
    "constraint of no op": (
        "constraints: {C: {parameters: [item], is: §TensorOff<$item>, rules: [rank(§$slf) == 1]}}",
        U, "'TensorOf'", U, "'$self'"),
    "macro of no op": ("functions: {f: {parameters: [x], is: §rnak($x)}}", U, "'rank'"),
    "unused traits in a cycle": ("traits: {§A: {traits: [B]}, B: {traits: [A]}}", "cycle", "A -> B -> A"),
    "used traits in a cycle": (
        "traits: {§A: {traits: [B]}, B: {traits: [A]}}\nops: {a: {traits: [A]}, b: {traits: [B]}}", "cycle", "A -> B"),
    "constraints in a cycle": ("constraints: {§A: B, B: A}\n" + op("operands: {x: A}"), "cycle", "A -> B -> A"),
    "parameter twice": ("traits: {T: {parameters: [x, §x]}}", "duplicate-name", "twice"),
    "parameter with a dollar": ("traits: {T: {parameters: [§$x]}}", "bad-name", "write x"),
    "class": (op("class: §My Op"), "bad-name", "letters"),
    "all over a type": (
        "types: {t: {parameters: {size: §itn}, rules: {r: §$sise > 0}, format: §$siez}}",
        U, "'int'", U, "'$size'", U, "'$size'"),
    "parameter left out": ("types: {t: {parameters: {x: int, y: int}, format: §$x}}", "missing-from-format", "'y'"),
    "attr-dict in a type": ("types: {t: {format: §attr-dict}}", "bad-format", "type or attribute"),
    "op's trait on an attribute": ("attributes: {t: {traits: [§Terminator]}}", "ill-typed", "needs an op"),
    "cases twice": ("enums: {E: {cases: [p, §p, q, §q]}}", "duplicate-name", "'p'", "duplicate-name", "'q'"),
    "cases of one value": ("enums: {E: {cases: {p: 1, §q: 1}}}", "bad-enum", "'p'"),
    "kinds of methods": (
        "interfaces: {I: {methods: {m: {returns: §itn}, n: {returns: §Tpye}}}}", U, "'int'", U, "'Type'"),
    "method that is not supplied": (
        "interfaces: {Costed: {methods: {cost: {returns: int}}}}\n" + op("traits: [§Costed]"),
        "missing-hook", "def cost_a(op: demo.AOp) -> int"),
    "interfaces that disagree": (
        "interfaces: {A: {methods: {m: {returns: int}}}, B: {methods: {m: {returns: str}}}}\n" + op("traits: [A, §B]"),
        "duplicate-name", "'m'"),
    "value in a type": ("types: {t: {parameters: {§x: Value}}}", "ill-typed", "cannot hold a value"),
    "attribute that holds itself, as a number": (
        "attributes: {w: {parameters: {v: List<WAttr>}}}\n" + op("attributes: {w: WAttr}", "rules: {r: §$w > 1}"),
        "ill-typed", "cannot compare"),
    "argument that calls itself": (
        "traits: {T: {parameters: [f], rules: {r: $f($f)}}}\n" + op("traits:", '  - T<"§$_self($_self)">'),
        "ill-typed", "cannot be called"),
    "include with a null": ('include: [§"\\0"]', "bad-import", "cannot read"),
    "Markdown fence": ("§```yaml", "yaml-syntax", "fence"),
    "no-break space": ("summary:§\u00a0x", "yaml-syntax", "U+00A0"),
    "import": ("imports: [§arth]\n" + op("attributes: {x: arith.FastMathAttr}"), "bad-import", "'arith'"),
    "no import": (op("attributes: {x: §arith.FastMathAttr}"), U, "'imports'"),
    "hook module": ("hooks: §nowhere\n" + op("hooks: [verify]"), "missing-hook", "nowhere.py"),
    "hooks": (
        "hooks: hand\nops: {a: {hooks: [§verfy]}, b: {hooks: [§verify]}, c: {hooks: [§verify]}}",
        U, "'verify'", "hook-signature", "op: demo.BOp", "missing-hook", "def verify_c"),
    "kind in a directive": ("directives: {D: {parameters: {x: §oprand}}}", U, "'operand'"),
    "ODS's keys": (op("§arguments: {}", "§assemblyFormat: x"), "unknown-key", "'operands'", "unknown-key", "'format'"),
    "rules without messages": (op("rules: §['true']"), "wrong-kind", "message: expression"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_mistake(findings, name):
    marked, *expected = CASES[name]
    before = [marked[:at].replace("§", "") for at, char in enumerate(marked) if char == "§"]
    places = [(text.count("\n") + 1, len(text.rpartition("\n")[2]) + 1) for text in before]
    found = findings(marked.replace("§", ""))
    assert [((f.span.line, f.span.column), f.code) for f in found] == list(zip(places, expected[::2], strict=True))
    for finding, words in zip(found, expected[1::2], strict=True):
        assert words in f"{finding.message} {finding.help}"


def test_a_base_may_name_what_its_ops_declare(findings):
    assert findings("bases: {B: {traits: ['AllTypesMatch<[x, y]>'], format: $x attr-dict}}") == []


def test_a_mistake_in_a_trait_has_a_note_at_its_use(findings):
    body = "traits: {T: {parameters: [x], rules: {r: rank($x)}}}\n" + op("operands: {x: AnyType}", "traits: [T<x>]")
    (found,) = findings(body)
    assert (found.span.text, [note.span.text for note in found.notes]) == ("rank($x)", ["T<x>"])


def test_a_mistake_in_a_base_has_a_note_at_the_op(findings):
    (found,) = findings("bases: {B: {traits: ['AllTypesMatch<[x]>']}}\n" + op("extends: B"))
    assert (found.span.text, [note.span.text for note in found.notes]) == ("x", ["a"])


def test_a_mistake_that_macros_multiply_is_one(findings):
    macros = "".join(f"  f{n}: {{parameters: [x], is: f{n + 1}($x) and f{n + 1}($x)}}\n" for n in range(40))
    found = findings(f"functions:\n{macros}  f40: {{parameters: [x], is: nope}}\n" + rule("f0($lhs)"))
    assert [each.span.text for each in found] == ["nope"]
