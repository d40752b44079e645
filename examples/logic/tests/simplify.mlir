// RUN: odsgen opt %s --canonicalize | FileCheck %s

!byte = !logic.bus<8>

// CHECK-LABEL: @gates
// CHECK-NEXT: %[[RESULT:.*]] = gate xor %arg0, %arg1 : <8>
// CHECK-NEXT: output %[[RESULT]]
logic.circuit @gates(%a: !byte, %b: !byte) -> !byte {
  %same = gate or %a, %a : !byte
  %x = invert %same : !byte
  %y = invert %b : !byte
  %z = gate xor %x, %y : !byte
  output %z : !byte
}

// CHECK-LABEL: @slices
// CHECK-NEXT: %[[RESULT:.*]] = slice %arg0[6:5] : <8>
// CHECK-NEXT: output %[[RESULT]]
logic.circuit @slices(%a: !byte) -> !logic.bus<2> {
  %all = slice %a[7:0] : <8>
  %high = slice %all[7:4] : <8>
  %middle = slice %high[2:1] : <4>
  output %middle : !logic.bus<2>
}
