!stereo = !audio.stream<i16, 2>
#map = affine_map<(d0, d1) -> (d0 + d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#rate = #audio.rate<hertz = 48000, clock = "quartz">
module {
  func.func @streams(%arg0: !audio.stream<i16> {audio.live}, %arg1: i64) -> (!mixer.band<20 to 80> {audio.label = "bass"}) {
    %heard = audio.record @microphone at #rate {audio.priority = 3 : i32}
    %0 = audio.join %arg0, %heard : !audio.stream<i16>, !audio.stream<i16>
    %1 = audio.fade linear %0 from 0 to 100 : !stereo
    %2 = audio.fade smooth %1 from 50 : !stereo
    audio.play %2 on <both, rear> times %arg1 : !stereo
    audio.play %heard on <left> : !audio.stream<i16>
    audio.skip ^bb1
  ^bb1:  // pred: ^bb0
    %3 = mixer.sweep 20 to 80 : !mixer.band<20 to 80>
    "mixer.unheard_of"(%3) {mode = #mixer.mode<"any text">} : (!mixer.band<20 to 80>) -> ()
    return %3 : !mixer.band<20 to 80>
  }
  func.func @filter(%arg0: memref<10xi8>, %arg1: memref<3xf32>, %arg2: memref<8xf32>) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : memref<10xi8>, memref<3xf32>) outs(%arg2 : memref<8xf32>) {
    ^bb0(%in: i8, %in_0: f32, %out: f32):
      %0 = arith.sitofp %in : i8 to f32
      %1 = arith.mulf %0, %in_0 : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    }
    return
  }
  func.func @samples(%arg0: i16, %arg1: i16) -> i16 {
    %0 = arith.divui %arg0, %arg1 : i16
    audio.mark %0, %arg0
    return %0 : i16
  }
  func.func @main() -> (i16, i16, i16, f32, f32) {
    %cst = arith.constant 2.500000e-01 : f32
    %c3 = arith.constant 3 : index
    %c-100_i16 = arith.constant -100 : i16
    %c700_i16 = arith.constant 700 : i16
    %cst_0 = arith.constant 4.000000e+00 : f32
    %c300_i16 = arith.constant 300 : i16
    %0 = audio.boost %c700_i16, %c700_i16 : i16
    %1 = audio.repeat %c3, %c-100_i16 : i16 {
    ^bb0(%arg0: i16):
      %3 = audio.mix %arg0, %c700_i16 : i16
      audio.next %3 : i16
    }
    %2 = audio.invert %cst_0 rough : f32
    return %c300_i16, %0, %1, %cst, %2 : i16, i16, i16, f32, f32
  }
}

