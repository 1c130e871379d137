// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt - --emit-bytecode | opt - --mlir-print-local-scope

#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
#csr = #sparse_tensor.encoding<{crdWidth = 16 : i8, posWidth = 32, map = (i, j) -> (i : dense, j : compressed),}>
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#shuffled = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonordered, nonunique), j : singleton(nonordered))}>
#soa = #sparse_tensor.encoding<{map = (i, j) -> (j : loose_compressed(nonunique), i : singleton(soa))}>
#batched = #sparse_tensor.encoding<{map = (b, i, j) -> (i : batch, b : dense, j : compressed)}>
#blocks = #sparse_tensor.encoding<{
  map = {bi, bj, oi, oj} (i = bi * 2 + oi, j = bj * 3 + oj)
    -> (bi = i floordiv 2 : dense, bj = j floordiv 3 : compressed, oi = i mod 2 : dense, oj = j mod 3 : dense)
}>
#levels = #sparse_tensor.encoding<{map = (a, b, c, d) -> (a : dense, b : compressed, c : dense, d : dense)}>
#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, ?, 2)>, j) -> (i : dense, j : compressed)}>

!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
!all = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!row = !sparse_tensor.iterator<#coo, lvls = 0 to 1>

func.func private @encodings(
  tensor<8x8xf16, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>>,
  tensor<?x?xf32, #sparse_tensor.encoding<{map = [n] (i, j) -> (i * (n * 4) : dense, i : dense, j : compressed)}>>,
  tensor<?x?xi8, #sparse_tensor.encoding<{map = {a, b} (i = b, j = a) -> (a = j : dense, b = i : compressed())}>>,
  tensor<8xi1, #sparse_tensor.encoding<{map = (i) -> (i : compressed), explicitVal = true, implicitVal = false}>>,
  tensor<8xcomplex<f32>, #sparse_tensor.encoding<{
    map = (i) -> (i : compressed), implicitVal = #complex.number<:f32 0.0, -0.0>}>>,
  !sparse_tensor.iterator<<{map = (i) -> (i : dense)}>, lvls = 0>
) attributes {
  kind = #sparse_tensor<kind crd_mem_sz>,
  sort = #sparse_tensor<SparseTensorSortAlgorithm heap_sort>,
  direction = #sparse_tensor<CrdTransDirection lvl_to_dim>
}

func.func @whole(%file: i64, %dense: tensor<4x6xf32>, %slice: tensor<?x?xf32, #slice>, %i: index) {
  %new = sparse_tensor.new %file : i64 to tensor<4x6xf32, #shuffled>
  sparse_tensor.out %new, %file : tensor<4x6xf32, #shuffled>, i64
  sparse_tensor.print %new : tensor<4x6xf32, #shuffled>
  %linked = sparse_tensor.has_runtime_library
  %blocks = sparse_tensor.convert %dense : tensor<4x6xf32> to tensor<?x6xf32, #blocks>
  %levels = sparse_tensor.reinterpret_map %blocks : tensor<?x6xf32, #blocks> to tensor<?x2x2x3xf32, #levels>
  %joined = sparse_tensor.concatenate %dense, %new {dimension = 1 : index}
    : tensor<4x6xf32>, tensor<4x6xf32, #shuffled> to tensor<?x12xf32, #csr>
  %sorted = sparse_tensor.reorder_coo quick_sort %new : tensor<4x6xf32, #shuffled> to tensor<4x6xf32, #coo>
  %size = sparse_tensor.lvl {my.note} %blocks, %i : tensor<?x6xf32, #blocks>
  %count = sparse_tensor.number_of_entries %sorted : tensor<4x6xf32, #coo>
  %offset = sparse_tensor.slice.offset %slice at 0 : tensor<?x?xf32, #slice>
  %stride = sparse_tensor.slice.stride %slice at 1 : tensor<?x?xf32, #slice>
  %l:4 = sparse_tensor.crd_translate dim_to_lvl [%i, %size] as #blocks : index, index, index, index
  %d:2 = sparse_tensor.crd_translate lvl_to_dim [%l#0, %l#1, %l#2, %l#3] as #blocks : index, index
  return
}

func.func @storage(%positions: tensor<2xindex>, %pairs: tensor<3x2xindex>, %values: tensor<3xf32>,
                   %csr: tensor<?x?xf32, #csr>, %soa: tensor<?x?xf32, #soa>, %batched: tensor<2x5x?xf32, #batched>) {
  %coo = sparse_tensor.assemble (%positions, %pairs), %values
    : (tensor<2xindex>, tensor<3x2xindex>), tensor<3xf32> to tensor<4x4xf32, #coo>
  %parts:6 = sparse_tensor.disassemble %coo : tensor<4x4xf32, #coo>
    out_lvls(%positions, %pairs : tensor<2xindex>, tensor<3x2xindex>) out_vals(%values : tensor<3xf32>)
    -> (tensor<2xindex>, tensor<3x2xindex>), tensor<3xf32>, (index, i32), tensor<i64>
  %0 = sparse_tensor.positions %csr {level = 1 : index} : tensor<?x?xf32, #csr> to memref<?xi32>
  %1 = sparse_tensor.coordinates %csr {level = 1 : index} : tensor<?x?xf32, #csr> to memref<?xi16>
  %2 = sparse_tensor.coordinates %soa {level = 1 : index} : tensor<?x?xf32, #soa> to memref<?xindex>
  %3 = sparse_tensor.coordinates %coo {level = 0 : index}
    : tensor<4x4xf32, #coo> to memref<?xindex, strided<[?], offset: ?>>
  %4 = sparse_tensor.coordinates_buffer %coo : tensor<4x4xf32, #coo> to memref<?xindex>
  %5 = sparse_tensor.values %batched : tensor<2x5x?xf32, #batched> to memref<5x?xf32>
  return
}

// Both encodings have the same specifier.
func.func @specifiers(%coo: !sparse_tensor.storage_specifier<#coo>) -> !sparse_tensor.storage_specifier<#shuffled> {
  %empty = sparse_tensor.storage_specifier.init : !sparse_tensor.storage_specifier<#csr>
  %slice = sparse_tensor.storage_specifier.init with %empty
    : from !sparse_tensor.storage_specifier<#csr> to !sparse_tensor.storage_specifier<#slice>
  %offset = sparse_tensor.storage_specifier.get %slice dim_offset at 1 : !sparse_tensor.storage_specifier<#slice>
  %set = sparse_tensor.storage_specifier.set %coo val_mem_sz with %offset : !sparse_tensor.storage_specifier<#coo>
  return %set : !sparse_tensor.storage_specifier<#coo>
}

func.func @insertion(%csr: tensor<8x8xf32, #csr>, %i: index, %x: f32) {
  %values, %filled, %added, %count = sparse_tensor.expand %csr
    : tensor<8x8xf32, #csr> to memref<?xf32>, memref<?xi1>, memref<?xindex>
  %row = sparse_tensor.compress %values, %filled, %added, %count into %csr[%i]
    : memref<?xf32>, memref<?xi1>, memref<?xindex>, tensor<8x8xf32, #csr>
  %0 = sparse_tensor.load %row hasInserts : tensor<8x8xf32, #csr>
  %1 = sparse_tensor.load %csr : tensor<8x8xf32, #csr>
  %2:2 = sparse_tensor.push_back %i, %values, %x : index, memref<?xf32>, f32
  %3:2 = sparse_tensor.push_back inbounds %i, %values, %x, %count : index, memref<?xf32>, f32, index
  sparse_tensor.sort hybrid_quick_sort %i, %added {perm_map = affine_map<(a) -> (a)>} : memref<?xindex>
  sparse_tensor.sort insertion_sort_stable %i, %added jointly %values, %filled
    {perm_map = affine_map<(a, b) -> (b, a)>, ny = 1 : index} : memref<?xindex> jointly memref<?xf32>, memref<?xi1>
  return
}

func.func @formulas(%x: f32, %y: i32) {
  %0 = sparse_tensor.unary %y : i32 to i1
    present = {}
    absent = {
      %true = arith.constant true
      sparse_tensor.yield %true : i1
    }
  %1 = sparse_tensor.binary %x, %y : {my.note} f32, i32 to f32
    overlap = {
    ^both(%a: f32, %b: i32):
      sparse_tensor.yield %a : f32
    }
    left = identity
    right = {
    ^right(%b: i32):
      sparse_tensor.yield %x : f32
    }
  %2 = sparse_tensor.reduce %x, %1, %x : f32 {
  ^combine(%a: f32, %b: f32):
    sparse_tensor.yield %b : f32
  }
  %3 = sparse_tensor.select %x : f32 {
  ^test(%a: f32):
    sparse_tensor.yield %0 : i1
  }
  return
}

func.func @loops(%vector: tensor<8xf32, #vector>, %coo: tensor<4x4xf32, #coo>, %x: f32) {
  sparse_tensor.foreach in %vector {order = affine_map<(i) -> (i)>} : tensor<8xf32, #vector> do {
  ^entry(%i: index, %value: f32):
  }
  %last = sparse_tensor.foreach in %vector init(%x) : tensor<8xf32, #vector>, f32 -> f32 do {
  ^entry(%i: index, %value: f32, %before: f32):
    sparse_tensor.yield %value : f32
  }
  %rows = sparse_tensor.extract_iteration_space %coo lvls = 0 : tensor<4x4xf32, #coo> -> !rows
  sparse_tensor.iterate %row in %rows : !rows {
    %columns = sparse_tensor.extract_iteration_space %coo at %row lvls = 1
      : tensor<4x4xf32, #coo>, !row -> !sparse_tensor.iter_space<#coo, lvls = 1>
  }
  %all = sparse_tensor.extract_iteration_space %coo lvls = 0 to 2 : tensor<4x4xf32, #coo> -> !all
  %0:2 = sparse_tensor.iterate %entry in %all at(_, %j) iter_args(%a = %x, %b = %last) : !all -> (f32, f32) {
    %value = sparse_tensor.extract_value %coo at %entry : tensor<4x4xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0 to 2>
    sparse_tensor.yield %value, %a : f32, f32
  }
  %1 = sparse_tensor.coiterate (%all, %rows) at(%i) iter_args(%a = %x) : (!all, !rows) -> f32
  case %entry, %row {
    sparse_tensor.yield %a : f32
  }
  case _, %row {
    sparse_tensor.yield %x : f32
  }
  sparse_tensor.coiterate (%rows, %rows) : (!rows, !rows)
  case %row {}
  return
}
