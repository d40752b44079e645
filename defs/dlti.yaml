odsgen: 1
dialect: dlti
summary: Attributes that say how data is laid out, and what the target's devices are like.
hooks: odsgen.hooks.dlti.layouts

discardable_attributes:
  dl_spec: {is: DataLayoutSpecAttr, hooks: [verify]}
  target_system_spec: TargetSystemSpecAttr
  map: MapAttr
  "*":
    rules:
      it is known: {holds: "false", message: "attribute '${$name}' not supported by dialect"}

constraints:
  Key: {summary: string or type, is: StringAttr | TypeAttr}

directives:
  Key:
    summary: A string or a type.
    parameters: {key: parameter}
    module: &syntax odsgen.hooks.dlti.syntax
  Entries:
    summary: "`<key = value, ...>`. An entry can also be written as a `#dlti.dl_entry`."
    parameters: {entries: parameter}
    module: *syntax

traits:
  DistinctKeys:
    rules:
      no key is there twice:
        holds: distinct($entries.key)
        message: repeated DLTI key
  NamedKeys:
    traits: [DistinctKeys]
    rules:
      no key is empty:
        holds: StringAttr("") not in $entries.key
        message: empty string as DLTI key is not allowed
  StringKeys:
    rules:
      there is an entry:
        holds: count($entries) > 0
        message: no DLTI entries provided
      the keys are strings:
        holds: $entries.key is StringAttr
        message: type as DLTI key is not allowed

x-container: &container
  parameters: {entries: List<DataLayoutEntryAttr>}
  format: "`` custom<Entries>($entries)"

attributes:
  dl_entry:
    class: DataLayoutEntryAttr
    summary: key with its value
    examples: ['#dlti.dl_entry<"dlti.endianness", "little">', "#dlti.dl_entry<index, 32 : i64>"]
    parameters: {key: Key, value: Attribute}
    format: "`<` custom<Key>($key) `,` $value `>`"

  dl_spec:
    <<: *container
    class: DataLayoutSpecAttr
    summary: data layout specification
    description: >-
      As `dlti.dl_spec` on a module, it gives the width of `index`, and the required and preferred alignments of other
      types, all in bits.
    examples: ['#dlti.dl_spec<index = 32 : i64, f64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big">']
    traits: [NamedKeys]

  map:
    <<: *container
    summary: map from strings and types to any attributes
    examples: ['#dlti.map<"cache" = #dlti.map<"bytes" = 65536 : i32>, i32 = "fast">']
    traits: [NamedKeys]

  target_device_spec:
    <<: *container
    summary: description of one device
    examples: ['#dlti.target_device_spec<"vector_width" = 256 : ui32>']
    traits: [StringKeys, NamedKeys]

  target_system_spec:
    <<: *container
    summary: description of each device of a system, by its name
    examples: ['#dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i32>>']
    traits: [StringKeys, DistinctKeys]
    rules:
      each value describes a device:
        each: $entry in $entries
        holds: $entry.value is TargetDeviceSpecAttr
        message: value associated with key ${$entry.key} is not a DLTI device spec

  function_pointer_alignment:
    summary: alignment of pointers to functions, in bits
    description: If it is `function_dependent`, a pointer is also as aligned as its function says.
    examples: ["#dlti.function_pointer_alignment<32, function_dependent = false>"]
    parameters: {alignment: int, function_dependent: bool}
    rules:
      the alignment fits in 64 bits: 0 <= $alignment <= 0xFFFFFFFFFFFFFFFF
    format: "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
