// RUN: opt %s

// Six digits where those read back, and otherwise as many as the type can need.
"my.short"() {a = 0.0, b = -0.0, c = 1., d = 0.1, e = 1.5e300, f = 2.5E-7 : f32} : () -> ()
"my.long"() {
  a = 0.123456789,
  b = 3.14159274 : f32,
  c = 1234.5678,
  d = 0.001234567,
  e = 0.0001234567,
  f = 1.23456789e20
} : () -> ()
// A whole number would have no point in it.
"my.whole"() {a = 1234567.0 : f32, b = 123456789.0, c = 1234567000.0, d = 12345670000.0} : () -> ()
// The digits are cut short before they are rounded.
"my.cut"() {a = 0.1 : f16, b = 0.1 : bf16, c = 0.1 : tf32} : () -> ()
"my.extremes"() {a = 0x1 : f64, b = 0x7FEFFFFFFFFFFFFF : f64, c = 0x1 : f32, d = 0x7BFF : f16} : () -> ()
"my.special"() {
  a = 0x7F800000 : f32,
  b = 0xFFC00001 : f32,
  c = 0x7F : f8E4M3FN,
  d = 0x80 : f8E5M2FNUZ,
  e = 0xFF : f8E8M0FNU
} : () -> ()
"my.out_of_range"() {
  a = 1.0e39 : f32,
  b = 1.0e-50 : f32,
  c = 1000.0 : f8E4M3FN,
  d = 1000.0 : f4E2M1FN,
  e = 1.0e999
} : () -> ()
"my.ties"() {a = 2049.0 : f16, b = 2051.0 : f16, c = 2.5 : f4E2M1FN, d = 3.5 : f4E2M1FN} : () -> ()
"my.small"() {
  a = 0.3 : f8E5M2,
  b = 0.3 : f8E4M3,
  c = 0.3 : f8E3M4,
  d = 0.3 : f6E2M3FN,
  e = 0.3 : f6E3M2FN,
  f = 0.3 : f8E8M0FNU
} : () -> ()
"my.no_negative_zero"() {a = -0.0 : f8E5M2FNUZ, b = -0.0 : f8E4M3FNUZ, c = -0.0 : f8E4M3B11FNUZ} : () -> ()
// A decimal is read as an f64, even for a wider type.
"my.wide"() {a = 0.1 : f80, b = 0.1 : f128, c = 1.5 : f80, d = 0x3FFB999999999999999999999999999A : f128} : () -> ()
