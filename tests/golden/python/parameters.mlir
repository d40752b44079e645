func.func @all(%arg0: !parameters.pair<<f32[]>>, %arg1: !parameters.pair<<f32[1]>, i1>) {
  %grid, %token = parameters.make <lanes = 4> -> <!parameters.token[2, 3] by column, "a\22b">
  %grid_0, %token_1 = parameters.make <lanes = -1, ratio = -0.000000e+00, strict = true, note = [1]> in #parameters<order column> -> <f16[7]>
  %0 = parameters.constant #parameters.zero : tensor<2xf32>
  return
}

// -----

// expected-error @+1 {{failed to verify that the sizes are positive}}
func.func private @sizes(!parameters.grid<f32[2, 0]>)

// -----

// expected-error @+1 {{failed to verify 'cell': floating-point or token}}
func.func private @cell(!parameters.grid<i1[2]>)

// -----

// expected-error @+1 {{struct is missing required parameter: lanes}}
func.func private @lanes() attributes {x = #parameters.config<strict = true>}

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: lanes}}
func.func private @twice() attributes {x = #parameters.config<lanes = 1, lanes = 2>}
