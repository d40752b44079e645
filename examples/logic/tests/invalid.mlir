// RUN: odsgen opt %s --split-input-file --verify-diagnostics

// expected-error @below {{contains itself}}
logic.circuit @loop() {
  instance @loop() : () -> ()
  output
}

// -----

logic.circuit @top() {
  // expected-error @below {{it names a circuit}}
  instance @missing() : () -> ()
  output
}

// -----

logic.circuit @top(%a: !logic.bus<4>) {
  // expected-error @below {{the input has these wires}}
  %b = slice %a[4:1] : <4>
  output
}

// -----

logic.circuit @top(%a: !logic.bus<4>) {
  // expected-error @below {{wires are numbered from 0 to 63}}
  %b = slice %a[64] : <4>
  output
}

// -----

logic.circuit @top(%a: !logic.bus<4>) -> !logic.bus<2> {
  // expected-error @below {{it drives the circuit's outputs}}
  output %a : !logic.bus<4>
}

// -----

// expected-error @below {{its ports are buses}}
logic.circuit @top(%a: i4) {
  output
}
