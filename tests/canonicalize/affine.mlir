// RUN: opt %s --canonicalize

func.func @constant() -> index {
  %c = arith.constant -7 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2 + d0 mod 4)>(%c)
  %1 = affine.min affine_map<(d0) -> (d0, 5)>(%0)
  return %1 : index
}

func.func @composed(%m: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.apply affine_map<(d0, d1) -> (d1 + d0 * 4)>(%i, %n)
    %b = affine.apply affine_map<(d0, d1) -> ((d0 - d1) floordiv 2)>(%a, %n)
    %c = affine.apply affine_map<(d0) -> (d0 mod 8)>(%a)
    %x = affine.load %m[%b, %c] : memref<?x?xf32>
    affine.store %x, %m[%a + 1, %i] : memref<?x?xf32>
  }
  return
}

func.func @extremes(%x: index, %y: index) -> (index, index) {
  %inner = affine.min affine_map<()[s0] -> (s0 + 4, 16)>()[%y]
  %0 = affine.min affine_map<()[s0, s1] -> (s0, s1, 16)>()[%x, %inner]
  %1 = affine.max affine_map<()[s0, s1] -> (s0 * 2, s1 * 2)>()[%x, %x]
  return %0, %1 : index, index
}

func.func @bounds(%x: f32) -> f32 {
  %c = arith.constant 6 : index
  affine.for %i = max affine_map<()[s0] -> (s0, 2)>()[%c] to min affine_map<()[s0] -> (s0 * 2, 20)>()[%c] {
    "my.a"(%i) : (index) -> ()
  }
  %0 = affine.for %i = %c to 6 iter_args(%v = %x) -> f32 {
    %n = arith.negf %v : f32
    affine.yield %n : f32
  }
  return %0 : f32
}

func.func @conditions(%n: index) {
  %c = arith.constant 6 : index
  affine.if affine_set<() : (1 == 0)>() {
    "my.never"() : () -> ()
  } else {
    "my.always"() : () -> ()
  }
  affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>(%n, %c) {
    "my.sometimes"() : () -> ()
  } else {
  }
  return
}

func.func @digits() -> index {
  %c = arith.constant -22 : index
  %0:3 = affine.delinearize_index %c into (3, 5) : index, index, index
  %1 = affine.linearize_index [%0#2, %0#1, %0#0] by (10, 100) : index
  return %1 : index
}

func.func @digits_undone(%x: index, %y: index, %n: index) -> (index, index, index) {
  %four = arith.constant 4 : index
  %split:3 = affine.delinearize_index %x into (%four, %n) : index, index, index
  %0 = affine.linearize_index [%split#0, %split#1, %split#2] by (9, 4, %n) : index
  %disjoint = affine.linearize_index disjoint [%x, %y] by (3, %n) : index
  %1:2 = affine.delinearize_index %disjoint into (3, %n) : index, index
  %overlapping = affine.linearize_index [%x, %y] by (3, %n) : index
  %2:2 = affine.delinearize_index %overlapping into (3, %n) : index, index
  return %0, %1#1, %2#1 : index, index, index
}
