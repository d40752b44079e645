func.func @streams(%line: !audio.stream<i16> {audio.live}, %n: i64) -> (!mixer.band<20 to 80> {audio.label = "bass"}) {
  %heard = audio.record @microphone at #audio.rate<clock = "quartz", hertz = 48000> {audio.priority = 3 : i32}
  %alone = audio.join %line : !audio.stream<i16>
  %both = audio.join %alone, %heard : !audio.stream<i16>, !audio.stream<i16>
  %in = audio.fade straight %both from 0 to 100 : !audio.stream<i16, 2>
  %out = audio.fade smooth %in from 50 : !audio.stream<i16, 2>
  audio.play %out on <left, right, rear> times %n : !audio.stream<i16, 2>
  audio.play %heard on <left> : !audio.stream<i16>
  audio.skip ^end
^end:
  %band = mixer.sweep 20 to 80 : !mixer.band<20 to 80>
  "mixer.unheard_of"(%band) {mode = #mixer.mode<"any text">} : (!mixer.band<20 to 80>) -> ()
  return %band : !mixer.band<20 to 80>
}

func.func @filter(%samples: memref<10xi8>, %taps: memref<3xf32>, %sums: memref<8xf32>) {
  filters.correlate ins(%samples, %taps : memref<10xi8>, memref<3xf32>) outs(%sums : memref<8xf32>)
  return
}

func.func @samples(%x: i16, %y: i16) -> i16 {
  %one = arith.constant 1 : i16
  %same = audio.mix %x, %x : i16
  %loud = audio.boost %same, %one : i16
  %soft = audio.damp %loud, %y : i16
  audio.mark %soft, %x
  return %soft : i16
}

func.func @main() -> (i16, i16, i16, f32, f32) {
  %three = arith.constant 3 : index
  %low = arith.constant -100 : i16
  %high = arith.constant 700 : i16
  %four = arith.constant 4.0 : f32
  %middle = audio.mix %low, %high : i16
  %clipped = audio.boost %high, %high : i16
  %settled = audio.repeat %three, %low : i16 {
  ^bb0(%last: i16):
    %closer = audio.mix %last, %high : i16
    audio.next %closer : i16
  }
  %exact = audio.invert %four : f32
  %rough = audio.invert %four rough : f32
  return %middle, %clipped, %settled, %exact, %rough : i16, i16, i16, f32, f32
}
