// flow.mlir with one more op, which renumbers all values after it.
func.func @sum(%n: index, %data: memref<?xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %unused = arith.addf %zero, %zero : f32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero) -> f32 {
    %x = memref.load %data[%i] : memref<?xf32>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %so_far, %square : f32
    scf.yield %next : f32
  }
  %a = arith.addf %sum, %sum : f32
  %b = arith.addf %a, %a : f32
  %c = arith.addf %b, %b : f32
  %d = arith.subf %c, %a : f32
  return %d : f32
}

func.func @pick(%flag: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %flag, ^left, ^right
^left:
  cf.br ^end(%x : i32)
^right:
  %z = "my.map"(%y) {map = affine_map<(i) -> (i + 1)>} : (i32) -> i32
  cf.br ^end(%z : i32)
^end(%picked: i32):
  return %picked : i32
}
