"""Inputs that grow in one direction only, to show any cost that is worse than linear."""


def long_block(ops: int) -> str:
    """One block, in which each op uses the two before it."""
    body = [f"%v{n + 2} = arith.muli %v{n + 1}, %v{n} : i32" for n in range(ops)]
    return _function("%v0: i32, %v1: i32", [*body, f"return %v{ops + 1} : i32"])


def many_blocks(blocks: int) -> str:
    """One function whose blocks each go on to the next or leave, so its tree of dominators is as deep as can be."""
    body = ["cf.br ^b0(%start : i32)"]
    for n in range(blocks):
        body += [
            f"^b{n}(%in{n}: i32):",
            f"%out{n} = arith.muli %in{n}, %start : i32",
            f"%done{n} = arith.cmpi eq, %out{n}, %start : i32",
            f"cf.cond_br %done{n}, ^b{blocks}(%in{n} : i32), ^b{n + 1}(%out{n} : i32)",
        ]
    return _function("%start: i32", [*body, f"^b{blocks}(%result: i32):", "return %result : i32"])


def many_uses(uses: int) -> str:
    """One value that every op uses, and that canonicalization replaces."""
    body = ["%zero = arith.constant 0 : i32", "%shared = arith.addi %v0, %zero : i32"]
    body += [f"%v{n + 1} = arith.muli %v{n}, %shared : i32" for n in range(uses)]
    return _function("%v0: i32", [*body, f"return %v{uses} : i32"])


def many_symbols(symbols: int) -> str:
    """One module of functions that each call the next."""
    return "".join(
        _function("%x: i32", [f"%y = call @f{(n + 1) % symbols}(%x) : (i32) -> i32", "return %y : i32"], f"f{n}")
        for n in range(symbols)
    )


def definition(ops: int) -> str:
    """The YAML of a dialect whose ops each have an operand, attributes, a rule and a format."""
    return "odsgen: 1\ndialect: wide\nsummary: Many ops.\nops:\n" + "".join(map(_op_definition, range(ops)))


def _function(arguments: str, body: list[str], name: str = "main") -> str:
    return f"func.func @{name}({arguments}) -> i32 {{\n  " + "\n  ".join(body) + "\n}\n"


def _op_definition(number: int) -> str:
    return f"""\
  scale{number}:
    summary: Scales by a factor above {number}.
    operands: {{input: AnySignlessInteger}}
    attributes: {{factor: I64Attr, exact: UnitAttr}}
    results: {{result: AnySignlessInteger}}
    traits: [Pure, SameOperandsAndResultType]
    rules:
      the factor is above {number}: $factor > {number}
    format: $input `by{number}` $factor (`exact` $exact^)? attr-dict `:` type($result)
"""
