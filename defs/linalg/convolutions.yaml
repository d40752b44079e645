# Named ops that slide a filter over an input. The loops: n is the batch; d, h and w the position in the output; kd, kh
# and kw that in the filter; c the input's channel and f the output's; g the group; m one of a channel's filters.
odsgen: 1

constraints:
  Steps:
    parameters: [count]
    is: RankedI64ElementsAttr<[$count]>
    from: {List<int>: steps_attribute($value)}

traits:
  Windows:
    summary: >-
      As `Loops`, but a position `w + kw` in the first input means `w * stride + kw * dilation`. Each such sum takes
      the next item of the attributes `strides` and `dilations`.
    parameters: [loops, positions]
    traits: [IndexedOpInterface]
    methods: {usual_maps: "windowed(indexing($loops, $positions), $strides, $dilations)"}

bases:
  Convolution:
    extends: Indexed
    traits: ["Computes<2, multiply_add(input(0), input(1))>"]
    rules:
      it has an input, a filter and an output:
        holds: count($inputs) >= 2 and count($outputs) == 1
        message: expected op with 2 inputs and 1 output
      its maps are those of a convolution:
        holds: not present(convolution_fault($maps, used_loops($usual[-1])))
        message: ${convolution_fault($maps, used_loops($usual[-1]))}
  Windowed1D:
    extends: Convolution
    attributes:
      strides: DefaultValuedOptionalAttr<Steps<1>, [1]>
      dilations: DefaultValuedOptionalAttr<Steps<1>, [1]>
  Windowed2D:
    extends: Convolution
    attributes:
      strides: DefaultValuedOptionalAttr<Steps<2>, [1, 1]>
      dilations: DefaultValuedOptionalAttr<Steps<2>, [1, 1]>
  Windowed3D:
    extends: Convolution
    attributes:
      strides: DefaultValuedOptionalAttr<Steps<3>, [1, 1, 1]>
      dilations: DefaultValuedOptionalAttr<Steps<3>, [1, 1, 1]>

ops:
  conv_1d:
    extends: Convolution
    class: Conv1DOp
    summary: Convolves a vector with a filter, without batch or channels.
    examples: ["linalg.conv_1d ins(%image, %filter : memref<9xf32>, memref<3xf32>) outs(%out : memref<7xf32>)"]
    traits: ['Loops<"w, kw", ["w + kw", "kw", "w"]>']
  conv_2d:
    extends: Convolution
    class: Conv2DOp
    summary: Convolves a matrix with a filter, without batch or channels.
    examples: ["linalg.conv_2d ins(%image, %filter : memref<8x9xf32>, memref<3x3xf32>) outs(%out : memref<6x7xf32>)"]
    traits: ['Loops<"h, w, kh, kw", ["h + kh, w + kw", "kh, kw", "h, w"]>']
  conv_3d:
    extends: Convolution
    class: Conv3DOp
    summary: Convolves a volume with a filter, without batch or channels.
    examples:
      - "linalg.conv_3d ins(%image, %filter : memref<3x8x9xf32>, memref<2x3x3xf32>) outs(%out : memref<2x6x7xf32>)"
    traits: ['Loops<"d, h, w, kd, kh, kw", ["d + kd, h + kh, w + kw", "kd, kh, kw", "d, h, w"]>']

  conv_1d_nwc_wcf:
    extends: Windowed1D
    class: Conv1DNwcWcfOp
    summary: Convolves signals laid out as NWC with filters laid out as WCF.
    examples:
      - |
        linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
          ins(%image, %filter : memref<1x15x5xf32>, memref<3x5x4xf32>) outs(%out : memref<1x7x4xf32>)
    traits: ['Windows<"n, w, f, kw, c", ["n, w + kw, c", "kw, c, f", "n, w, f"]>']
  conv_1d_ncw_fcw:
    extends: Windowed1D
    class: Conv1DNcwFcwOp
    summary: Convolves signals laid out as NCW with filters laid out as FCW.
    examples:
      - |
        linalg.conv_1d_ncw_fcw ins(%image, %filter : memref<1x5x9xf32>, memref<4x5x3xf32>)
          outs(%out : memref<1x4x7xf32>)
    traits: ['Windows<"n, f, w, c, kw", ["n, c, w + kw", "f, c, kw", "n, f, w"]>']
  conv_2d_nhwc_hwcf:
    extends: Windowed2D
    class: Conv2DNhwcHwcfOp
    summary: Convolves images laid out as NHWC with filters laid out as HWCF.
    examples:
      - |
        linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
          ins(%image, %filter : memref<1x13x15x5xf32>, memref<3x3x5x4xf32>) outs(%out : memref<1x6x7x4xf32>)
    traits: ['Windows<"n, h, w, f, kh, kw, c", ["n, h + kh, w + kw, c", "kh, kw, c, f", "n, h, w, f"]>']
  conv_2d_nhwc_hwcf_q:
    extends: Windowed2D
    class: Conv2DNhwcHwcfQOp
    summary: A `conv_2d_nhwc_hwcf` with a zero point for each input.
    examples:
      - |
        linalg.conv_2d_nhwc_hwcf_q ins(%image, %filter, %i0, %f0 : memref<1x8x9x5xi8>, memref<3x3x5x4xi8>, i32, i32)
          outs(%out : memref<1x6x7x4xi32>)
    traits:
      - Windows<"n, h, w, f, kh, kw, c", ["n, h + kh, w + kw, c", "kh, kw, c, f", "", "", "n, h, w, f"]>
      - Computes<4, quantized_multiply_add()>
  conv_2d_nhwc_fhwc:
    extends: Windowed2D
    class: Conv2DNhwcFhwcOp
    summary: Convolves images laid out as NHWC with filters laid out as FHWC.
    examples:
      - |
        linalg.conv_2d_nhwc_fhwc ins(%image, %filter : memref<1x8x9x5xf32>, memref<4x3x3x5xf32>)
          outs(%out : memref<1x6x7x4xf32>)
    traits: ['Windows<"n, h, w, f, kh, kw, c", ["n, h + kh, w + kw, c", "f, kh, kw, c", "n, h, w, f"]>']
  conv_2d_nhwc_fhwc_q:
    extends: Windowed2D
    class: Conv2DNhwcFhwcQOp
    summary: A `conv_2d_nhwc_fhwc` with a zero point for each input.
    examples:
      - |
        linalg.conv_2d_nhwc_fhwc_q ins(%image, %filter, %i0, %f0 : memref<1x8x9x5xi8>, memref<4x3x3x5xi8>, i32, i32)
          outs(%out : memref<1x6x7x4xi32>)
    traits:
      - Windows<"n, h, w, f, kh, kw, c", ["n, h + kh, w + kw, c", "f, kh, kw, c", "", "", "n, h, w, f"]>
      - Computes<4, quantized_multiply_add()>
  conv_2d_nchw_fchw:
    extends: Windowed2D
    class: Conv2DNchwFchwOp
    summary: Convolves images laid out as NCHW with filters laid out as FCHW.
    examples:
      - |
        linalg.conv_2d_nchw_fchw ins(%image, %filter : memref<1x5x8x9xf32>, memref<4x5x3x3xf32>)
          outs(%out : memref<1x4x6x7xf32>)
    traits: ['Windows<"n, f, h, w, c, kh, kw", ["n, c, h + kh, w + kw", "f, c, kh, kw", "n, f, h, w"]>']
  conv_2d_nchw_fchw_q:
    extends: Windowed2D
    class: Conv2DNchwFchwQOp
    summary: A `conv_2d_nchw_fchw` with a zero point for each input.
    examples:
      - |
        linalg.conv_2d_nchw_fchw_q ins(%image, %filter, %i0, %f0 : memref<1x5x8x9xi8>, memref<4x5x3x3xi8>, i32, i32)
          outs(%out : memref<1x4x6x7xi32>)
    traits:
      - Windows<"n, f, h, w, c, kh, kw", ["n, c, h + kh, w + kw", "f, c, kh, kw", "", "", "n, f, h, w"]>
      - Computes<4, quantized_multiply_add()>
  conv_2d_ngchw_fgchw:
    extends: Windowed2D
    class: Conv2DNgchwFgchwOp
    summary: Convolves images laid out as NGCHW with filters laid out as FGCHW, each group of channels on its own.
    examples:
      - |
        linalg.conv_2d_ngchw_fgchw ins(%image, %filter : memref<1x2x5x8x9xf32>, memref<4x2x5x3x3xf32>)
          outs(%out : memref<1x2x4x6x7xf32>)
    traits: ['Windows<"n, g, f, h, w, c, kh, kw", ["n, g, c, h + kh, w + kw", "f, g, c, kh, kw", "n, g, f, h, w"]>']
  conv_2d_ngchw_gfchw:
    extends: Windowed2D
    class: Conv2DNgchwGfchwOp
    summary: Convolves images laid out as NGCHW with filters laid out as GFCHW, each group of channels on its own.
    examples:
      - |
        linalg.conv_2d_ngchw_gfchw ins(%image, %filter : memref<1x2x5x8x9xf32>, memref<2x4x5x3x3xf32>)
          outs(%out : memref<1x2x4x6x7xf32>)
    traits: ['Windows<"n, g, f, h, w, c, kh, kw", ["n, g, c, h + kh, w + kw", "g, f, c, kh, kw", "n, g, f, h, w"]>']
  conv_2d_ngchw_gfchw_q:
    extends: Windowed2D
    class: Conv2DNgchwGfchwQOp
    summary: A `conv_2d_ngchw_gfchw` with a zero point for each input.
    examples:
      - |
        linalg.conv_2d_ngchw_gfchw_q
          ins(%image, %filter, %i0, %f0 : memref<1x2x5x8x9xi8>, memref<2x4x5x3x3xi8>, i32, i32)
          outs(%out : memref<1x2x4x6x7xi32>)
    traits:
      - Windows<"n, g, f, h, w, c, kh, kw", ["n, g, c, h + kh, w + kw", "g, f, c, kh, kw", "", "", "n, g, f, h, w"]>
      - Computes<4, quantized_multiply_add()>
  conv_2d_nhwgc_gfhwc:
    extends: Windowed2D
    class: Conv2DNhwgcGfhwcOp
    summary: Convolves images laid out as NHWGC with filters laid out as GFHWC, each group of channels on its own.
    examples:
      - |
        linalg.conv_2d_nhwgc_gfhwc ins(%image, %filter : memref<1x8x9x2x5xf32>, memref<2x4x3x3x5xf32>)
          outs(%out : memref<1x6x7x2x4xf32>)
    traits: ['Windows<"n, h, w, g, f, kh, kw, c", ["n, h + kh, w + kw, g, c", "g, f, kh, kw, c", "n, h, w, g, f"]>']
  conv_2d_nhwgc_gfhwc_q:
    extends: Windowed2D
    class: Conv2DNhwgcGfhwcQOp
    summary: A `conv_2d_nhwgc_gfhwc` with a zero point for each input.
    examples:
      - |
        linalg.conv_2d_nhwgc_gfhwc_q
          ins(%image, %filter, %i0, %f0 : memref<1x8x9x2x5xi8>, memref<2x4x3x3x5xi8>, i32, i32)
          outs(%out : memref<1x6x7x2x4xi32>)
    traits:
      - Windows<"n, h, w, g, f, kh, kw, c", ["n, h + kh, w + kw, g, c", "g, f, kh, kw, c", "", "", "n, h, w, g, f"]>
      - Computes<4, quantized_multiply_add()>
  conv_3d_ndhwc_dhwcf:
    extends: Windowed3D
    class: Conv3DNdhwcDhwcfOp
    summary: Convolves volumes laid out as NDHWC with filters laid out as DHWCF.
    examples:
      - |
        linalg.conv_3d_ndhwc_dhwcf ins(%image, %filter : memref<1x3x8x9x5xf32>, memref<2x3x3x5x4xf32>)
          outs(%out : memref<1x2x6x7x4xf32>)
    traits:
      - Windows<"n, d, h, w, f, kd, kh, kw, c", ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw, c, f", "n, d, h, w, f"]>
  conv_3d_ndhwc_dhwcf_q:
    extends: Windowed3D
    class: Conv3DNdhwcDhwcfQOp
    summary: A `conv_3d_ndhwc_dhwcf` with a zero point for each input.
    examples:
      - |
        linalg.conv_3d_ndhwc_dhwcf_q
          ins(%image, %filter, %i0, %f0 : memref<1x3x8x9x5xi8>, memref<2x3x3x5x4xi8>, i32, i32)
          outs(%out : memref<1x2x6x7x4xi32>)
    traits:
      - >-
        Windows<"n, d, h, w, f, kd, kh, kw, c",
        ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw, c, f", "", "", "n, d, h, w, f"]>
      - Computes<4, quantized_multiply_add()>
  conv_3d_ncdhw_fcdhw:
    extends: Windowed3D
    class: Conv3DNcdhwFcdhwOp
    summary: Convolves volumes laid out as NCDHW with filters laid out as FCDHW.
    examples:
      - |
        linalg.conv_3d_ncdhw_fcdhw ins(%image, %filter : memref<1x5x3x8x9xf32>, memref<4x5x2x3x3xf32>)
          outs(%out : memref<1x4x2x6x7xf32>)
    traits:
      - Windows<"n, f, d, h, w, c, kd, kh, kw", ["n, c, d + kd, h + kh, w + kw", "f, c, kd, kh, kw", "n, f, d, h, w"]>

  depthwise_conv_1d_nwc_wc:
    extends: Windowed1D
    class: DepthwiseConv1DNwcWcOp
    summary: Convolves each channel of signals laid out as NWC with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_1d_nwc_wc ins(%image, %filter : memref<1x9x5xf32>, memref<3x5xf32>)
          outs(%out : memref<1x7x5xf32>)
    traits: ['Windows<"n, w, c, kw", ["n, w + kw, c", "kw, c", "n, w, c"]>']
  depthwise_conv_1d_ncw_cw:
    extends: Windowed1D
    class: DepthwiseConv1DNcwCwOp
    summary: Convolves each channel of signals laid out as NCW with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_1d_ncw_cw ins(%image, %filter : memref<1x5x9xf32>, memref<5x3xf32>)
          outs(%out : memref<1x5x7xf32>)
    traits: ['Windows<"n, w, c, kw", ["n, c, w + kw", "c, kw", "n, c, w"]>']
  depthwise_conv_1d_nwc_wcm:
    extends: Windowed1D
    class: DepthwiseConv1DNwcWcmOp
    summary: Convolves each channel of signals laid out as NWC with several filters of its own.
    examples:
      - |
        linalg.depthwise_conv_1d_nwc_wcm ins(%image, %filter : memref<1x9x5xf32>, memref<3x5x2xf32>)
          outs(%out : memref<1x7x5x2xf32>)
    traits: ['Windows<"n, w, c, m, kw", ["n, w + kw, c", "kw, c, m", "n, w, c, m"]>']
  depthwise_conv_2d_nhwc_hwc:
    extends: Windowed2D
    class: DepthwiseConv2DNhwcHwcOp
    summary: Convolves each channel of images laid out as NHWC with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %filter : memref<1x8x9x5xf32>, memref<3x3x5xf32>)
          outs(%out : memref<1x6x7x5xf32>)
    traits: ['Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw, c", "n, h, w, c"]>']
  depthwise_conv_2d_nhwc_hwc_q:
    extends: Windowed2D
    class: DepthwiseConv2DNhwcHwcQOp
    summary: A `depthwise_conv_2d_nhwc_hwc` with a zero point for each input.
    examples:
      - |
        linalg.depthwise_conv_2d_nhwc_hwc_q
          ins(%image, %filter, %i0, %f0 : memref<1x8x9x5xi8>, memref<3x3x5xi8>, i32, i32)
          outs(%out : memref<1x6x7x5xi32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw, c", "", "", "n, h, w, c"]>
      - Computes<4, quantized_multiply_add()>
  depthwise_conv_2d_nchw_chw:
    extends: Windowed2D
    class: DepthwiseConv2DNchwChwOp
    summary: Convolves each channel of images laid out as NCHW with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_2d_nchw_chw ins(%image, %filter : memref<1x5x8x9xf32>, memref<5x3x3xf32>)
          outs(%out : memref<1x5x6x7xf32>)
    traits: ['Windows<"n, h, w, c, kh, kw", ["n, c, h + kh, w + kw", "c, kh, kw", "n, c, h, w"]>']
  depthwise_conv_2d_nhwc_hwcm:
    extends: Windowed2D
    class: DepthwiseConv2DNhwcHwcmOp
    summary: Convolves each channel of images laid out as NHWC with several filters of its own.
    examples:
      - |
        linalg.depthwise_conv_2d_nhwc_hwcm ins(%image, %filter : memref<1x8x9x5xf32>, memref<3x3x5x2xf32>)
          outs(%out : memref<1x6x7x5x2xf32>)
    traits: ['Windows<"n, h, w, c, m, kh, kw", ["n, h + kh, w + kw, c", "kh, kw, c, m", "n, h, w, c, m"]>']
  depthwise_conv_2d_nhwc_hwcm_q:
    extends: Windowed2D
    class: DepthwiseConv2DNhwcHwcmQOp
    summary: A `depthwise_conv_2d_nhwc_hwcm` with a zero point for each input.
    examples:
      - |
        linalg.depthwise_conv_2d_nhwc_hwcm_q
          ins(%image, %filter, %i0, %f0 : memref<1x8x9x5xi8>, memref<3x3x5x2xi8>, i32, i32)
          outs(%out : memref<1x6x7x5x2xi32>)
    traits:
      - Windows<"n, h, w, c, m, kh, kw", ["n, h + kh, w + kw, c", "kh, kw, c, m", "", "", "n, h, w, c, m"]>
      - Computes<4, quantized_multiply_add()>
  depthwise_conv_3d_ndhwc_dhwc:
    extends: Windowed3D
    class: DepthwiseConv3DNdhwcDhwcOp
    summary: Convolves each channel of volumes laid out as NDHWC with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_3d_ndhwc_dhwc ins(%image, %filter : memref<1x3x8x9x5xf32>, memref<2x3x3x5xf32>)
          outs(%out : memref<1x2x6x7x5xf32>)
    traits:
      - Windows<"n, d, h, w, kd, kh, kw, c", ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw, c", "n, d, h, w, c"]>
  depthwise_conv_3d_ncdhw_cdhw:
    extends: Windowed3D
    class: DepthwiseConv3DNcdhwCdhwOp
    summary: Convolves each channel of volumes laid out as NCDHW with a filter of its own.
    examples:
      - |
        linalg.depthwise_conv_3d_ncdhw_cdhw ins(%image, %filter : memref<1x5x3x8x9xf32>, memref<5x2x3x3xf32>)
          outs(%out : memref<1x5x2x6x7xf32>)
    traits:
      - Windows<"n, d, h, w, kd, kh, kw, c", ["n, c, d + kd, h + kh, w + kw", "c, kd, kh, kw", "n, c, d, h, w"]>
  depthwise_conv_3d_ndhwc_dhwcm:
    extends: Windowed3D
    class: DepthwiseConv3DNdhwcDhwcmOp
    summary: Convolves each channel of volumes laid out as NDHWC with several filters of its own.
    examples:
      - |
        linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%image, %filter : memref<1x3x8x9x5xf32>, memref<2x3x3x5x2xf32>)
          outs(%out : memref<1x2x6x7x5x2xf32>)
    traits:
      - >-
        Windows<"n, d, h, w, m, kd, kh, kw, c",
        ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw, c, m", "n, d, h, w, c, m"]>

functions:
  steps_attribute:
    summary: Numbers as a tensor of `i64`.
    parameters: {steps: List<int>}
    returns: DenseElementsAttr
    module: &windows odsgen.hooks.linalg.windows
  windowed:
    summary: The maps, with the strides and dilations in the sums of the first.
    parameters: {maps: List<AffineMapAttr>, strides: Attribute, dilations: Attribute}
    returns: Optional<List<AffineMapAttr>>
    module: *windows
  convolution_fault:
    summary: Why maps with these `parallel` loops are not those of a convolution, if they are not.
    parameters: {maps: List<AffineMapAttr>, parallel: List<int>}
    returns: Optional<str>
    module: *windows
