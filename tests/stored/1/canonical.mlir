module {
  logic.circuit @half_adder(%arg0: !logic.bus<1>, %arg1: !logic.bus<1>) -> (!logic.bus<1>, !logic.bus<1>) {
    %0 = gate xor %arg0, %arg1 timing <rise = 30, fall = 25> : <1>
    %1 = gate and %arg0, %arg1 : <1>
    output %0, %1 : !logic.bus<1>, !logic.bus<1>
  }
  logic.circuit @no_carry(%arg0: !logic.bus<2>) -> !logic.bus<1> {
    %0 = slice %arg0[0] : <2>
    %1 = slice %arg0[1] : <2>
    %2:2 = instance @half_adder(%0, %1) : (!logic.bus<1>, !logic.bus<1>) -> (!logic.bus<1>, !logic.bus<1>)
    %3 = invert %2#1 : <1>
    output %3 : !logic.bus<1>
  }
  logic.circuit @gates(%arg0: !logic.bus<8>, %arg1: !logic.bus<8>) -> !logic.bus<8> {
    %0 = gate xor %arg0, %arg1 : <8>
    output %0 : !logic.bus<8>
  }
  logic.circuit @slices(%arg0: !logic.bus<8>) -> !logic.bus<2> {
    %0 = slice %arg0[6:5] : <8>
    output %0 : !logic.bus<2>
  }
}

