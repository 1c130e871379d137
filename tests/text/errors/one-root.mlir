// RUN: opt %s --no-implicit-module
// DIFFERS: mlir-opt reports this on line 0.

"my.a"() : () -> ()
"my.b"() : () -> ()
