// RUN: graph %s
// RUN: graph %s --blocks
// RUN: graph %s --function branches
// RUN: graph %s --function branches --blocks

func.func @main(%n: index, %data: memref<?xf32>, %unused: i8) -> f32 {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum, %last = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero, %before = %zero) -> (f32, f32) {
    %x = memref.load %data[%i] : memref<?xf32>
    %next = arith.addf %so_far, %x : f32
    scf.yield %next, %x : f32, f32
  }
  %rest = arith.subf %sum, %last : f32
  return %rest : f32
}

func.func private @branches(%flag: i1, %x: i32) -> i32 {
  cf.cond_br %flag, ^loop(%x : i32), ^end
^loop(%y: i32):
  scf.if %flag {
    "my.effect"(%y) : (i32) -> ()
  } else {
    "my.other"() : () -> ()
  }
  cf.cond_br %flag, ^loop(%y : i32), ^end
^end:
  return %x : i32
}
