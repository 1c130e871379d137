// RUN: opt %s

"my.flags"() {implied, "written out" = unit, yes = true, no = false} : () -> ()
"my.integers"() {
  a = 7,
  b = -7 : i8,
  c = 255 : i8,
  d = 255 : ui8,
  e = -128 : si8,
  f = 0xfF : i16,
  g = 3 : index,
  h = 0 : i0
} : () -> ()
"my.bits"() {a = 1 : i1, b = -1 : i1, c = 1 : ui1, d = -1 : si1} : () -> ()
"my.extremes"() {
  a = 18446744073709551615,
  b = -9223372036854775808,
  c = 340282366920938463463374607431768211455 : ui128,
  d = -0x100000000000000000000000000000001 : i200
} : () -> ()
"my.strings"() {
  a = "",
  b = "q\"b\\n\nt\t",
  c = "\00\7f\FF",
  d = "né",
  e = "typed" : i8,
  f = "untyped" : none
} : () -> ()
// The types that a number has by default are left out of an array, unless its bits are given.
"my.arrays"() {a = [], b = [1, 1 : i32, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64, [unit, i1]]} : () -> ()
"my.dictionaries"() {a = {}, b = {b, B, a.b = 1, "a b" = {_, "0"}}} : () -> ()
"my.symbols"() {a = @f, b = @"f", c = @"two words", d = @outer::@"1"::@a$b.c} : () -> ()
"my.dense_arrays"() {
  a = array<i8>,
  b = array<i1: true, false>,
  c = array<i16: -1, 65535>,
  d = array<f32: 1.0, 0x7F800000>
} : () -> ()
"my.strided"() {a = strided<[]>, b = strided<[4, ?], offset: -2>} : () -> ()
"my.distinct"() {a = distinct[7]<>, b = distinct[3]<unit>, c = distinct[7]<>, d = distinct[9]<42>} : () -> ()
"my.locations"() {a = loc(unknown), b = [loc("f.py":1:2)]} : () -> ()
