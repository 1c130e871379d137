// RUN: diff -u %s %s
// RUN: diff -u -q %s flow.mlir

"my.op"() : () -> ()
