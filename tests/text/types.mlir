// RUN: opt %s

"my.integers"() {a = i0, b = i1, c = i007, d = si8, e = ui64, f = i16777215, g = index, h = none} : () -> ()
"my.floats"() {a = bf16, b = f16, c = tf32, d = f32, e = f64, f = f80, g = f128} : () -> ()
"my.small_floats"() {
  a = f8E5M2,
  b = f8E4M3,
  c = f8E3M4,
  d = f8E4M3FN,
  e = f8E8M0FNU,
  f = f6E2M3FN,
  g = f6E3M2FN,
  h = f4E2M1FN
} : () -> ()
"my.unsigned_zero"() {a = f8E5M2FNUZ, b = f8E4M3FNUZ, c = f8E4M3B11FNUZ} : () -> ()
"my.complex"() {a = complex<f32>, b = complex< i8 >} : () -> ()
"my.tuples"() {a = tuple<>, b = tuple<i1, tuple<f32, none>>} : () -> ()
"my.functions"() {a = () -> (), b = (i1) -> (f32), c = (i1, i2) -> (i3, i4), d = (() -> ()) -> (() -> i1)} : () -> ()
"my.vectors"() {a = vector<f32>, b = vector<2x3xindex>, c = vector<[4]x2x[8]xi1>} : () -> ()
"my.tensors"() {
  a = tensor<f32>,
  b = tensor<*xi1>,
  c = tensor<?x 2 x?xcomplex<f16>>,
  d = tensor<2xvector<2xi8>>
} : () -> ()
// None of these holds a hex number.
"my.zero_sizes"() {a = tensor<0xf32>, b = tensor<0x1xbf16>, c = memref<0x0xf16>} : () -> ()
"my.encodings"() {a = tensor<2xf32, "csr">, b = tensor<2xf32, 1>, c = tensor<2xf32, #my.layout<2>>} : () -> ()
"my.memrefs"() {a = memref<f32>, b = memref<*xf32>, c = memref<2xmemref<?xi8>>} : () -> ()
"my.spaces"() {
  a = memref<2xf32, 1>,
  b = memref<2xf32, 1 : i8>,
  c = memref<*xf32, "near">,
  d = memref<f32, {bank = 2}>
} : () -> ()
"my.layouts"() {
  a = memref<2x?xf32, strided<[?, -1], offset: ?>, 3>,
  b = memref<2xf32, affine_map<(i) -> (i + 1)>>
} : () -> ()
"my.defaults"() {
  a = memref<2xf32, 0>,
  b = memref<2xf32, affine_map<(i) -> (i)>>,
  c = memref<2xf32, strided<[1], offset: 0>>
} : () -> ()
