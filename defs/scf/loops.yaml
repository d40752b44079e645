# Loops whose iterations run one after another.
odsgen: 1

directives:
  Counter:
    summary: As `InductionVariable`, but no location can follow the name.
    parameters: {arguments: arguments}
    starts: ["%"]

functions:
  decides:
    summary: Whether the condition of an `scf.condition` is this constant.
    parameters: {op: Operation, truth: bool}
    is: (constant_integer($op.operands[0]) != 0) == $truth

ops:
  for:
    extends: Structured
    summary: Counts from a lower bound to below an upper one, carrying values from each iteration to the next.
    description: >-
      The bounds are compared as signed integers, unless the loop is marked `unsigned`. The constructor makes the
      block, whose arguments are the counter and the carried values. The caller ends it with an `scf.yield`.
    examples:
      - |
        %power = scf.for %i = %low to %high step %by iter_args(%product = %one) -> (f32) {
          %next = arith.mulf %product, %x : f32
          scf.yield %next : f32
        }
      - "scf.for unsigned %i = %low to %high step %by : i32 {\n}"
    operands:
      lowerBound: AnySignlessIntegerOrIndex
      upperBound: AnySignlessIntegerOrIndex
      step: AnySignlessIntegerOrIndex
      initArgs: Variadic<AnyType>
    attributes: {unsignedCmp: UnitAttr}
    regions: {region: SizedRegion<1>}
    traits:
      - AutomaticAllocationScope
      - AllTypesMatch<[lowerBound, upperBound, step]>
      - SingleBlockImplicitTerminator<yield>
      - Loop<region, 1>
      - CarriesValues<initArgs, arguments($region)[1:], terminator($region).operands>
      - RecursivelySpeculatable
      # With any other step the loop might never end.
      - SpeculatableIf<constant_integer($step) == 1>
    rules:
      plain numbers count in index: {holds: type($lowerBound) == Index, stage: building}
      each carried value has a result:
        holds: count($results) == count($initArgs)
        message: mismatch in number of loop-carried values and defined values
      the results are the carried values:
        holds: type($results) == type($initArgs)
        message: carries (${type($initArgs)}), but has the results (${type($results)})
        stage: regions
      the body takes the counter and the carried values:
        holds: type(arguments($region)) == [type($lowerBound)] + type($initArgs)
        message: >-
          has a body that takes (${type(arguments($region))}), but the induction variable and the carried values
          are (${[type($lowerBound)] + type($initArgs)})
        stage: regions
    format: >-
      (`unsigned` $unsignedCmp^)?
      custom<Counter>(arguments($region)) `=` $lowerBound `to` $upperBound `step` $step
      custom<InitialValues>(`iter_args`, arguments($region), $initArgs, type($initArgs))
      custom<InductionVariableType>(type($lowerBound)) $region attr-dict

  while:
    extends: Structured
    summary: Runs one region that decides whether to go on, and then another that leads back to the first.
    description: >-
      The constructor makes both blocks, with their arguments. The caller ends the first with an `scf.condition`
      and the second with an `scf.yield`.
    examples: &while
      - |
        %last = scf.while (%now = %first) : (i32) -> i32 {
          %more = arith.cmpi slt, %now, %first : i32
          scf.condition(%more) %now : i32
        } do {
        ^bb0(%kept: i32):
          %next = arith.addi %kept, %kept : i32
          scf.yield %next : i32
        }
    operands: {inits: Variadic<AnyType>}
    regions: {before: SizedRegion<1>, after: SizedRegion<1>}
    traits: [SingleBlock, "CarriesValues<inits, arguments($before), terminator($after).operands>"]
    methods:
      loop_regions: "[$before, $after]"
      regions_after: "[$before] if $sender is not ConditionOp else [] if decides($sender, false) else [$after]"
      arguments_bound_after: arguments($after if $sender is ConditionOp else $before)
      values_bound_after: $sender.operands[1:] if $sender is ConditionOp else $sender.operands
      results_after: $sender.operands[1:] if $sender is ConditionOp and not decides($sender, true) else []
    rules:
      the first region ends with a condition:
        holds: terminator($before).name == op_name(condition)
        message: expects the 'before' region to terminate with 'scf.condition'
      the second region ends with a yield:
        holds: terminator($after).name == op_name(yield)
        message: expects the 'after' region to terminate with 'scf.yield'
      the first region takes the initial values:
        holds: type(arguments($before)) == type($inits)
        message: starts with (${type($inits)}), but the 'before' region takes (${type(arguments($before))})
        stage: regions
      the condition passes the results on:
        holds: type(terminator($before).operands[1:]) == type($results)
        message: >-
          has the results (${type($results)}), but its condition passes (${type(terminator($before).operands[1:])})
        stage: regions
      the second region takes what the condition passes:
        holds: type(arguments($after)) == type($results)
        message: >-
          has a condition that passes (${type($results)}), but the 'after' region takes (${type(arguments($after))})
        stage: regions
    format: >-
      custom<InitialValuesAndSignature>(arguments($before), $inits, type($inits), type($results))
      $before `do` custom<RegionAsWritten>($after) attr-dict-with-keyword

  condition:
    summary: Passes values to the second region of `scf.while` if a condition is true, and to its results if not.
    examples: *while
    operands: {condition: I1, args: Variadic<AnyType>}
    traits: [HasParent<while>, Pure, Terminator]
    format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
