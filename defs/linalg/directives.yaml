# The pieces of syntax that structured ops share.
odsgen: 1

directives:
  Attributes:
    summary: "`{...}` at one of several places where it can be read. It is `printed` at one of them."
    parameters: {attributes: attr-dict | ref attr-dict, printed: constant bool}
    optional: true
    starts: ["{", "<"]
  LoopAttributes:
    summary: The dictionary with the maps and the loops' kinds, which are written as strings.
    parameters: {attributes: attr-dict}
    starts: ["{", "#"]
  ExtraAttributes:
    summary: "`attrs = {...}` for the attributes that `LoopAttributes` does not print, if there are any."
    parameters: {attributes: ref attr-dict}
    optional: true
    starts: [attrs]
  IndexingMaps:
    summary: "`indexing_maps = [...]`, or nothing for the usual ones."
    parameters: {maps: attribute, usual: constant attribute}
    optional: true
    starts: [indexing_maps]
  OwnMaps:
    summary: "`indexing_maps = [...]`, or nothing for the op's `usual_maps`."
    parameters: {maps: attribute}
    optional: true
    starts: [indexing_maps]
  NamedAttributes:
    summary: The dictionary in front of a named op's operands. It shows an attribute that has its default value too.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{", "<"]
  NamedParts:
    summary: All that a named op writes after its own keywords.
    parameters: [inputs, outputs, results, body]
    format: >-
      custom<NamedAttributes>(attr-dict) custom<InsOuts>($inputs, type($inputs), $outputs, type($outputs))
      custom<Attributes>(ref(attr-dict), "false") custom<ArrowTypes>(type($results)) custom<UnwrittenBody>($body)
  UnwrittenBody:
    summary: No text, and a region that the hook `parsed` fills.
    parameters: {body: region}
    optional: true
  NamedIntegers:
    summary: "`name = [1, 0]`."
    parameters: {name: constant string, integers: attribute}
  ImplicitBody:
    summary: No text, and the body that the linalg op called `kind` has for these types and attributes.
    parameters:
      kind: constant string
      inputs: ref types | ref type
      outputs: ref types | ref type
      attributes: ref attr-dict
      body: region
    optional: true
