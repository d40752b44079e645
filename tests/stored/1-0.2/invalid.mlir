// expected-error @+1 {{it is a flag on a stream}}
func.func private @f(i16 {audio.live})

// -----

// expected-error @+1 {{audio.live}}
func.func private @f() -> (!audio.stream<i16> {audio.live})

// -----

// expected-error @+1 {{it is positive}}
%0 = arith.constant {audio.priority = 0 : i32} 1 : i8

// -----

// expected-error @+1 {{above 9}}
%0 = arith.constant {audio.priority = 10 : i32} 1 : i8

// -----

// expected-error @+1 {{has the unknown attribute audio.colour}}
%0 = arith.constant {audio.colour} 1 : i8

// -----

// expected-error @+1 {{integer of at least 8 bits}}
func.func private @f(!audio.stream<i4>)

// -----

// expected-error @+1 {{devices have it}}
%0 = audio.record @microphone at #audio.rate<hertz = 7>

// -----

// expected-error @+1 {{it is fast enough}}
%0 = audio.record @microphone at #audio.rate<hertz = 4000>

// -----

func.func @f(%wide: !audio.stream<i32, 3>) {
  // expected-error @+1 {{is too wide to join}}
  %0 = audio.join %wide : !audio.stream<i32, 3>
  return
}

// -----

func.func @f(%line: !audio.stream<i16>) {
  // expected-error @+1 {{plays on no side}}
  audio.play %line on <none> : !audio.stream<i16>
  return
}

// -----

func.func @f(%n: index, %x: i16) {
  %0 = audio.repeat %n, %x : i16 {
  ^bb0(%last: i16):
    // expected-error @+1 {{its body gives the next sample}}
    audio.next %n : index
  }
  return
}

// -----

// expected-error @+1 {{it goes up}}
%0 = mixer.sweep 80 to 20 : !mixer.band<20 to 80>

// -----

// expected-error @+1 {{it can be heard}}
%0 = mixer.sweep 20 to 30000 : !mixer.band<20 to 80>
