// RUN: opt %s --split-input-file

#e = #sparse_tensor.encoding<{posWidth = 8}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), width = 8}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), map = (i) -> (i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), posWidth = "8"}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), posWidth = 7}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), crdWidth = 128}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense), explicitVal = "one"}>

// -----

#e = #sparse_tensor.encoding<{map = () -> ()}>

// -----

#e = #sparse_tensor.encoding<{map = (i, i) -> (i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (j : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = {l} (i) -> (l = l : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = {l, m} (i) -> (l = i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = {l, m} (i, j) -> (m = i : dense, l = j : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = {l, m} (i = l, j = m) -> (l = j : dense, m = i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : sparse)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : compressed(sorted))}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : dense(nonunique))}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : compressed(soa))}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : batch)}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : singleton)}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j, k) -> (i : compressed, j : singleton(soa), k : singleton)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : structured[2])}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i : structured[5, 4])}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : structured[2, 4], j : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : structured[2, 4])}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i floordiv 8 : dense, i mod 8 : structured[2, 4])}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, i + j : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i mod 2 : dense, i floordiv 2 : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i) -> (i floordiv 2 : dense, i mod 3 : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i : 4) -> (i : dense)}>

// -----

#e = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i floordiv 2 : dense, i mod 2 : dense)}>

// -----

#s = #sparse_tensor<slice(-1, 4, 1)>

// -----

#s = #sparse_tensor<slice(0, 0, 1)>

// -----

#s = #sparse_tensor<slice(0, 4, 0)>

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!t = tensor<4x4xf32, #v>

// -----

!t = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), explicitVal = 1.0 : f64}>>

// -----

!t = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), implicitVal = 0 : i32}>>

// -----

!t = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), implicitVal = 1.0 : f32}>>

// -----

!t = tensor<4xcomplex<f32>, #sparse_tensor.encoding<{map = (i) -> (i : dense), implicitVal = #complex.number<:f32 0.0, 1.0>}>>

// -----

!t = !sparse_tensor.storage_specifier<4>

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!t = !sparse_tensor.iter_space<#v, lvls = 1 to 1>

// -----

func.func @f(%t: tensor<4xf32>) {
  sparse_tensor.print %t : tensor<4xf32>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.convert %t : !v to tensor<4x1xf32>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: tensor<?xf32>) {
  %r = sparse_tensor.convert %t : tensor<?xf32> to !v
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, 1)>) -> (i : compressed)}>
!v = tensor<4xf32, #v>
!slice = tensor<4xf32, #slice>
func.func @f(%t: !v) {
  %r = sparse_tensor.convert %t : !v to !slice
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#dense = #sparse_tensor.encoding<{map = (i) -> (i : dense)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reinterpret_map %t : !v to tensor<4xf32, #dense>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#narrow = #sparse_tensor.encoding<{map = (i) -> (i : compressed), crdWidth = 8}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reinterpret_map %t : !v to tensor<4xf32, #narrow>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reinterpret_map %t : !v to tensor<4xf64, #v>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reinterpret_map %t : !v to tensor<?xf32, #v>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!csr = tensor<4x4xf32, #csr>
!coo = tensor<4x4xf32, #coo>
func.func @f(%t: !csr) {
  %r = sparse_tensor.reorder_coo quick_sort %t : !csr to !coo
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#repeating = #sparse_tensor.encoding<{map = (i) -> (i : compressed(nonunique))}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reorder_coo quick_sort %t : !v to tensor<4xf32, #repeating>
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#swapped = #sparse_tensor.encoding<{map = (i, j) -> (j : compressed(nonunique), i : singleton)}>
!coo = tensor<4x4xf32, #coo>
func.func @f(%t: !coo) {
  %r = sparse_tensor.reorder_coo quick_sort %t : !coo to tensor<4x4xf32, #swapped>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#narrow = #sparse_tensor.encoding<{map = (i) -> (i : compressed), crdWidth = 8}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reorder_coo quick_sort %t : !v to tensor<4xf32, #narrow>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.reorder_coo quick_sort %t : !v to tensor<4xf64, #v>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.concatenate %t {dimension = 0 : index} : !v to !v
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: !csr) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 2 : index} : !csr, !csr to tensor<8x4xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: tensor<?x4xf32>) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 0 : index} : !csr, tensor<?x4xf32> to tensor<8x4xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: tensor<4xf32>) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 0 : index} : !csr, tensor<4xf32> to tensor<8x4xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: tensor<4x5xf32>) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 0 : index} : !csr, tensor<4x5xf32> to tensor<8x?xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: !csr) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 0 : index} : !csr, !csr to tensor<9x4xf32>
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%a: !csr, %b: !csr) {
  %r = sparse_tensor.concatenate %a, %b {dimension = 0 : index} : !csr, !csr to tensor<8x5xf32>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %c1 = arith.constant 1 : index
  %r = sparse_tensor.lvl %t, %c1 : !v
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.slice.offset %t at 0 : !v
  return
}

// -----

#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, 1)>) -> (i : compressed)}>
!slice = tensor<4xf32, #slice>
func.func @f(%t: !slice) {
  %r = sparse_tensor.slice.stride %t at 1 : !slice
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @f(%i: index) {
  %r = sparse_tensor.crd_translate dim_to_lvl [%i, %i] as #csr : index
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f(%p: tensor<2xindex>, %c: tensor<3xindex>, %x: tensor<3xf32>) {
  %r = sparse_tensor.assemble (%p, %c), %x : (tensor<2xindex>, tensor<3xindex>), tensor<3xf32> to tensor<?xf32, #v>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%p: tensor<2xindex>, %c: tensor<3xindex>, %x: tensor<3xf64>) {
  %r = sparse_tensor.assemble (%p, %c), %x : (tensor<2xindex>, tensor<3xindex>), tensor<3xf64> to !v
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%p: tensor<2xindex>, %c: tensor<3xi32>, %x: tensor<3xf32>) {
  %r = sparse_tensor.assemble (%p, %c), %x : (tensor<2xindex>, tensor<3xi32>), tensor<3xf32> to !v
  return
}

// -----

#soa = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
func.func @f(%p: tensor<2xindex>, %c: tensor<3xindex>, %x: tensor<3xf32>) {
  %r = sparse_tensor.assemble (%p, %c), %x : (tensor<2xindex>, tensor<3xindex>), tensor<3xf32> to tensor<4x4xf32, #soa>
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!coo = tensor<4x4xf32, #coo>
func.func @f(%p: tensor<2xindex>, %c: tensor<3x3xindex>, %x: tensor<3xf32>) {
  %r = sparse_tensor.assemble (%p, %c), %x : (tensor<2xindex>, tensor<3x3xindex>), tensor<3xf32> to !coo
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v, %p: tensor<2xindex>, %x: tensor<3xf32>) {
  %r:6 = sparse_tensor.disassemble %t : !v
    out_lvls(%p, %p : tensor<2xindex>, tensor<2xindex>) out_vals(%x : tensor<3xf32>)
    -> (tensor<2xindex>, tensor<4xindex>), tensor<3xf32>, (index, index), index
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v, %p: tensor<2xindex>, %x: tensor<3xf32>) {
  %r:6 = sparse_tensor.disassemble %t : !v
    out_lvls(%p, %p : tensor<2xindex>, tensor<2xindex>) out_vals(%x : tensor<3xf32>)
    -> (tensor<2xindex>, tensor<2xindex>), tensor<4xf32>, (index, index), index
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!coo = tensor<4x4xf32, #coo>
func.func @f(%t: !coo, %p: tensor<2xindex>, %x: tensor<3xf32>) {
  %r:6 = sparse_tensor.disassemble %t : !coo
    out_lvls(%p, %p : tensor<2xindex>, tensor<2xindex>) out_vals(%x : tensor<3xf32>)
    -> (tensor<2xindex>, tensor<2xindex>), tensor<3xf32>, (index, index), index
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.positions %t {level = 1 : index} : !v to memref<?xindex>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.positions %t {level = 0 : index} : !v to memref<?xi32>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.coordinates %t {level = 1 : index} : !v to memref<?xindex>
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!coo = tensor<4x4xf32, #coo>
func.func @f(%t: !coo) {
  %r = sparse_tensor.coordinates %t {level = 1 : index} : !coo to memref<?xindex>
  return
}

// -----

#soa = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
func.func @f(%t: tensor<4x4xf32, #soa>) {
  %r = sparse_tensor.coordinates_buffer %t : tensor<4x4xf32, #soa> to memref<?xindex>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r = sparse_tensor.values %t : !v to memref<4xf32>
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @f(%s: !spec) {
  %r = sparse_tensor.storage_specifier.get %s val_mem_sz at 0 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @f(%s: !spec) {
  %r = sparse_tensor.storage_specifier.get %s lvl_sz : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @f(%s: !spec) {
  %r = sparse_tensor.storage_specifier.get %s dim_offset at 0 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @f(%s: !spec) {
  %r = sparse_tensor.storage_specifier.get %s lvl_sz at 2 : !spec
  return
}

// -----

#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!spec = !sparse_tensor.storage_specifier<#coo>
func.func @f(%s: !spec, %i: index) {
  %r = sparse_tensor.storage_specifier.set %s pos_mem_sz at 1 with %i : !spec
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  %r:4 = sparse_tensor.expand %t : !v to memref<4xf32, affine_map<(i) -> (i mod 2)>>, memref<?xi1>, memref<?xindex>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v, %x: memref<?xf32>, %f: memref<?xi1>, %a: memref<?xindex>, %i: index) {
  %r = sparse_tensor.compress %x, %f, %a, %i into %t[%i] : memref<?xf32>, memref<?xi1>, memref<?xindex>, !v
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index) {
  %r:2 = sparse_tensor.push_back %i, %m, %i : index, memref<?xf32>, index
  return
}

// -----

func.func @f(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %r:2 = sparse_tensor.push_back %c0, %m, %c0, %c0 : index, memref<?xindex>, index, index
  return
}

// -----

func.func @f(%m: memref<?xi32>, %n: index) {
  sparse_tensor.sort heap_sort %n, %m {perm_map = affine_map<() -> ()>} : memref<?xi32>
  return
}

// -----

func.func @f(%m: memref<?xi32>, %n: index) {
  sparse_tensor.sort heap_sort %n, %m {perm_map = affine_map<(i, j) -> (i, i)>} : memref<?xi32>
  return
}

// -----

func.func @f(%m: memref<7xi32>) {
  %n = arith.constant 4 : index
  sparse_tensor.sort heap_sort %n, %m {perm_map = affine_map<(i) -> (i)>, ny = 1 : index} : memref<7xi32>
  return
}

// -----

func.func @f(%m: memref<?xi32>, %y: memref<3xf32>) {
  %n = arith.constant 4 : index
  sparse_tensor.sort heap_sort %n, %m jointly %y {perm_map = affine_map<(i) -> (i)>} : memref<?xi32> jointly memref<3xf32>
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.unary %x : f32 to f32 present = {
  ^bb0(%a: i32):
    sparse_tensor.yield %x : f32
  } absent = {}
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.unary %x : f32 to f32 present = {} absent = {
    sparse_tensor.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.unary %x : f32 to f32 present = {} absent = {
    %n = arith.negf %x : f32
    sparse_tensor.yield %n : f32
  }
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.binary %x, %y : f32, i32 to f32 overlap = {
  ^bb0(%a: f32):
    sparse_tensor.yield %x : f32
  } left = {} right = {}
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.binary %x, %y : f32, i32 to f32 overlap = {} left = {
  ^bb0(%a: f32):
    sparse_tensor.yield %y : i32
  } right = {}
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.binary %x, %y : f32, i32 to f32 overlap = {} left = {} right = identity
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.reduce %x, %x, %x : f32 {
  ^bb0(%a: f32, %b: f32):
    scf.yield %a : f32
  }
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = sparse_tensor.select %x : f32 {
  ^bb0(%a: f32):
    sparse_tensor.yield %a : f32
  }
  return
}

// -----

func.func @f(%x: f32) {
  sparse_tensor.yield %x : f32
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  sparse_tensor.foreach in %t {order = affine_map<(i, j) -> (i, j)>} : !v do {
  ^bb0(%i: index, %a: f32):
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  sparse_tensor.foreach in %t : !v do {
  ^bb0(%i: index):
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  sparse_tensor.foreach in %t : !v do {
  ^bb0(%i: i32, %a: f32):
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v) {
  sparse_tensor.foreach in %t : !v do {
  ^bb0(%i: index, %a: f64):
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v, %x: f32, %y: i32) {
  %r = sparse_tensor.foreach in %t init(%x) : !v, f32 -> i32 do {
  ^bb0(%i: index, %a: f32, %b: f32):
    sparse_tensor.yield %y : i32
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
func.func @f(%t: !v, %x: f32, %y: i32) {
  %r = sparse_tensor.foreach in %t init(%x) : !v, f32 -> f32 do {
  ^bb0(%i: index, %a: f32, %b: f32):
    sparse_tensor.yield %y : i32
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%t: !v) {
  %r = sparse_tensor.extract_iteration_space %t lvls = 1 to 0 : !v -> !space
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%t: !csr) {
  %r = sparse_tensor.extract_iteration_space %t lvls = 0 : !csr -> !space
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%t: !csr) {
  %r = sparse_tensor.extract_iteration_space %t lvls = 1 : !csr -> !sparse_tensor.iter_space<#csr, lvls = 1>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%t: !v, %it: !it) {
  %r = sparse_tensor.extract_iteration_space %t at %it lvls = 0 : !v, !it -> !space
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%t: !csr, %it: !it) {
  %r = sparse_tensor.extract_iteration_space %t at %it lvls = 1 : !csr, !it -> !sparse_tensor.iter_space<#csr, lvls = 1>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!v = tensor<4xf32, #v>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%t: !v, %it: !it) {
  %r = sparse_tensor.extract_iteration_space %t at %it lvls = 2 : !v, !it -> !sparse_tensor.iter_space<#v, lvls = 2>
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, 1)>) -> (i : compressed)}>
!slice = tensor<4xf32, #slice>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%t: !slice, %it: !it) {
  %r = sparse_tensor.extract_value %t at %it : !slice, !it
  return
}

// -----

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<4x4xf32, #csr>
func.func @f(%t: !csr, %it: !sparse_tensor.iterator<#csr, lvls = 0>) {
  %r = sparse_tensor.extract_value %t at %it : !csr, !sparse_tensor.iterator<#csr, lvls = 0>
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  sparse_tensor.iterate %it in %x : f32 {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  sparse_tensor.iterate %it in %s at(_, %j) : !space {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  %r:2 = sparse_tensor.iterate %it in %s iter_args(%a = %x) : !space -> (f32, f32) {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  %r = sparse_tensor.iterate %it in %s iter_args(%a = %x) : !space -> f32 {
    sparse_tensor.yield %y : i32
  }
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  "sparse_tensor.iterate"(%s, %x) <{crdUsedLvls = 0}> ({
  ^bb0(%a: f32, %it: !it):
    "sparse_tensor.yield"() : () -> ()
  }) : (!space, f32) -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  "sparse_tensor.iterate"(%s) <{crdUsedLvls = 0}> ({
  ^bb0(%it: !space):
    "sparse_tensor.yield"() : () -> ()
  }) : (!space) -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
!it = !sparse_tensor.iterator<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  "sparse_tensor.iterate"(%s) <{crdUsedLvls = 0}> ({
  ^bb0(%i: index, %it: !it):
    "sparse_tensor.yield"() : () -> ()
  }) : (!space) -> ()
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  sparse_tensor.coiterate (%s) : (!space) case %a, %b {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  sparse_tensor.coiterate (%s) : (!space) case %a {} case %b {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  sparse_tensor.coiterate (%s) at(_, %j) : (!space) case %a {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  %r = sparse_tensor.coiterate (%s) iter_args(%a = %x) : (!space) -> f32 case %it {}
  return
}

// -----

#v = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!space = !sparse_tensor.iter_space<#v, lvls = 0>
func.func @f(%s: !space, %x: f32, %y: i32) {
  "sparse_tensor.coiterate"(%s) <{cases = [1], crdUsedLvls = 0, operandSegmentSizes = array<i32: 1, 0>}> : (!space) -> ()
  return
}
