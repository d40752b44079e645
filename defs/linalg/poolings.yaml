# Named ops that combine the elements of each window with the output's. Only the shape of the second input is used.
odsgen: 1

ops:
  pooling_nwc_sum:
    extends: Windowed1D
    summary: The sum of each window of signals laid out as NWC.
    examples:
      - "linalg.pooling_nwc_sum ins(%image, %window : memref<1x9x5xf32>, memref<3xf32>) outs(%out : memref<1x7x5xf32>)"
    traits:
      - Windows<"n, w, c, kw", ["n, w + kw, c", "kw", "n, w, c"]>
      - Computes<2, add(output(), input(0))>
  pooling_nwc_max:
    extends: Windowed1D
    summary: The largest element in each window of signals laid out as NWC.
    examples:
      - "linalg.pooling_nwc_max ins(%image, %window : memref<1x9x5xf32>, memref<3xf32>) outs(%out : memref<1x7x5xf32>)"
    traits:
      - Windows<"n, w, c, kw", ["n, w + kw, c", "kw", "n, w, c"]>
      - Computes<2, max_signed(output(), input(0))>
  pooling_nwc_max_unsigned:
    extends: Windowed1D
    summary: The largest unsigned integer in each window of signals laid out as NWC.
    examples:
      - |
        linalg.pooling_nwc_max_unsigned ins(%image, %window : memref<1x9x5xi32>, memref<3xi32>)
          outs(%out : memref<1x7x5xi32>)
    traits:
      - Windows<"n, w, c, kw", ["n, w + kw, c", "kw", "n, w, c"]>
      - Computes<2, max_unsigned(output(), unsigned_input())>
  pooling_nwc_min:
    extends: Windowed1D
    summary: The smallest element in each window of signals laid out as NWC.
    examples:
      - "linalg.pooling_nwc_min ins(%image, %window : memref<1x9x5xf32>, memref<3xf32>) outs(%out : memref<1x7x5xf32>)"
    traits:
      - Windows<"n, w, c, kw", ["n, w + kw, c", "kw", "n, w, c"]>
      - Computes<2, min_signed(output(), input(0))>
  pooling_nwc_min_unsigned:
    extends: Windowed1D
    summary: The smallest unsigned integer in each window of signals laid out as NWC.
    examples:
      - |
        linalg.pooling_nwc_min_unsigned ins(%image, %window : memref<1x9x5xi32>, memref<3xi32>)
          outs(%out : memref<1x7x5xi32>)
    traits:
      - Windows<"n, w, c, kw", ["n, w + kw, c", "kw", "n, w, c"]>
      - Computes<2, min_unsigned(output(), unsigned_input())>

  pooling_ncw_sum:
    extends: Windowed1D
    summary: The sum of each window of signals laid out as NCW.
    examples:
      - "linalg.pooling_ncw_sum ins(%image, %window : memref<1x5x9xf32>, memref<3xf32>) outs(%out : memref<1x5x7xf32>)"
    traits:
      - Windows<"n, c, w, kw", ["n, c, w + kw", "kw", "n, c, w"]>
      - Computes<2, add(output(), input(0))>
  pooling_ncw_max:
    extends: Windowed1D
    summary: The largest element in each window of signals laid out as NCW.
    examples:
      - "linalg.pooling_ncw_max ins(%image, %window : memref<1x5x9xf32>, memref<3xf32>) outs(%out : memref<1x5x7xf32>)"
    traits:
      - Windows<"n, c, w, kw", ["n, c, w + kw", "kw", "n, c, w"]>
      - Computes<2, max_signed(output(), input(0))>

  pooling_nhwc_sum:
    extends: Windowed2D
    summary: The sum of each window of images laid out as NHWC.
    examples:
      - |
        linalg.pooling_nhwc_sum ins(%image, %window : memref<1x8x9x5xf32>, memref<3x3xf32>)
          outs(%out : memref<1x6x7x5xf32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw", "n, h, w, c"]>
      - Computes<2, add(output(), input(0))>
  pooling_nhwc_max:
    extends: Windowed2D
    summary: The largest element in each window of images laid out as NHWC.
    examples:
      - |
        linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
          ins(%image, %window : memref<1x13x15x5xf32>, memref<3x3xf32>) outs(%out : memref<1x6x7x5xf32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw", "n, h, w, c"]>
      - Computes<2, max_signed(output(), input(0))>
  pooling_nhwc_max_unsigned:
    extends: Windowed2D
    summary: The largest unsigned integer in each window of images laid out as NHWC.
    examples:
      - |
        linalg.pooling_nhwc_max_unsigned ins(%image, %window : memref<1x8x9x5xi32>, memref<3x3xi32>)
          outs(%out : memref<1x6x7x5xi32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw", "n, h, w, c"]>
      - Computes<2, max_unsigned(output(), unsigned_input())>
  pooling_nhwc_min:
    extends: Windowed2D
    summary: The smallest element in each window of images laid out as NHWC.
    examples:
      - |
        linalg.pooling_nhwc_min ins(%image, %window : memref<1x8x9x5xf32>, memref<3x3xf32>)
          outs(%out : memref<1x6x7x5xf32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw", "n, h, w, c"]>
      - Computes<2, min_signed(output(), input(0))>
  pooling_nhwc_min_unsigned:
    extends: Windowed2D
    summary: The smallest unsigned integer in each window of images laid out as NHWC.
    examples:
      - |
        linalg.pooling_nhwc_min_unsigned ins(%image, %window : memref<1x8x9x5xi32>, memref<3x3xi32>)
          outs(%out : memref<1x6x7x5xi32>)
    traits:
      - Windows<"n, h, w, c, kh, kw", ["n, h + kh, w + kw, c", "kh, kw", "n, h, w, c"]>
      - Computes<2, min_unsigned(output(), unsigned_input())>

  pooling_nchw_sum:
    extends: Windowed2D
    summary: The sum of each window of images laid out as NCHW.
    examples:
      - |
        linalg.pooling_nchw_sum ins(%image, %window : memref<1x5x8x9xf32>, memref<3x3xf32>)
          outs(%out : memref<1x5x6x7xf32>)
    traits:
      - Windows<"n, c, h, w, kh, kw", ["n, c, h + kh, w + kw", "kh, kw", "n, c, h, w"]>
      - Computes<2, add(output(), input(0))>
  pooling_nchw_max:
    extends: Windowed2D
    summary: The largest element in each window of images laid out as NCHW.
    examples:
      - |
        linalg.pooling_nchw_max ins(%image, %window : memref<1x5x8x9xf32>, memref<3x3xf32>)
          outs(%out : memref<1x5x6x7xf32>)
    traits:
      - Windows<"n, c, h, w, kh, kw", ["n, c, h + kh, w + kw", "kh, kw", "n, c, h, w"]>
      - Computes<2, max_signed(output(), input(0))>

  pooling_ndhwc_sum:
    extends: Windowed3D
    summary: The sum of each window of volumes laid out as NDHWC.
    examples:
      - |
        linalg.pooling_ndhwc_sum ins(%image, %window : memref<1x3x8x9x5xf32>, memref<2x3x3xf32>)
          outs(%out : memref<1x2x6x7x5xf32>)
    traits:
      - Windows<"n, d, h, w, c, kd, kh, kw", ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw", "n, d, h, w, c"]>
      - Computes<2, add(output(), input(0))>
  pooling_ndhwc_max:
    extends: Windowed3D
    summary: The largest element in each window of volumes laid out as NDHWC.
    examples:
      - |
        linalg.pooling_ndhwc_max ins(%image, %window : memref<1x3x8x9x5xf32>, memref<2x3x3xf32>)
          outs(%out : memref<1x2x6x7x5xf32>)
    traits:
      - Windows<"n, d, h, w, c, kd, kh, kw", ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw", "n, d, h, w, c"]>
      - Computes<2, max_signed(output(), input(0))>
  pooling_ndhwc_min:
    extends: Windowed3D
    summary: The smallest element in each window of volumes laid out as NDHWC.
    examples:
      - |
        linalg.pooling_ndhwc_min ins(%image, %window : memref<1x3x8x9x5xf32>, memref<2x3x3xf32>)
          outs(%out : memref<1x2x6x7x5xf32>)
    traits:
      - Windows<"n, d, h, w, c, kd, kh, kw", ["n, d + kd, h + kh, w + kw, c", "kd, kh, kw", "n, d, h, w, c"]>
      - Computes<2, min_signed(output(), input(0))>

functions:
  unsigned_input:
    summary: The element of the first input, converted as an unsigned number to the type of the output's.
    is: converted(element(0), output(), cast_unsigned)
