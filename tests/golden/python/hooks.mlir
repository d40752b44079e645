func.func @all(%arg0: index) {
  %by_2 = hooks.range %arg0 step 2
  %by_-1 = hooks.range %arg0 until %by_2 step -1
  hooks.prime 0x11
  "hooks.prime"() <{number = 2 : i64}> {note} : () -> ()
  return
}

// -----

func.func @hook(%x: index) {
  // expected-error @+1 {{'hooks.range' op is empty}}
  %0 = hooks.range %x until %x step 1
  return
}

// -----

// expected-error @+1 {{failed to verify that the number is prime}}
hooks.prime 9
