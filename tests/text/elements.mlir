// RUN: opt %s
// RUN: opt %s --mlir-print-elementsattrs-with-hex-if-larger=2
// RUN: opt %s --mlir-elide-elementsattrs-if-larger=2

"my.splats"() {
  a = dense<1> : tensor<2x3xi8>,
  b = dense<[2.0, 2.0]> : vector<2xf16>,
  c = dense<true> : memref<9xi1>
} : () -> ()
"my.nested"() {a = dense<[[[1], [2]], [[3], [-4]]]> : tensor<2x2x1xindex>} : () -> ()
"my.empty"() {a = dense<> : tensor<0xf32>, b = dense<[[], []]> : tensor<2x0xi8>} : () -> ()
"my.bits"() {a = dense<[1, 0, 0, 1, 1, 0, 1, 0, true]> : tensor<9xi1>} : () -> ()
"my.odd_widths"() {a = dense<[-1, 7, 8]> : tensor<3xi4>, b = dense<[65536, 1, 2]> : tensor<3xui17>} : () -> ()
"my.wide"() {a = dense<[-1, 18446744073709551616]> : tensor<2xi72>} : () -> ()
"my.complex"() {
  a = dense<[(1.0, -2.0), (0.0, 0.5)]> : tensor<2xcomplex<f32>>,
  b = dense<(1, 2)> : tensor<2xcomplex<i8>>
} : () -> ()
"my.strings"() {a = dense<["a", "b\n", ""]> : tensor<3x!my.text>, b = dense<["a", "a"]> : tensor<2x!my.text>} : () -> ()
"my.hex"() {
  a = dense<"0x01000000FEFFFFFF"> : tensor<2xi32>,
  b = dense<"0x803F00c0"> : tensor<2xbf16>,
  c = dense<"0x05"> : tensor<3xi1>
} : () -> ()
"my.hex_splats"() {a = dense<"0x2A000000"> : tensor<5xi32>, b = dense<"0xFF"> : tensor<20xi1>} : () -> ()
// It is the length of its lists that decides whether a sparse attribute is elided.
"my.sparse"() {
  a = sparse<> : tensor<4x4xf32>,
  b = sparse<[[0, 1]], [5]> : tensor<4x4xi8>,
  c = sparse<[0, 1, 3], [5, 6, 7]> : tensor<4xi8>,
  d = sparse<[[0, 1], [2, 3]], "x"> : tensor<4x4x!my.text>,
  e = sparse<1, 2.0> : tensor<2x2xf32>
} : () -> ()
