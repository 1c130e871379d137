// RUN: opt %s --dialect kit.dialect --split-input-file
// DIFFERS: mlir-opt loads no definitions
kit.enum fast left
// -----
"kit.enum"() : () -> ()
// -----
kit.plain
// -----
gpu.barrier
// -----
acme.op
// -----
kit.enums medium left
// -----
kit.enums fast left {mode = 0 : i32}
// -----
kit.clauses volatile volatile
// -----
"my.op"() {a = #kit.window<size = 0>} : () -> ()
// -----
"my.op"() {a = #kit.window<stride = 2>} : () -> ()
// -----
"my.op"() {a = #kit.window<size = 1,>} : () -> ()
// -----
"my.op"() {a = #kit.scaled<1.0>} : () -> ()
// -----
"my.op"() {a = #kit.nothing : i32} : () -> ()
// -----
"my.op"() {a = !kit.pair<i1, i1>} : () -> ()
// -----
"my.op"() {a = !kit.tokens} : () -> ()
// -----
"my.op"() {a = !kit.token<1>} : () -> ()
// -----
"kit.plain"() : () -> i32
// -----
%0 = "kit.plain"(%0) ({}) : (i32) -> i32
// -----
%0 = "kit.plain"(%0) : (i64) -> i64
// -----
"kit.enums"() <{mode = 1 : i32, side = #kit<side left>}> : () -> ()
// -----
"kit.enums"() <{mode = 0 : i32}> : () -> ()
// -----
"kit.either"() <{right}> : () -> ()
// -----
%0 = "my.op"() : () -> i1
"kit.either"(%0, %0) : (i1, i1) -> ()
// -----
"kit.clauses"() : () -> ()
// -----
"kit.clauses"() <{operandSegmentSizes = array<i32: 0, 1>}> : () -> ()
// -----
%0:2 = "my.op"() : () -> (f32, f64)
kit.clauses values(%0#0, %0#1 : f32, f64)
// -----
%0 = "my.op"() : () -> tensor<i8>
kit.slice %0() : tensor<i8>
// -----
%0 = "my.op"() : () -> i1
kit.zip %0, %0, %0 : (i1, i1, i1) -> ()
// -----
"my.op"() ({ kit.end }) : () -> ()
// -----
"kit.scope"() ({}, {}) : () -> ()
// -----
"kit.scope"() ({ "my.end"() : () -> () }, {}) : () -> ()
