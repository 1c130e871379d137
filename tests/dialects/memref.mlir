// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt - --emit-bytecode | opt - --mlir-print-op-generic

memref.global @elsewhere : memref<2xf32>
memref.global "private" @scratch : memref<f32, 3> = uninitialized {alignment = 64}
memref.global "public" constant @table : memref<2xi32> = dense<[1, 2]>
memref.global constant @mask : memref<4xf32> = sparse<[[1], [3]], [1.0, 2.0]>

func.func @allocating(%i: index) {
  %0 = memref.alloc(%i) {alignment = 16} : memref<?xf32>
  %1 = memref.alloc()[%i] : memref<4xf32, affine_map<(i)[s] -> (i + s)>>
  %2 = memref.alloca(%i)[%i, %i] : memref<?xf32, strided<[?], offset: ?>, 5>
  %3 = memref.realloc %0 : memref<?xf32> to memref<8xf32>
  %4 = memref.realloc %3(%i) {alignment = 8} : memref<8xf32> to memref<?xf32>
  memref.dealloc %4 : memref<?xf32>
  memref.alloca_scope {
    %inner = memref.alloca() : memref<f32>
  } {note}
  %5 = memref.alloca_scope -> index {
    memref.alloca_scope.return %i : index
  }
  %6 = memref.get_global @table : memref<2xi32> {note}
  return
}

func.func @accessing(%i: index, %m: memref<4x?xf32>, %any: memref<*xf32>, %tag: memref<i32>) {
  %0 = memref.load %m[%i, %i] {nontemporal = false} : memref<4x?xf32>
  memref.store %0, %m[%i, %i] {alignment = 4, nontemporal = true} : memref<4x?xf32>
  memref.copy %m, %any : memref<4x?xf32> to memref<*xf32>
  memref.prefetch %m[%i, %i], read, locality<0>, instr : memref<4x?xf32>
  memref.prefetch %tag[], write, locality<3>, data : memref<i32>
  %1 = memref.atomic_rmw maximumf %0, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %tag[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %old : i32
    memref.atomic_yield %new : i32
  } {note}
  %3 = memref.atomic_rmw xori %2, %tag[] : (i32, memref<i32>) -> i32
  memref.dma_start %m[%i, %i], %tag[], %i, %tag[] : memref<4x?xf32>, memref<i32>, memref<i32>
  memref.dma_start %tag[], %m[%i, %i], %i, %m[%i, %i], %i, %i : memref<i32>, memref<4x?xf32>, memref<4x?xf32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

func.func @asking(%i: index, %m: memref<4x?xf32, 1>, %one: memref<f32>) {
  %0 = memref.rank %m : memref<4x?xf32, 1>
  %1 = memref.dim %m, %i : memref<4x?xf32, 1>
  %2 = memref.extract_aligned_pointer_as_index %one : memref<f32> -> index
  %3:6 = memref.extract_strided_metadata %m : memref<4x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  %4:2 = memref.extract_strided_metadata %one : memref<f32> -> memref<f32>, index
  %5 = memref.assume_alignment %one, 16 : memref<f32>
  %6:2 = memref.distinct_objects %m, %one : memref<4x?xf32, 1>, memref<f32>
  return
}

func.func @viewing(%i: index, %m: memref<4x6xf32>, %bytes: memref<?xi8>) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x6xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %1 : memref<*xf32> to memref<*xf32, 2>
  %3 = memref.reinterpret_cast %1 to offset: [%i], sizes: [2, %i], strides: [8, 1]
    : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %4 = memref.subview %m[1, 2] [2, 2] [2, 3] : memref<4x6xf32> to memref<2x2xf32, strided<[12, 3], offset: 8>>
  %5 = memref.subview %m[%i, 0] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[6], offset: ?>>
  %6 = memref.subview %m[0, 0] [1, %i] [1, 1] : memref<4x6xf32> to memref<?xf32>
  %7 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x2xf64>
  %8 = memref.transpose %m (i, j) -> (j, i) {note} : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  return
}

#skewed = affine_map<(i, j)[s] -> ((i + j + 2) * 3 + j + i * s)>
#halved = affine_map<(i, j) -> ((j + i * 12 + j) floordiv 2)>
func.func @affine_layouts(%skewed: memref<4x6xf32, #skewed>, %halved: memref<4x6xf32, #halved>) {
  %0 = memref.subview %skewed[0, 1] [2, 2] [1, 1]
    : memref<4x6xf32, #skewed> to memref<2x2xf32, strided<[?, 4], offset: 10>>
  %1 = memref.cast %halved : memref<4x6xf32, #halved> to memref<4x6xf32>
  return
}

func.func @reshaping(%i: index, %m: memref<4x6xf32>, %sizes: memref<1xindex>, %one: memref<f32, strided<[], offset: 3>>,
    %spread: memref<2x1x3xf32, strided<[6, 99, 2], offset: 5>>) {
  %0 = memref.reshape %m(%sizes) : (memref<4x6xf32>, memref<1xindex>) -> memref<?xf32>
  %1 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %2 = memref.expand_shape %0 [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %3 = memref.collapse_shape %spread [[0, 1, 2]]
    : memref<2x1x3xf32, strided<[6, 99, 2], offset: 5>> into memref<6xf32, strided<[2], offset: 5>>
  %4 = memref.expand_shape %3 [[0, 1]] output_shape [3, 2]
    : memref<6xf32, strided<[2], offset: 5>> into memref<3x2xf32, strided<[4, 2], offset: 5>>
  %5 = memref.expand_shape %one [] output_shape [1]
    : memref<f32, strided<[], offset: 3>> into memref<1xf32, strided<[1], offset: 3>>
  return
}
