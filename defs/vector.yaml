odsgen: 1
dialect: vector
summary: Values of several lanes and dimensions, of fixed or scalable size, and their way to and from memory.
imports: [arith]
hooks: odsgen.hooks.vector.syntax
include:
  - vector/shapes.yaml
  - vector/elements.yaml
  - vector/rearranging.yaml
  - vector/arithmetic.yaml
  - vector/masks.yaml
  - vector/memory.yaml
  - vector/transfers.yaml

enums:
  PrintPunctuation:
    summary: What `vector.print` writes after its value.
    cases: [no_punctuation, newline, comma, open, close]

attributes:
  punctuation:
    summary: Punctuation for separating vectors or vector elements
    class: PrintPunctuationAttr
    examples: ["#vector.punctuation<comma>"]
    parameters: {value: PrintPunctuation}

constraints:
  Printable: {summary: "vector, integer, index or floating-point", is: VectorType | AnyInteger | Index | AnyFloat}

directives:
  LastOperand:
    summary: "`, %value` or nothing. In an optional group, the comma could stand alone."
    parameters: {value: optional operand}
    optional: true
    starts: [","]
    local: true
  SecondOfTypes:
    summary: As `UncheckedType`. MLIR reads any more types after it, and ignores them.
    parameters: {type: type}
    local: true
  UncheckedType:
    summary: A type whose class is left to the verifier, so that a mistake is reported at the op.
    parameters: {type: type}
    local: true

ops:
  print:
    summary: Writes a number, a vector, a string or punctuation to standard output.
    examples:
      - "vector.print %v : vector<4xf32>"
      - "vector.print %n : i32 punctuation <comma>"
      - vector.print str "done"
    operands: {source: Optional<Printable>}
    attributes:
      punctuation: DefaultValuedAttr<PrintPunctuationAttr, newline>
      stringLiteral: OptionalAttr<StringAttr>
    traits: [MemWrite]
    rules:
      "`source` or `punctuation` are not set when printing strings":
        not present($stringLiteral) or (not present($source) and $punctuation == newline)
    format: ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
    accept: [trailing-list]

  vscale:
    class: VectorScaleOp
    summary: The number by which the machine multiplies each scalable size.
    examples: ["%scale = vector.vscale"]
    results: {res: Index}
    traits: [Pure]
    result_names: {res: vscale}
    format: attr-dict

  step:
    summary: The vector whose lanes hold their own positions.
    examples: ["%lanes = vector.step : vector<[4]xindex>"]
    results: {result: "VectorOfRankAndType<[1], [Index]>"}
    traits: [Pure]
    format: attr-dict `:` type($result)
