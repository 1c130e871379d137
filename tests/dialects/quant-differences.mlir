// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt cuts a zero point down to its type, and cannot read back all that it prints.

"t.a"() : () -> !quant.uniform<i8:f32:{0:1}, {1.0:300}>

// -----

"t.a"() : () -> !quant.uniform<u1:f32:{0:1}, {0x4996B438:-1, 1.0}>
