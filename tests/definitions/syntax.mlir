// RUN: opt %s --dialect kit.dialect
// RUN: opt %s --dialect kit.dialect --mlir-print-op-generic
// RUN: opt %s --dialect kit.dialect --emit-bytecode | opt - --dialect kit.dialect | opt - --dialect kit.dialect
// DIFFERS: mlir-opt loads no definitions
func.func @f(%i: index, %b: i1, %x: f32, %p: !kit.pair<i32, f16>, %t: !kit.token, %v: tensor<4x?xi8>) {
  kit.enums fast left
  kit.enums "very-slow" #kit<side right> access<write|read|run> plain "b|a" math <nnan,ninf>
  kit.literals 3 "text" @name @f [1, -2] i8 {list = [1, 2], on = false, scale = 0.5 : f32}
  kit.clauses
  kit.clauses window <label = "w", size = 2> volatile tag "t" values(%x, %x : f32, f32) size %i
  kit.either left %b <{hint = 1}> attributes {a = #kit.scaled<2.0> : f16, b = #kit.window<size = 3, stride = 2>}
  kit.either right
  kit.scope {
    %value, %done = first %p, %t : <i32, f16>
    %same = "kit.plain"(%value) : (i32) -> i32
  } finally {
    end {note}
  }
  %element = kit.slice %v(%i, 7) : tensor<4x?xi8>
  %zipped:2 = kit.zip %i, %element : (index, i8) -> (i1, i2)
  kit.jump ^a, ^a
^a:
  return
}
