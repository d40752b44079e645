# ODS's stock constraints and traits, under their ODS names and with the summaries that errors quote.
odsgen: 1
dialect: prelude
summary: The constraints, traits and interfaces that every dialect can use.

include:
  - prelude/types.yaml
  - prelude/attributes.yaml
  - prelude/traits.yaml
  - prelude/natives.yaml
  - prelude/functions.yaml
  - prelude/numbers.yaml
  - prelude/predicates.yaml
  - prelude/interfaces.yaml
  - prelude/directives.yaml
  - prelude/control_flow.yaml
  - prelude/flow.yaml
  - prelude/views.yaml
  - prelude/imported.yaml
  - prelude/idioms.yaml

constraints:
  # Regions and successors.
  AnyRegion: Region
  AnySuccessor: Block
  SizedRegion:
    parameters: [count]
    summary: region with $count blocks
    is: Region
    rules: [count($self.blocks) == $count]
  MinSizedRegion:
    parameters: [count]
    summary: region with at least $count blocks
    is: Region
    rules: [count($self.blocks) >= $count]
  MaxSizedRegion:
    parameters: [count]
    summary: region with at most $count blocks
    is: Region
    rules: [count($self.blocks) <= $count]
