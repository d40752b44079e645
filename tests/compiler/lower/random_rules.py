"""Random dialects whose ops have well-typed rules, and random IR for those ops. One seed always gives the same."""

import random
import re
from dataclasses import dataclass

HUGE = 10**400
SCALARS = ["i1", "i32", "i32", "si8", "f32", "f16", "index", "complex<f32>", "!dice.box<2>", "!dice.box<1, i32>"]
RANKED = ["tensor<f32>", "tensor<2xi32>", "tensor<2xi32>", "tensor<?xi32>", "tensor<2x3xf32>", "tensor<0x?xf32>"]
TYPES = [*SCALARS, *RANKED, "tensor<*xi32>", "memref<*xf32>", "vector<2x3xf32>", "memref<2xi32>", 'tensor<2xi32, "e">']
INTEGERS = [f"{number} : i64" for number in (0, 0, 1, 1, 2, 3, -1, -2, 2**63 - 1, -(2**63))]
FLOATS = [
    *(f"{number} : {type}" for number in (0.1, 0.0, -0.0, 2.0, -2.5) for type in ("f16", "bf16", "f32", "f64", "f128")),
    *("0x7FC00000 : f32", "0xFF800000 : f32", "0x7C00 : f16", "65504.0 : f16", "1.0e308 : f64", "0.1 : f80"),
    *(f"0x3FFD{'5' * 28} : f128", "0x1 : f128", f"0x7FFE{'0' * 28} : f128", f"0x7FFF{'0' * 28} : f128"),
]
SIZES = ["array<i64>", "array<i64: 0>", "array<i64: 2>", "array<i64: 2, 3>", "array<i64: 1, 1>", "array<i64: 2, -1, 0>"]
WEIGHTS = [
    "array<f32>",
    "array<f32: 0.1>",
    "array<f32: 0.1, 0.9>",
    "array<f32: 0.0, -0.0>",
    "array<f32: 2.0, 0x7FC00000>",
]

# Each part's section and constraint, and what one item of it may be.
PARTS = {
    "a": ("operands", "AnyType", TYPES),
    "t": ("operands", "AnyRankedTensor", RANKED),
    "opt": ("operands", "Optional<AnyType>", TYPES),
    "vs": ("operands", "Variadic<AnyType>", TYPES),
    "r": ("results", "AnyType", TYPES),
    "rs": ("results", "Variadic<AnyType>", TYPES),
    "n": ("attributes", "I64Attr", INTEGERS),
    "k": ("attributes", "OptionalAttr<I64Attr>", INTEGERS),
    "d": ("attributes", "DefaultValuedOptionalAttr<I64Attr, 2>", INTEGERS),
    "big": (
        "attributes",
        "APIntAttr",
        [f"{HUGE} : i2048", f"-{HUGE} : i2048", "-1 : i8", "255 : ui8", "33554433 : i32"],
    ),
    "f": ("attributes", "FloatAttr", FLOATS),
    "g": ("attributes", "OptionalAttr<F32Attr>", [each for each in FLOATS if each.endswith(" f32")]),
    "xs": ("attributes", "DenseI64ArrayAttr", SIZES),
    "ys": ("attributes", "OptionalAttr<DenseI64ArrayAttr>", SIZES),
    "ws": ("attributes", "DenseF32ArrayAttr", WEIGHTS),
    "list": ("attributes", "ArrayAttr", ["[]", "[1]", "[2, 3]", '[1, "x"]']),
    "any": ("attributes", "AnyAttr", ["1", "2 : i8", '"x"', "0.1 : f32", "i32", "[1]", "@there"]),
    "s": ("attributes", "StrAttr", ['""', '"x"', '"xy"', '"2"']),
    "unit": ("attributes", "UnitAttr", ["unit"]),
    "flag": ("attributes", "BoolAttr", ["true", "false"]),
    "mode": ("attributes", "Mode", ["0 : i32", "1 : i32"]),
    "bits": ("attributes", "Bits", [f"{number} : i32" for number in range(4)]),
    "symbol": ("attributes", "FlatSymbolRefAttr", ["@there", "@missing"]),
    "body": (
        "regions",
        "AnyRegion",
        ["{}", '{"u.end"() : () -> ()}', '{^start(%p: i32, %q: f32): "u.end"() : () -> ()}'],
    ),
}

# For each kind of expression, its leaves and its compound forms. `<kind>` is any expression, `<kind!>` a leaf, and
# `<@1:kind>` a new variable of that kind, which the rest of the form can use.
_GRAMMAR = {
    "bool": (
        "$unit; $flag; present($opt); present($k); present($vs); ($mode == fast); (x in $bits); true; false",
        """not <bool>; not <bool>; <bool> and <bool>; <bool> or <bool>; <bool> or <bool> or <bool>; <bool> == <bool>
        <bool> if <bool> else <bool>; <int> == <int>; <int> != <int>; <int> < <int>; <int> <= <int>; <int> > <int>
        <int> >= <int>; <int!> <= <int> < <int!>; <float> == <float>; <float> != <int>; <float> < <float>
        <int> <= <float>; <float> > <float>; <float> >= <float>; <type> == <type>; <type> != <type>; <str> == <str>
        <ints> == <ints>; <ints> != <ints>; <types> == <types>; <floats> == <floats>; <ints> > <int>; <ints> == <int>
        <types> == <type>; <floats> == <float>; <floats> < <float>; any(<ints> == <int>); <int> in <ints>
        <type> not in <types>; <float> in <floats>; <int> in <floats>; <str> in <str>; <bits> in <bits>
        <shape> == <shape>; <shape> != <ints>; <value> == <value>; $ws == <ints>; $f == <float>
        <ints> == repeat(<int>, <int!>); repeat(<type>, <int!>) != <types>; <floats> == repeat(<float>, <int!>)
        repeat(<int>, <int!>) == repeat(<int>, <int!>); same(<ints>); same(<type>, <type>, <type>); same(<types>)
        same(<floats>); distinct(<ints>); distinct(<types>); distinct(<floats>); compatible(<types>)
        compatible(<type>, <type>); <type> is <constraint>; <type> is not <constraint>; <types> is <constraint>
        $any is I64Attr; present(<int>); present(<type>); present(<ints>); present(<bool>); present(lookup($symbol))
        all(<bool> for <@1:int> in <ints>); any(<bool> for <@1:type> in <types>); all(<bool> for <@1:float> in <floats>)
        all(<bool> for <@1:type> in <types> if <bool>); any(<bool> for <@1:int> in <ints> if <bool>)
        all(<bool> for <@1:int>, <@2:type> in zip(<ints>, <types>)); any([<bool>, <bool>]); is_wide(<type>)
        (<any_type> as RankedTensorType).encoding == (<any_type> as RankedTensorType).encoding
        (<any_type> as IntegerType).is_signless; have_compatible_shapes(<types>); $any == I64Attr(<int>)
        $any == F32Attr(<float>); I8Attr(<int!>) == I8Attr(<int!>); lookup($symbol).name == <str>
        <any_type> is Sized; has_trait(<any_type>, "Sized")""",
    ),
    "int": (
        "0; 1; 2; 3; -1; $n; $n; $k; $d; $big; count($vs); count($xs); rank($t); dynamic",
        """<int> + <int>; <int> - <int>; <int> * <int>; <int> / <int>; <int> % <int>; -<int>; <int> + 1; <int> - 1
        <int> & <int>; <int> | <int>; <int> if <bool> else <int>; count(<ints>); count(<types>); count($opt)
        rank(<type>); element_count(<type>); bit_width(<type>)
        (<any_type> as IntegerType).width; (<any_type> as BoxType).size
        <ints>[<int>]; <ints>[0]; <ints>[1]; <ints>[-1]; <ints>[-2]; sum(<ints>); product(<ints>); min(<ints>)
        max(<ints>); max(<int>, <int>); abs(<int>); ceil_log2(<int>); second(<ints>); $any + 0; $big.unsigned
        I8Attr(<int>).value; count($body.blocks); count(<shape>)
        count(shape($a) if $unit else <shape>); $ws[0] & 3; (<any_type> as Sized).bits(<int>)""",
    ),
    "float": (
        "$f; $f; $g; $ws[0]; 0.1; 0.0; -0.0; 2.5; 1e308; 0.3333333333333333333333333333333333333",
        """<float> + <float>; <float> - <int>; <int> * <float>; <float> * <float>; <float> / <float>; <int> / <float>
        <float> % <float>; -<float>; <float> if <bool> else <int>; <floats>[<int>]; sum(<floats>); product(<floats>)
        min(<floats>); max(<float>, <int>); abs(<float>); halved(<float>); halved(<int>); F32Attr(<float>).value""",
    ),
    "str": (
        '$s; "x"; ""; "func.func"',
        "<str> + <str>; text(<int>); text(<type>); text(<ints>); text(<bool>); text($mode)",
    ),
    "bits": ("$bits; Bits.x; Bits.y", "<bits> | <bits>; <bits> & <bits>"),
    "value": ("$a; $t; $opt; $r", "$vs[<int>]; $vs[0]; $rs[-1]; arguments($body)[0]; <value> if <bool> else <value>"),
    "type": (
        "type($a); type($a); type($t); type($r); type($opt); I32; F32",
        """type(<value>); element_type(<type>); <types>[<int>]; <types>[0]; <types>[-1]; <type> if <bool> else <type>
        RankedTensorType(<ints>, <type>); IntegerType(<int!>); ComplexType(<type>); BoxType(<int>); TupleType(<types>)
        (<any_type> as BoxType).item; with_element_type(<type>, <type>); <any_type> as ShapedType
        FloatType("f" + text(<int!>))
        RankedTensorType([2], I32, (<any_type> as RankedTensorType).encoding)""",
    ),
    "any_type": ("type($a); type($r); type($opt)", "type($vs[<int>]); <type> if <bool> else type($a)"),
    "shape": ("shape($a); shape($opt)", "shape(<type>); shape($a) if <bool> else <shape>; shape($vs)[<int>]"),
    "ints": (
        "$xs.values; $ys.values; shape($t); [$k]; [2, 3]; range(0)",
        """[<int>]; [<int>, <int>]; <ints> + <ints>; <ints>[<int>:]; <ints>[<int>:<int>]; <ints>[:-1]; reversed(<ints>)
        sorted(<ints>); sorted($list); range(<int!>); range(<int!>, <int!>); repeat(<int>, <int!>); rank(<types>)
        <shape>[0:]; flatten([<ints>[0:], <ints>[1:]]); <ints> if <bool> else <ints>
        [<int> for <@1:int> in <ints>]; [<int> for <@1:type> in <types> if <bool>]
        [<int> for <@1:int>, <@2:int> in zip(<ints>, <ints>)]""",
    ),
    "floats": (
        "$ws.values; [$f.value]; [0.1, 0.9]",
        "[<float> + 0, <float> * 1]; <floats> + <floats>; sorted(<floats>); [<float> * 1 for <@1:float> in <floats>]",
    ),
    "types": (
        "type($vs); type($rs); type([$opt]); type([$a, $vs]); type(arguments($body)); type(operands)",
        """[<type>]; [<type>, <type>]; <types> + <types>; <types>[<int>:]; element_type(<types>); reversed(<types>)
        repeat(<type>, <int!>); [<type> for <@1:type> in <types> if <bool>]; [<type> for <@1:int> in <ints>]""",
    ),
    "constraint": (
        "I32; AnyFloat; AnyShaped; AnyRankedTensor; AnyStaticShapeTensor; BoxType; Matrix; SignlessIntegerLike",
        "",
    ),
}
_FORMS = {kind: [[*filter(None, re.split(r"\s*[;\n]\s*", forms))] for forms in both] for kind, both in _GRAMMAR.items()}
_VARIABLE = re.compile(r"<@(\d):(\w+)>")
_HOLE = re.compile(r"<(\w+)(!?)>")

_RETURNS = {"int": "Optional<int>", "float": "Optional<float>", "type": "Optional<Type>"}
_SHARED = {
    "odsgen": 1,
    "dialect": "dice",
    "enums": {"Mode": {"cases": ["fast", "slow"]}, "Bits": {"bits": True, "cases": {"x": 1, "y": 2}}},
    "interfaces": {"Sized": {"for": "types", "methods": {"bits": {"parameters": {"each": "int"}, "returns": "int"}}}},
    "types": {
        "box": {
            "parameters": {"size": "int", "item": "Optional<Type>"},
            "rules": {"it has room": "$size > 0"},
            "traits": ["Sized"],
            "methods": {"bits": "$size * ($item as IntegerType).width / $each"},
        }
    },
    "constraints": {"Matrix": {"rules": ["rank($self) == 2"]}},
    "functions": {
        "is_wide": {"parameters": {"type": "Type"}, "is": "bit_width($type) > 16"},
        "second": {"parameters": {"sizes": "List<int>"}, "is": "$sizes[1]"},
        "halved": {"parameters": {"number": "float"}, "is": "$number / 2"},
    },
}


@dataclass
class Sample:
    """A module whose last op is the one to test. It satisfies the op's constraints, and maybe its rules."""

    op: str
    text: str


class _RuleWriter:
    """Writes the rules of one op. It often repeats itself, so that rules and messages share values."""

    def __init__(self, dice, decks):
        self.dice = dice
        self.decks = decks  # Forms are dealt like cards, so that a few ops use them all.
        self.written = {kind: [] for kind in _FORMS}
        self.variable_count = 0

    def expression(self, kind, depth, variables):
        leaves, compounds = _FORMS[kind]
        own = [name for name, held in variables.items() if held == kind]
        earlier = [text for text, needed in self.written[kind] if needed <= variables.keys()]
        if depth <= 0 or not compounds or self.dice.random() < 0.1:
            return self.dice.choice(own if own and self.dice.random() < 0.6 else leaves)
        if earlier and self.dice.random() < 0.3:
            return self.dice.choice(earlier)
        deck = self.decks[kind] = self.decks.get(kind) or self.dice.sample(compounds, len(compounds))
        text = f"({self.filled(deck.pop(), depth - 1, variables)[0]})"
        self.written[kind].append((text, {name for name in variables if name in text}))
        return text

    def filled(self, form, depth, variables):
        """The text, and the variables that can be used inside its loop."""
        inside = dict(variables)
        for declared in _VARIABLE.finditer(form):
            self.variable_count += 1
            inside[name := f"$v{self.variable_count}_"] = declared[2]
            form = form.replace(declared[0], name)

        def hole(found):
            is_source = re.search(r"_ in (zip\((<\w+>, )?)?$", form[: found.start()])
            lower = self.dice.randint(depth - 1, depth)
            return self.expression(found[1], 0 if found[2] else lower, variables if is_source else inside)

        return _HOLE.sub(hole, form), inside

    def rule(self, name, depth):
        rule, variables = {}, {}
        if self.dice.random() < 0.25:
            loops = ["<@1:int> in <ints>", "<@1:type> in <types>", "<@1:int>, <@2:type> in zip(<ints>, <types>)"]
            rule["each"], variables = self.filled(self.dice.choice(loops), 1, {})
        rule["holds"] = self.expression("bool", depth, variables)
        if self.dice.random() < 0.4:
            shown = (
                self.expression(kind, 1, variables) for kind in self.dice.sample(["int", "type", "ints", "str"], 2)
            )
            rule["message"] = name + "".join(f" ${{{text}}}" for text in shown)
        return rule


def random_dialect(seed, op_count, samples_per_op, *, with_methods=False):
    """The definition of the dialect `dice`, ready to be written as JSON, and samples of its ops."""
    dice, decks, ops, samples = random.Random(seed), {}, {}, []
    for number in range(op_count):
        writer = _RuleWriter(dice, decks)
        rules = {f"rule {at}": writer.rule(f"rule {at}", dice.randint(1, 4)) for at in range(dice.choice([1, 1, 2, 3]))}
        methods = {f"some_{kind}": writer.expression(kind, 2, {}) for kind in _RETURNS if with_methods}
        parts = [name for name in PARTS if re.search(rf"\${name}\b", f"{rules} {methods}")]
        op = ops[f"op{number}"] = _op(parts) | {"rules": rules}
        if with_methods:
            op |= {"traits": [*op.get("traits", ()), "Probed"], "methods": methods}
        texts = dict.fromkeys(_sample(f"dice.op{number}", parts, dice) for _ in range(samples_per_op))
        samples += [Sample(f"dice.op{number}", text) for text in texts]
    probed = {"methods": {f"some_{kind}": {"returns": returns} for kind, returns in _RETURNS.items()}}
    interfaces = _SHARED["interfaces"] | ({"Probed": probed} if with_methods else {})
    return _SHARED | {"ops": ops, "interfaces": interfaces}, samples


def _op(parts):
    op = {"accept": ["unsatisfiable", "bad-constant", "bad-default"]}
    for name in parts:
        section, constraint, _ = PARTS[name]
        op.setdefault(section, {})[name] = constraint
    return op | ({"traits": ["AttrSizedOperandSegments"]} if _has_sizes(parts) else {})


def _has_sizes(parts):
    return {"opt", "vs"} <= set(parts)


def _sample(op, parts, dice):
    given = {"operands": {}, "results": {}, "attributes": {}, "regions": {}}
    usual = dice.choice(TYPES)  # Types would seldom be equal by chance.
    for name in parts:
        section, constraint, pool = PARTS[name]
        counts = [0, 1, 1] if re.search("Optional|Unit", constraint) else range(4) if "Variadic" in constraint else [1]
        pool = [usual] if usual in pool and dice.random() < 0.5 else pool
        given[section][name] = dice.choices(pool, k=dice.choice(counts))
    operands, results, _, regions = ([item for items in each.values() for item in items] for each in given.values())
    properties = [f"{name} = {items[0]}" for name, items in given["attributes"].items() if items]
    if _has_sizes(parts):
        sizes = ", ".join(str(len(items)) for items in given["operands"].values())
        properties.append(f"operandSegmentSizes = array<i32: {sizes}>")
    values = [f"%{at}" for at in range(len(operands))]
    pieces = [
        f'"{op}"({", ".join(values)})',
        f"<{{{', '.join(properties)}}}>" if properties else "",
        f"({regions[0]})" if regions else "",
        f": ({', '.join(operands)}) -> ({', '.join(results)})",
    ]
    sources = [f'{value} = "u.value"() : () -> {type}' for value, type in zip(values, operands, strict=True)]
    return "\n".join(["func.func private @there()", *sources, " ".join(filter(None, pieces))]) + "\n"
