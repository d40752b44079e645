// RUN: odsgen opt %s | odsgen opt | FileCheck %s
// RUN: odsgen opt %s --lower-logic --canonicalize | FileCheck %s --check-prefix=LOWERED
// RUN: odsgen opt %s --report-delay --verify-diagnostics

!wire = !logic.bus<1>

// CHECK-LABEL: logic.circuit @half_adder(
// CHECK: gate xor %arg0, %arg1 timing <rise = 30, fall = 25> : <1>
// LOWERED-LABEL: func.func @half_adder(%arg0: i1, %arg1: i1) -> (i1, i1)
// LOWERED-NEXT: arith.xori %arg0, %arg1 : i1
// LOWERED-NEXT: arith.andi %arg0, %arg1 : i1
// expected-remark @below {{settles in 30 ps}}
logic.circuit @half_adder(%a: !wire, %b: !wire) -> (!wire, !wire) {
  %sum = gate xor %a, %b timing <rise = 30, fall = 25> : !wire
  %carry = gate and %a, %b : !wire
  output %sum, %carry : !wire, !wire
}

// CHECK-LABEL: logic.circuit @no_carry(
// CHECK-NEXT: slice %arg0[0] : <2>
// LOWERED-LABEL: func.func @no_carry(%arg0: i2) -> i1
// LOWERED: %[[HIGH:.*]] = arith.shrui %arg0, %c1_i2 : i2
// LOWERED: arith.trunci %[[HIGH]] : i2 to i1
// LOWERED: %[[SUM:.*]]:2 = call @half_adder(
// LOWERED: arith.xori %[[SUM]]#1, %true : i1
// expected-remark @below {{settles in 35 ps}}
logic.circuit @no_carry(%in: !logic.bus<2>) -> !wire {
  %a = slice %in[0] : <2>
  %b = slice %in[1:1] : <2>
  %sum, %carry = instance @half_adder(%a, %b) : (!wire, !wire) -> (!wire, !wire)
  %none = invert %carry : !wire
  output %none : !wire
}
