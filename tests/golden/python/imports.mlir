func.func @all(%arg0: !parameters.grid<f32[2]>, %arg1: f32) -> !parameters.grid<f32[2] by column> {
  %0 = imports.scale %arg0 by %arg1 fastmath<fast> : <f32[2]>
  return %0 : !parameters.grid<f32[2] by column>
}
