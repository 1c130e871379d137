// RUN: opt %s --canonicalize

func.func @allocations(%n: index, %x: f32) -> (memref<?x?xf32>, index) {
  %one = arith.constant 1 : index
  %0 = memref.alloc(%one, %n) {alignment = 64} : memref<?x?xf32>
  %1 = memref.dim %0, %one : memref<?x?xf32>
  %unread = memref.alloc() : memref<4xf32>
  memref.store %x, %unread[%n] : memref<4xf32>
  memref.dealloc %unread : memref<4xf32>
  return %0, %1 : memref<?x?xf32>, index
}

func.func @escapes(%box: memref<memref<?xf32>>) {
  %0 = memref.alloc() : memref<4xf32>
  %1 = memref.cast %0 : memref<4xf32> to memref<?xf32>
  memref.store %1, %box[] : memref<memref<?xf32>>
  return
}

func.func @casts(%m: memref<4xf32>, %other: memref<?xf32>, %i: index) -> (f32, memref<4xf32>) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  %0 = memref.load %vague[%i] : memref<?xf32>
  memref.copy %vague, %other : memref<?xf32> to memref<?xf32>
  memref.copy %other, %other : memref<?xf32> to memref<?xf32>
  %1 = memref.cast %vague : memref<?xf32> to memref<4xf32>
  return %0, %1 : f32, memref<4xf32>
}

func.func @subviews(%m: memref<8x16xf32>, %n: index) -> (memref<?xf32, strided<[?], offset: ?>>, memref<8x16xf32>) {
  %two = arith.constant 2 : index
  %0 = memref.subview %m[%two, %two] [%two, 1] [%two, 1] : memref<8x16xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.subview %m[0, 0] [8, 16] [1, 1] : memref<8x16xf32> to memref<8x16xf32>
  return %0, %1 : memref<?xf32, strided<[?], offset: ?>>, memref<8x16xf32>
}

func.func @metadata(%m: memref<?x4xf32>) -> (index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
    : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %strides#0 : index, index
}

func.func @views(%m: memref<6xf32>) -> (memref<6xf32>, memref<2xf32>) {
  %grid = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %far = memref.memory_space_cast %flat : memref<6xf32> to memref<6xf32, 1>
  %0 = memref.memory_space_cast %far : memref<6xf32, 1> to memref<6xf32>
  %first = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<6xf32> to memref<3xf32>
  %1 = memref.reinterpret_cast %first to offset: [0], sizes: [2], strides: [1] : memref<3xf32> to memref<2xf32>
  return %0, %1 : memref<6xf32>, memref<2xf32>
}

func.func @bytes(%m: memref<64xi8>, %shift: index, %n: index) -> (memref<?x?xf32>, memref<64xi8, strided<[1]>>, memref<64xi8>) {
  %two = arith.constant 2 : index
  %vague = memref.cast %m : memref<64xi8> to memref<?xi8>
  %0 = memref.view %vague[%shift][%two, %n] : memref<?xi8> to memref<?x?xf32>
  %1 = memref.subview %m[0] [64] [1] : memref<64xi8> to memref<64xi8, strided<[1]>>
  %2 = memref.reinterpret_cast %m to offset: [0], sizes: [64], strides: [1] : memref<64xi8> to memref<64xi8>
  return %0, %1, %2 : memref<?x?xf32>, memref<64xi8, strided<[1]>>, memref<64xi8>
}
