// RUN: opt %s --canonicalize
// DIFFERS: mlir-opt does not settle on ops that use their own results, and keeps a ring of empty blocks

%c = arith.constant 1 : i32
%0 = arith.addi %0, %c : i32
%1 = arith.xori %2, %c : i32
%2 = arith.xori %1, %c : i32
%3 = arith.negf %3 : f32
%4 = tensor.cast %4 : tensor<?xf32> to tensor<?xf32>
%5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%5)
"my.use"(%0, %1, %2, %3, %4, %5) : (i32, i32, i32, f32, tensor<?xf32>, index) -> ()

func.func @ring(%go: i1) {
  cf.cond_br %go, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
