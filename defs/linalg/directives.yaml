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
  NamedIntegers:
    summary: "`name = [1, 0]`."
    parameters: {name: constant string, integers: attribute}
  ImplicitBody:
    summary: A body that is not written, because the op's `kind` and types say what it is.
    parameters:
      kind: constant string
      inputs: ref types | ref type
      outputs: ref types | ref type
      attributes: ref attr-dict
      body: region
    optional: true
