odsgen: 1
dialect: mixer
summary: A dialect as an import leaves it, which its overlay completes.
properties: false
unknown_ops: true
opaque: true
types:
  band:
    parameters: {text: str}
    dormant_parameters: {low: int, high: int}
    dormant_format: "`<` custom<Range>($low, $high) `>`"
ops:
  sweep:
    attributes: {low: I64Attr, high: I64Attr}
    results: {result: BandType}
    rules:
      it goes up: {holds: "is_below($low, $high)", dormant: true}
      it stays asleep: {holds: is_never_supplied($low), dormant: true}
    dormant_format: custom<Range>($low, $high) attr-dict `:` qualified(type($result))
