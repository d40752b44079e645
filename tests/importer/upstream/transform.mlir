module attributes {transform.with_named_sequence} {
  transform.named_sequence private @declared(!transform.any_op {transform.readonly})
  transform.named_sequence @is(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0:2 = transform.match.structured failures(propagate) %op : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>) attributes {note} {
    ^bb0(%s: !transform.any_op):
      %rank = transform.match.structured.rank %s : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.dim %s[all] {parallel} : !transform.any_op
      %sizes = transform.match.structured.dim %s[except(0, -1)] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.input %s[0, 1] : !transform.any_op
      transform.match.structured.yield %s, %rank : !transform.any_op, !transform.param<i64>
    }
    %1 = transform.match.structured %op : (!transform.any_op) -> !transform.any_op {
    ^bb0(%s: !transform.any_op):
      transform.match.structured.yield %s : !transform.any_op
    }
    transform.match.structured %op : !transform.any_op {
    ^bb0(%s: !transform.any_op):
    }
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @main(%root: !transform.any_op {transform.consumed}, %size: !transform.param<i64> {transform.readonly}) {
    %a = transform.foreach_match restrict_root in %root @is -> @declared, @is -> @declared : (!transform.any_op) -> !transform.any_op
    %b = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %size, list = [1, %size, "x"], flag = unit, n = [[1], 2]} to %a : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %c = transform.apply_registered_pass "cse" to %b : (!transform.any_op) -> !transform.any_op
    %c2 = transform.apply_registered_pass "cse" with options = {} to %c : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op, %size: !transform.param<i64>):
  %v = get_operand %op[all] : (!transform.any_op) -> !transform.any_value
  %copies:2 = replicate num(%op) %op, %size : !transform.any_op, !transform.any_op, !transform.param<i64>
  %r = sequence %op, %op, %size : (!transform.any_op, !transform.any_op, !transform.param<i64>) -> !transform.any_op failures(suppress) attributes {note} {
  ^bb0(%a: !transform.any_op, %b: !transform.any_op, %c: !transform.param<i64>):
    yield %a : !transform.any_op
  }
  sequence %op, %size : !transform.any_op, !transform.param<i64> failures(suppress) {
  ^bb0(%a: !transform.any_op, %c: !transform.param<i64>):
  }
  sequence %op : !transform.any_op failures(suppress) {
  ^bb0(%a: !transform.any_op):
  }
  transform.tune.alternatives<"plain"> { transform.yield }, { transform.yield }
  transform.tune.alternatives<"fixed"> selected_region = 1 { transform.yield }, { transform.yield }
  transform.tune.alternatives<"given"> selected_region = %size : !transform.param<i64> { transform.yield }
  %g = transform.structured.generalize %op : (!transform.any_op) -> !transform.op<"linalg.generic">
  %m:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.param<i64>
  %n:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.any_op
  %s = transform.structured.split %op after 42 {dimension = 0} : !transform.any_op
  %t = transform.structured.split %op after %size {dimension = 1, multiway} : !transform.any_op, !transform.param<i64>
  %u:3 = transform.structured.tile_using_for %op tile_sizes [[4], 0, %size] interchange = [1, 0, 2] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
  %w:2 = transform.structured.tile_using_forall %op num_threads [2, %size] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
  %x:2 = transform.structured.tile_using_forall %op tile_sizes *(%size) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
  transform.structured.vectorize %op : !transform.any_op
  transform.structured.vectorize %op vector_sizes [] : !transform.any_op
  transform.structured.vectorize %op vector_sizes [[8], %size] {vectorize_nd_extract} : !transform.any_op, !transform.param<i64>
  %p:3 = transform.structured.pad %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
  %q = transform.structured.pack_greedily %op matmul_packed_sizes = [8, 16, 32] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> !transform.any_op
}
