
!wire = !logic.bus<1>

logic.circuit @half_adder(%a: !wire, %b: !wire) -> (!wire, !wire) {
  %sum = gate xor %a, %b timing <rise = 30, fall = 25> : !wire
  %carry = gate and %a, %b : !wire
  output %sum, %carry : !wire, !wire
}

logic.circuit @no_carry(%in: !logic.bus<2>) -> !wire {
  %a = slice %in[0] : <2>
  %b = slice %in[1:1] : <2>
  %sum, %carry = instance @half_adder(%a, %b) : (!wire, !wire) -> (!wire, !wire)
  %none = invert %carry : !wire
  output %none : !wire
}

!byte = !logic.bus<8>

logic.circuit @gates(%a: !byte, %b: !byte) -> !byte {
  %same = gate or %a, %a : !byte
  %x = invert %same : !byte
  %y = invert %b : !byte
  %z = gate xor %x, %y : !byte
  output %z : !byte
}

logic.circuit @slices(%a: !byte) -> !logic.bus<2> {
  %all = slice %a[7:0] : <8>
  %high = slice %all[7:4] : <8>
  %middle = slice %high[2:1] : <4>
  output %middle : !logic.bus<2>
}
