# Ops that run one of several regions.
odsgen: 1

ops:
  if:
    extends: Structured
    summary: Runs its first region if a condition is true, and its second if not.
    description: >-
      The constructor makes the block of the first region, and that of the second if there are results. Otherwise
      `elseRegion.add_block()` makes it. The caller ends each block with an `scf.yield`.
    examples:
      - |
        %chosen = scf.if %first -> (f32) {
          scf.yield %x : f32
        } else {
          scf.yield %y : f32
        }
    operands: {condition: I1}
    regions: {thenRegion: SizedRegion<1>, elseRegion: MaxSizedRegion<1>}
    traits:
      - SingleBlockImplicitTerminator<yield>
      - RecursivelySpeculatable
      - NoRegionArguments
      - YieldsResults
      - GoesTo<1 if constant_integer($condition) == 0 else 0>
    rules:
      its first region has no arguments:
        holds: type(arguments($thenRegion)) == []
        message: "region #0 should have no arguments"
      there are results either way:
        holds: count($results) == 0 or count($elseRegion.blocks) > 0
        message: must have an else block if defining values
    hooks: [build]
    format: >-
      custom<OperandOfType>($condition, "I1") custom<ArrowTypesInParentheses>(type($results))
      $thenRegion (`else` $elseRegion^)? attr-dict

  index_switch:
    extends: Structured
    summary: Runs the region of the case that equals an index, or a default region.
    description: The constructor makes each region and its block, which the caller ends with an `scf.yield`.
    examples:
      - |
        %chosen = scf.index_switch %key -> f32
        case 2 {
          scf.yield %x : f32
        }
        default {
          scf.yield %y : f32
        }
    operands: {arg: Index}
    attributes: {cases: DenseI64ArrayAttr}
    regions: {defaultRegion: SizedRegion<1>, caseRegions: VariadicRegion<SizedRegion<1>>}
    let: {key: constant_integer($arg)}
    traits:
      - SingleBlockImplicitTerminator<yield>
      - YieldsResults
      - GoesTo<sum([$at + 1 if $cases[$at] == $key else 0 for $at in range(count($cases))])>
    rules:
      each case has a region:
        holds: count($cases) == count($caseRegions)
        message: has ${count($caseRegions)} case regions but ${count($cases)} case values
      the cases differ:
        holds: distinct($cases)
        message: has the same case value twice
      each region ends with a yield:
        each: $region in regions
        holds: terminator($region).name == op_name(yield)
        message: expected region to end with scf.yield, but got ${terminator($region).name}
      each region yields the results:
        each: $region in regions
        holds: type(terminator($region).operands) == type($results)
        message: has the results (${type($results)}), but a region yields (${type(terminator($region).operands)})
    hooks: [build]
    format: >-
      $arg attr-dict (`->` type($results)^)? custom<RegionCases>($cases, $caseRegions)
      `\n` `` `default` $defaultRegion
