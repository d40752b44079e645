!stereo = !audio.stream<i16, 2>
#rate = #audio.rate<hertz = 48000, clock = "quartz">
module {
  func.func @streams(%arg0: !audio.stream<i16> {audio.live}, %arg1: i64) -> (!mixer.band<20 to 80> {audio.label = "bass"}) {
    %heard = audio.record @microphone at #rate {audio.priority = 3 : i32}
    %0 = audio.join %arg0 : !audio.stream<i16>
    %1 = audio.join %0, %heard : !audio.stream<i16>, !audio.stream<i16>
    %2 = audio.fade linear %1 from 0 to 100 : !stereo
    %3 = audio.fade smooth %2 from 50 : !stereo
    audio.play %3 on <both, rear> times %arg1 : !stereo
    audio.play %heard on <left> : !audio.stream<i16>
    audio.skip ^bb1
  ^bb1:  // pred: ^bb0
    %4 = mixer.sweep 20 to 80 : !mixer.band<20 to 80>
    "mixer.unheard_of"(%4) {mode = #mixer.mode<"any text">} : (!mixer.band<20 to 80>) -> ()
    return %4 : !mixer.band<20 to 80>
  }
  func.func @filter(%arg0: memref<10xi8>, %arg1: memref<3xf32>, %arg2: memref<8xf32>) {
    filters.correlate ins(%arg0, %arg1 : memref<10xi8>, memref<3xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
  func.func @samples(%arg0: i16, %arg1: i16) -> i16 {
    %c1_i16 = arith.constant 1 : i16
    %0 = audio.mix %arg0, %arg0 : i16
    %1 = audio.boost %0, %c1_i16 : i16
    %2 = audio.damp %1, %arg1 : i16
    audio.mark %2, %arg0
    return %2 : i16
  }
  func.func @main() -> (i16, i16, i16, f32, f32) {
    %c3 = arith.constant 3 : index
    %c-100_i16 = arith.constant -100 : i16
    %c700_i16 = arith.constant 700 : i16
    %cst = arith.constant 4.000000e+00 : f32
    %0 = audio.mix %c-100_i16, %c700_i16 : i16
    %1 = audio.boost %c700_i16, %c700_i16 : i16
    %2 = audio.repeat %c3, %c-100_i16 : i16 {
    ^bb0(%arg0: i16):
      %5 = audio.mix %arg0, %c700_i16 : i16
      audio.next %5 : i16
    }
    %3 = audio.invert %cst : f32
    %4 = audio.invert %cst rough : f32
    return %0, %1, %2, %3, %4 : i16, i16, i16, f32, f32
  }
}

