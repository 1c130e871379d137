// RUN: opt %s --split-input-file

func.func @alloc_sizes() {
  memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @alloc_symbols(%i: index) {
  memref.alloc()[%i] : memref<2xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @alignment() {
  memref.alloc() {alignment = 3} : memref<f32>
  return
}

// -----

// Nothing would free it.
memref.alloca() : memref<f32>

// -----

// An op of no dialect is no scope either.
"outer"() ({
  memref.alloca() : memref<f32>
}) : () -> ()

// -----

func.func @scope_results(%i: index) {
  memref.alloca_scope -> f32 {
    memref.alloca_scope.return %i : index
  }
  return
}

// -----

func.func @realloc_layout(%a: memref<4xf32, strided<[2]>>) {
  memref.realloc %a : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}

// -----

func.func @realloc_space(%a: memref<4xf32>) {
  memref.realloc %a : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @realloc_size(%a: memref<4xf32>, %i: index) {
  memref.realloc %a(%i) : memref<4xf32> to memref<4xf32>
  return
}

// -----

// A global has a static shape.
memref.global @g : memref<?xf32>

// -----

// Its value is elements.
memref.global @g : memref<f32> = "zero"

// -----

// A unit has a keyword.
memref.global @g : memref<f32> = unit

// -----

// The value has its shape.
"memref.global"() <{sym_name = "g", type = memref<f32>, initial_value = dense<0.0> : tensor<1xf32>}> : () -> ()

// -----

func.func @no_global() {
  memref.get_global @no_global : memref<f32>
  return
}

// -----

// A use has its type.
memref.global @g : memref<f32>
memref.get_global @g : memref<4xf32>

// -----

func.func @load_indices(%a: memref<4xf32>) {
  memref.load %a[] : memref<4xf32>
  return
}

// -----

func.func @store_indices(%a: memref<f32>, %i: index, %x: f32) {
  memref.store %x, %a[%i] : memref<f32>
  return
}

// -----

func.func @copy_shape(%a: memref<4xf32>, %b: memref<f32>) {
  memref.copy %a, %b : memref<4xf32> to memref<f32>
  return
}

// -----

func.func @prefetch_indices(%a: memref<4xf32>) {
  memref.prefetch %a[], read, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_access(%a: memref<f32>) {
  memref.prefetch %a[], peek, locality<1>, data : memref<f32>
  return
}

// -----

func.func @prefetch_locality(%a: memref<f32>) {
  memref.prefetch %a[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @atomic_indices(%a: memref<4xf32>, %x: f32) {
  memref.atomic_rmw addf %x, %a[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @atomic_on_float(%a: memref<f32>, %x: f32) {
  memref.atomic_rmw addi %x, %a[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_on_integer(%a: memref<i8>, %b: i8) {
  memref.atomic_rmw mulf %b, %a[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @atomic_argument(%a: memref<f32>, %x: f32) {
  memref.generic_atomic_rmw %a[] : memref<f32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_effect(%a: memref<f32>) {
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: f32):
    %new = memref.load %a[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @atomic_yield(%a: memref<f32>, %i: index) {
  memref.generic_atomic_rmw %a[] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @dma_types(%a: memref<f32>, %i: index) {
  memref.dma_start %a[], %a[], %i, %a[] : memref<f32>, memref<f32>
  return
}

// -----

func.func @dma_tag(%a: memref<f32>, %i: index) {
  memref.dma_start %a[], %a[], %i, %i[] : memref<f32>, memref<f32>, index
  return
}

// -----

func.func @dma_stride(%a: memref<f32>, %i: index) {
  memref.dma_start %a[], %a[], %i, %a[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @dma_count(%a: memref<f32>, %x: f32) {
  "memref.dma_start"(%a, %a, %x, %a) : (memref<f32>, memref<f32>, f32, memref<f32>) -> ()
  return
}

// -----

func.func @dma_wait_indices(%a: memref<4xf32>, %i: index) {
  memref.dma_wait %a[], %i : memref<4xf32>
  return
}

// -----

func.func @dim_of_rank_0(%a: memref<f32>, %i: index) {
  memref.dim %a, %i : memref<f32>
  return
}

// -----

func.func @metadata_count(%a: memref<4xf32>) {
  memref.extract_strided_metadata %a : memref<4xf32> -> memref<f32>, index
  return
}

// -----

func.func @metadata_space(%a: memref<f32>) {
  memref.extract_strided_metadata %a : memref<f32> -> memref<f32, 1>, index
  return
}

// -----

func.func @assumed_alignment(%a: memref<f32>) {
  memref.assume_alignment %a, 12 : memref<f32>
  return
}

// -----

func.func @no_objects() {
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @object_types(%a: memref<f32>) {
  "memref.distinct_objects"(%a) : (memref<f32>) -> memref<4xf32>
  return
}

// -----

func.func @cast_shape(%a: memref<4xf32>) {
  memref.cast %a : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @cast_unranked(%a: memref<*xf32>) {
  memref.cast %a : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @cast_layout(%a: memref<4xf32>) {
  memref.cast %a : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @cast_space(%a: memref<4xf32>) {
  memref.cast %a : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----

func.func @space_cast_shape(%a: memref<4xf32>) {
  memref.memory_space_cast %a : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @reinterpret_offsets(%a: memref<f32>) {
  memref.reinterpret_cast %a to offset: [], sizes: [], strides: [] : memref<f32> to memref<f32>
  return
}

// -----

func.func @reinterpret_size(%a: memref<f32>, %i: index) {
  memref.reinterpret_cast %a to offset: [0], sizes: [%i], strides: [1] : memref<f32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_offset(%a: memref<f32>) {
  memref.reinterpret_cast %a to offset: [1], sizes: [4], strides: [1] : memref<f32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_stride(%a: memref<f32>) {
  memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<f32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @subview_not_strided(%a: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  memref.subview %a[0] [4] [1] : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32>
  return
}

// -----

func.func @subview_offset(%a: memref<4xf32>) {
  memref.subview %a[1] [1] [1] : memref<4xf32> to memref<f32>
  return
}

// -----

func.func @subview_stride(%a: memref<2x3xf32>) {
  memref.subview %a[0, 0] [2, 1] [1, 1] : memref<2x3xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_outside(%a: memref<4xf32>) {
  memref.subview %a[0] [4] [2] : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @view_layout(%a: memref<?xi8>, %i: index) {
  memref.view %a[%i][] : memref<?xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @view_sizes(%a: memref<?xi8>, %i: index) {
  memref.view %a[%i][] : memref<?xi8> to memref<?xf32>
  return
}

// -----

func.func @transpose_map(%a: memref<2x3xf32>) {
  memref.transpose %a (i, j) -> (i, i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @transpose_shape(%a: memref<2x3xf32>) {
  memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @transpose_layout(%a: memref<2x3xf32>) {
  memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @reshape_layout(%a: memref<4xf32, strided<[2]>>, %b: memref<1xi32>) {
  memref.reshape %a(%b) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<4xf32>
  return
}

// -----

func.func @reshape_rank(%a: memref<4xf32>, %b: memref<2xi32>) {
  memref.reshape %a(%b) : (memref<4xf32>, memref<2xi32>) -> memref<4xf32>
  return
}

// -----

func.func @collapse_to_rank_0(%a: memref<4xf32>) {
  memref.collapse_shape %a [] : memref<4xf32> into memref<f32>
  return
}

// -----

func.func @collapse_gap(%a: memref<2x3xf32, strided<[8, 2]>>) {
  memref.collapse_shape %a [[0, 1]] : memref<2x3xf32, strided<[8, 2]>> into memref<6xf32, strided<[2]>>
  return
}

// -----

func.func @collapse_layout(%a: memref<2x3xf32>) {
  memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @output_shape(%a: memref<4xf32>) {
  memref.expand_shape %a [[0, 1]] output_shape [4, 1] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @expand_layout(%a: memref<4xf32, strided<[2]>>) {
  memref.expand_shape %a [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2]>> into memref<2x2xf32>
  return
}
