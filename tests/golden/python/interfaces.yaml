odsgen: 1
dialect: interfaces
summary: Interfaces and builders of types and attributes, aliases, discardable attributes, resources and a pass.

discardable_attributes:
  inline: UnitAttr
  lanes:
    is: I32Attr
    rules:
      it is positive: $self > 0
      it is on a symbol table: has_trait($op, "SymbolTable")
  target:
    is: FlatSymbolRefAttr
    rules:
      it names something: present(lookup($self))
  "*":
    rules:
      it is known: {holds: "false", message: "has the unknown attribute ${$name}"}

resources:
  Queue: {summary: The packets that wait.}

traits:
  Plain: {}
  Words: {parameters: [count], traits: [Sized], methods: {bits: 32 * $count}}

interfaces:
  Sized:
    for: types
    methods:
      bits: {returns: int}
      fits: {parameters: {limit: int}, returns: bool, default: $self.bits() <= $limit}
  Mapping:
    for: attributes
    methods:
      axis: {returns: Optional<int>}
  Costed:
    methods:
      cost: {returns: int}

types:
  packet:
    parameters: {words: int}
    traits: [Words<$words>, Plain]
    builders:
      of_bits:
        summary: The smallest packet that holds so many bits.
        parameters: {bits: int}
        requires: {there are some: $bits > 0}
        sets: {words: ($bits + 31) / 32}
      around:
        parameters: {content: Sized}
        calls: of_bits($content.bits())
  pair:
    parameters: {first: Type, second: Sized}
    traits: [Sized]
    methods: {bits: $first.bits() + $second.bits()}
    alias: ${"big" if $self.bits() > 100 else ""}

attributes:
  thread:
    parameters: {names: List<int>}
    traits: [Mapping]
    methods: {axis: "$names[0]"}
  node:
    parameters: {label: str, inner: Optional<HolderAttr>}
    alias: ${$label}
    builders:
      holding:
        parameters: {held: Attribute, label: "DefaultValued<str, box>"}
        sets: {inner: HolderAttr($held)}
  holder:
    parameters: {held: Attribute}

ops:
  send:
    operands: {data: Variadic<Sized>}
    attributes: {mapping: OptionalAttr<ArrayAttr>}
    traits: ["MemRead<[data], Queue>", MemWrite<Queue>, MemWrite<DefaultResource>]
    rules:
      each fits in a frame: all($each.fits(128) for $each in $data)
      the axes differ: not present($mapping) or distinct($mapping.elements.axis())
      the parent is cheap: not has_trait(parent, "Costed") or parent.cost() < 3
    format: $data attr-dict `:` type($data)
  copy:
    operands: {data: AnyType}
    rules:
      it is plain: has_trait($data, "Plain")
    format: $data attr-dict `:` type($data)
  scope:
    attributes: {price: I64Attr}
    regions: {body: AnyRegion}
    traits: [Costed, NoTerminator, SingleBlock]
    methods: {cost: $price}
    format: $price $body attr-dict

passes:
  send-copies:
    summary: send what would be copied
    patterns:
      SendIt: {match: copy($data), where: $data is Sized, replace: "send([$data])"}
