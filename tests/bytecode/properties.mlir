// versions: 4 5 6
"func.func"() <{function_type = (i1, index, memref<4xf32>) -> (), sym_name = "f", sym_visibility = "private"}> ({
^entry(%c: i1, %i: index, %m: memref<4xf32>):
  %k = "arith.constant"() <{value = 2.0 : f32}> {note = "discardable"} : () -> f32
  %s = "arith.addf"(%k, %k) <{fastmath = #arith.fastmath<fast>}> : (f32, f32) -> f32
  %none = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4xf32>
  %one = "memref.alloc"(%i) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
  %v = "memref.subview"(%m, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>}> : (memref<4xf32>, index) -> memref<?xf32, strided<[1]>>
  "cf.cond_br"(%c, %s)[^yes, ^no] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, f32) -> ()
^yes(%x: f32):
  "func.return"() : () -> ()
^no:
  "func.return"() : () -> ()
}) : () -> ()
