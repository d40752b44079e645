!stereo = !audio.stream<i16, 2>
#map = affine_map<(d0, d1) -> (d0 + d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#rate = #audio.rate<hertz = 48000, clock = "quartz">
"builtin.module"() ({
  "func.func"() <{arg_attrs = [{audio.live}, {}], function_type = (!audio.stream<i16>, i64) -> !mixer.band<20 to 80>, res_attrs = [{audio.label = "bass"}], sym_name = "streams"}> ({
  ^bb0(%arg9: !audio.stream<i16>, %arg10: i64):
    %17 = "audio.record"() <{device = "microphone", rate = #rate}> {audio.priority = 3 : i32} : () -> !audio.stream<i16>
    %18 = "audio.join"(%arg9) : (!audio.stream<i16>) -> !audio.stream<i16>
    %19 = "audio.join"(%18, %17) : (!audio.stream<i16>, !audio.stream<i16>) -> !stereo
    %20 = "audio.fade"(%19) <{curve = 0 : i8, start = 0 : i8, stop = 100 : i8}> : (!stereo) -> !stereo
    %21 = "audio.fade"(%20) <{curve = 1 : i8, start = 50 : i8}> : (!stereo) -> !stereo
    "audio.play"(%21, %arg10) <{sides = #audio.sides<both, rear>}> : (!stereo, i64) -> ()
    "audio.play"(%17) <{sides = #audio.sides<left>}> : (!audio.stream<i16>) -> ()
    "audio.skip"()[^bb1] : () -> ()
  ^bb1:  // pred: ^bb0
    %22 = "mixer.sweep"() {high = 80 : i64, low = 20 : i64} : () -> !mixer.band<20 to 80>
    "mixer.unheard_of"(%22) {mode = #mixer.mode<"any text">} : (!mixer.band<20 to 80>) -> ()
    "func.return"(%22) : (!mixer.band<20 to 80>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<10xi8>, memref<3xf32>, memref<8xf32>) -> (), sym_name = "filter"}> ({
  ^bb0(%arg3: memref<10xi8>, %arg4: memref<3xf32>, %arg5: memref<8xf32>):
    "filters.correlate"(%arg3, %arg4, %arg5) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg6: i8, %arg7: f32, %arg8: f32):
      %14 = "arith.sitofp"(%arg6) : (i8) -> f32
      %15 = "arith.mulf"(%14, %arg7) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %16 = "arith.addf"(%arg8, %15) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%16) : (f32) -> ()
    }) {linalg.memoized_indexing_maps = [#map, #map1, #map2]} : (memref<10xi8>, memref<3xf32>, memref<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i16, i16) -> i16, sym_name = "samples"}> ({
  ^bb0(%arg1: i16, %arg2: i16):
    %10 = "arith.constant"() <{value = 1 : i16}> : () -> i16
    %11 = "audio.mix"(%arg1, %arg1) : (i16, i16) -> i16
    %12 = "audio.boost"(%11, %10) : (i16, i16) -> i16
    %13 = "audio.damp"(%12, %arg2) : (i16, i16) -> i16
    "audio.mark"(%13, %arg1) : (i16, i16) -> ()
    "func.return"(%13) : (i16) -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> (i16, i16, i16, f32, f32), sym_name = "main"}> ({
    %0 = "arith.constant"() <{value = 3 : index}> : () -> index
    %1 = "arith.constant"() <{value = -100 : i16}> : () -> i16
    %2 = "arith.constant"() <{value = 700 : i16}> : () -> i16
    %3 = "arith.constant"() <{value = 4.000000e+00 : f32}> : () -> f32
    %4 = "audio.mix"(%1, %2) : (i16, i16) -> i16
    %5 = "audio.boost"(%2, %2) : (i16, i16) -> i16
    %6 = "audio.repeat"(%0, %1) ({
    ^bb0(%arg0: i16):
      %9 = "audio.mix"(%arg0, %2) : (i16, i16) -> i16
      "audio.next"(%9) : (i16) -> ()
    }) : (index, i16) -> i16
    %7 = "audio.invert"(%3) : (f32) -> f32
    %8 = "audio.invert"(%3) <{rough}> : (f32) -> f32
    "func.return"(%4, %5, %6, %7, %8) : (i16, i16, i16, f32, f32) -> ()
  }) : () -> ()
}) : () -> ()

