odsgen: 1
dialect: scf
summary: Structured control flow, in which loops and conditionals hold their bodies as regions.
hooks: odsgen.hooks.scf
include: [scf/conditionals.yaml, scf/loops.yaml, scf/parallel.yaml, scf/patterns.yaml]

bases:
  Structured:
    results: {results: Variadic<AnyType>}
    traits: [RecursiveMemoryEffects]
    result_names: {}

ops:
  yield:
    summary: Ends a region, and hands values to the op around it.
    examples: ["%same = scf.execute_region -> i32 {\n  scf.yield %x : i32\n}"]
    operands: {results: Variadic<AnyType>}
    traits: [Pure, ReturnLike, Terminator, "ParentOneOf<[execute_region, for, if, index_switch, while]>"]
    format: attr-dict ($results^ `:` type($results))?

  execute_region:
    extends: Structured
    summary: Runs its region once, which lets several blocks stand where only one is allowed.
    description: The constructor makes the first block. The caller ends each way out with an `scf.yield`.
    examples:
      - |
        %same = scf.execute_region -> i32 no_inline {
          cf.br ^exit
        ^exit:
          scf.yield %x : i32
        }
    attributes: {no_inline: UnitAttr}
    regions: {region: AnyRegion}
    traits: [YieldsResults]
    rules:
      its region has a block:
        holds: count($region.blocks) > 0
        message: region needs to have at least one block
      its region has no arguments:
        holds: type(arguments($region)) == []
        message: region cannot have any arguments
    format: custom<ArrowTypes>(type($results)) (`no_inline` $no_inline^)? $region attr-dict

runners:
  module: odsgen.hooks.running.scf
  ops:
    execute_region: run_execute_region
    if: run_if
    index_switch: run_index_switch
    for: run_for
    while: run_while
    condition: run_condition
    parallel: run_parallel
    forall: run_forall
    forall.in_parallel: run_in_parallel
