// flow.mlir with other names, aliases, locations, generic syntax and spelled-out defaults.
!real = f32
#next = affine_map<(d0) -> (1 + d0)>
module {
func.func @sum(%n: index, %data: memref<?xf32>) -> f32 {
  %zero = arith.constant 0x00000000 : !real
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> f32 {
    %x = memref.load %data[%i] : memref<?xf32>
    %square = "arith.mulf"(%x, %x) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32 loc("a.py":1:2)
    %next = arith.addf %acc, %square : !real
    scf.yield %next : !real
  }
  %7 = arith.addf %sum, %sum : !real
  %b = arith.addf %7, %7 : !real
  %c = arith.addf %b, %b : !real
  %d = arith.subf %c, %7 : !real
  return %d : !real
}

func.func public @pick(%flag: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %flag, ^bb9, ^right
^bb9:
  cf.br ^end(%x : i32)
^right:
  %z = "my.map"(%y) {map = #next} : (i32) -> i32
  cf.br ^end(%z : i32)
^end(%picked: i32):
  return %picked : i32
}
}
