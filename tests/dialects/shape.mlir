// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @making(%i: index, %t: tensor<2x?xf32>, %e: tensor<?xindex>) {
  %0 = shape.const_shape [2, 3] : !shape.shape
  %1 = shape.const_shape {note} [] : tensor<0xindex>
  %2 = shape.const_size 4
  %3 = shape.from_extents %i, %2 : index, !shape.size
  %4 = shape.from_extent_tensor %e : tensor<?xindex>
  %5 = shape.to_extent_tensor %0 : !shape.shape -> tensor<2xindex>
  %6 = shape.index_to_size %i
  %7 = shape.size_to_index %2 : !shape.size
  %8 = shape.shape_of %t : tensor<2x?xf32> -> tensor<2xindex>
  %9 = shape.dim %t, %i : tensor<2x?xf32>, index -> !shape.size
  %10 = shape.value_as_shape %e : tensor<?xindex> -> !shape.shape
  %11 = shape.with_shape %t, %0 : tensor<2x?xf32>, !shape.shape
  %12 = shape.value_of %11 : tensor<*xf32>
  %13 = "shape.of_its_users_own"(%0) : (!shape.shape) -> !shape.shape
  return
}

func.func @computing(%s: !shape.shape, %n: !shape.size, %i: index, %e: tensor<?xindex>) {
  %0 = shape.add %n, %i : !shape.size, index -> !shape.size
  %1 = shape.mul %i, %i : index, index -> index
  %2 = shape.div %i, %i : index, index -> !shape.size
  %3 = shape.max %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %4 = shape.min %n, %n : !shape.size, !shape.size -> !shape.size
  %5 = shape.meet %s, %e, error = "differ" : !shape.shape, tensor<?xindex> -> !shape.shape
  %6 = shape.meet %i, %n : index, !shape.size -> index
  %7 = shape.any %s, %e : !shape.shape, tensor<?xindex> -> !shape.shape
  %8 = shape.broadcast %e, %e {error = "differ"} : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  %9 = shape.concat %s, %e : !shape.shape, tensor<?xindex> -> !shape.shape
  %10:2 = "shape.split_at"(%s, %i) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %11 = shape.get_extent %e, %i : tensor<?xindex>, index -> index
  %12 = shape.rank %s : !shape.shape -> !shape.size
  %13 = shape.num_elements %e : tensor<?xindex> -> index
  %14 = shape.shape_eq %s, %e : !shape.shape, tensor<?xindex>
  %15 = shape.is_broadcastable %s, %e : !shape.shape, tensor<?xindex>
  %16 = "shape.debug_print"(%n) : (!shape.size) -> !shape.size
  %17 = shape.reduce(%s, %n) : !shape.shape -> !shape.size {
  ^bb0(%position: index, %extent: !shape.size, %running: !shape.size):
    shape.yield %extent : !shape.size
  } {note}
  return
}

func.func @constraints(%s: !shape.shape, %c: i1) {
  %0 = shape.const_witness true
  %1 = shape.cstr_broadcastable %s, %s : !shape.shape, !shape.shape
  %2 = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %3 = shape.cstr_require %c, "must hold"
  %4 = shape.assuming_all %0, %1
  %5 = shape.assuming %4 -> i1 {
    shape.assuming_yield %c : i1
  }
  shape.assuming %4 {
  } {note}
  return
}

module attributes {shape.lib = [@library]} {
  shape.function_library @library attributes {sym_visibility = "private"} {
    func private @elsewhere(!shape.shape {t.note})
    func @same(%v: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %v : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
  } mapping {t.copy = @same}
}
