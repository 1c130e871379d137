// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt crashes on one of these, and makes something up for the others.

"my.op"() {a = -1.0 : f8E8M0FNU} : () -> ()
// -----
"my.op"() {a = array<ui8: -1>} : () -> ()
// -----
"my.op"() {a = memref<2xf32, strided<[1]>, strided<[2]>>} : () -> ()
// -----
"my.op"() {a = array<index: 1>} : () -> ()
// -----
{-# dialect_resources: {builtin: {a: "0x0100000001", a: "0x0100000002"}} #-}
