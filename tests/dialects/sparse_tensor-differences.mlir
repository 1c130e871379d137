// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt crashes on these, or drops a part of them when it prints

#e = #sparse_tensor.encoding<{map = (i) -> (i : structured[2, 256])}>

// -----

#e = #sparse_tensor.encoding<{map = [n] () -> (n : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : dense, i mod 2 : dense)}>

// -----

func.func @f(%x: f32) {
  %r = "sparse_tensor.binary"(%x, %x) <{left_identity}> ({}, {
  ^bb0(%a: f32):
    sparse_tensor.yield %a : f32
  }, {}) : (f32, f32) -> f32
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%s: !space) {
  "sparse_tensor.iterate"(%s) <{crdUsedLvls = 1}> ({
  ^bb0(%i: f32, %it: !it):
    "sparse_tensor.yield"() : () -> ()
  }) : (!space) -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space) {
  sparse_tensor.coiterate (%s) at(%i) : (!space)
  return
}

// -----

func.func @f() {
  "sparse_tensor.coiterate"() <{cases = [], crdUsedLvls = 0, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%s: !space) {
  "sparse_tensor.coiterate"(%s) <{cases = [2], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}> ({
  ^bb0(%it: !it):
    "sparse_tensor.yield"() : () -> ()
  }) : (!space) -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space) {
  sparse_tensor.iterate %it in %s : !space {
    "sparse_tensor.yield"() {my.kept} : () -> ()
  } {my.kept}
  sparse_tensor.coiterate (%s) : (!space) case _ {} {my.kept}
  return
}
