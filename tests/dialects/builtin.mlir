// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

module @outer attributes {sym_visibility = "private", t.note} {
  %0:2 = unrealized_conversion_cast %1, %1 : f32, f32 to i32, !t.thing {note}
  %1 = builtin.unrealized_conversion_cast to f32
  module {
  }
}
func.func @inside(%a: i32) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to index
  builtin.module {
  }
  return
}
