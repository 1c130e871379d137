// RUN: opt %s --mlir-print-debuginfo | opt --mlir-print-debuginfo
// DIFFERS: mlir-opt defines these aliases at the end, and then cannot read its own text.

"my.op"() <{a = [loc("x")]}> : () -> () loc("x")
func.func @f(%a: i32 {my.a = loc("y")}) {
  return loc("y")
}
