// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @branches(%c: i1, %a: i32) {
  cf.assert %c, "must hold" {note}
  cf.br ^loop(%a : i32)
^loop(%b: i32):
  cf.cond_br %c, ^loop(%b : i32), ^weighed
^weighed:
  cf.cond_br %c weights([1, 99]), ^end, ^end {note}
^end:
  return
}

func.func @switches(%flag: i8, %c: i1, %x: f32) {
  cf.switch %flag : i8, [default: ^one(%x : f32), -1: ^two(%x, %c : f32, i1), 42: ^none]
^one(%y: f32):
  cf.switch %flag : i8, [default: ^none] {note}
^two(%z: f32, %d: i1):
  cf.switch %d : i1, [default: ^none, 0: ^none, 1: ^one(%z : f32)]
^none:
  return
}
