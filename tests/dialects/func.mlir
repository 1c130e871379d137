// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func private @declared(i32 {t.a}, f32) -> (i1, i8 {t.b = 1})
func.func nested @"odd name"(%named: i32) -> ((i32) -> i32) attributes {no_inline, note}

func.func public @identity(%a: i32 {t.a}) -> (i32 {t.b}) {
  return {note} %a : i32
}

func.func @calls(%a: i32, %x: f32) {
  %0:2 = call @declared(%a, %x) {no_inline} : (i32, f32) -> (i1, i8)
  %1 = constant @identity : (i32) -> i32
  %2 = call_indirect %1(%a) {arg_attrs = [{t.a}]} : (i32) -> i32
  %3 = shape.const_witness true
  shape.assuming %3 {
    func.call @calls(%2, %x) : (i32, f32) -> ()
  }
  return
}
