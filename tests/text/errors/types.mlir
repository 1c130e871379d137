// RUN: opt %s --split-input-file

"my.op"() : () -> int
// -----
"my.op"() {a = i16777216} : () -> ()
// -----
"my.op"() {a = tuple<i1 i1>} : () -> ()
// -----
"my.op"() {a = (i1) i1} : () -> ()
// -----
"my.op"() {a = complex<index>} : () -> ()
// -----
"my.op"() {a = vector<0xf32>} : () -> ()
// -----
"my.op"() {a = vector<?xf32>} : () -> ()
// -----
"my.op"() {a = vector<[4xf32>} : () -> ()
// -----
"my.op"() {a = vector<[]xf32>} : () -> ()
// -----
"my.op"() {a = vector<2xtuple<>>} : () -> ()
// -----
"my.op"() {a = tensor<2f32>} : () -> ()
// -----
"my.op"() {a = tensor<*f32>} : () -> ()
// -----
"my.op"() {a = tensor<9223372036854775808xf32>} : () -> ()
// -----
"my.op"() {a = tensor<2xnone>} : () -> ()
// -----
"my.op"() {a = tensor<*xf32, 1>} : () -> ()
// -----
"my.op"() {a = memref<2x() -> ()>} : () -> ()
// -----
"my.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()
// -----
"my.op"() {a = memref<2xf32, 1, 2>} : () -> ()
// -----
"my.op"() {a = memref<2xf32, [1]>} : () -> ()
// -----
"my.op"() {a = memref<2xf32, strided<[1, 1]>>} : () -> ()
// -----
"my.op"() {a = memref<*xf32, strided<[]>>} : () -> ()
