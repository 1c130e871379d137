// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt crashes on these, drops a part of them, or prints what it cannot read

func.func @dma_with_an_attribute(%n: index, %m: memref<?xf32>) {
  "affine.dma_wait"(%m, %n) {my.note, tag_map = affine_map<() -> (0)>} : (memref<?xf32>, index) -> ()
  return
}

// -----

func.func @dma_without_a_map(%n: index, %m: memref<?xf32>) {
  "affine.dma_wait"(%m, %n) : (memref<?xf32>, index) -> ()
  return
}

// -----

func.func @dma_without_operands() {
  "affine.dma_wait"() {tag_map = affine_map<() -> (0)>} : () -> ()
  return
}

// -----

func.func @dma_counts_in_floats(%x: f32, %m: memref<?xf32>) {
  "affine.dma_wait"(%m, %x) {tag_map = affine_map<() -> (0)>} : (memref<?xf32>, f32) -> ()
  return
}

// -----

func.func @for_lacks_an_operand() {
  "affine.for"() <{operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index,
      lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[n] -> (n)>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_counts_in_floats() {
  "affine.parallel"() <{reductions = [], steps = [1],
      lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (8)>, upperBoundsGroups = dense<1> : tensor<1xi32>}> ({
  ^body(%i: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @symbol_in_a_cycle(%n: index) {
  "my.graph"() ({
    %s = arith.addi %s, %n : index
    affine.for %j = 0 to %s {}
  }) : () -> ()
  return
}

// -----

func.func @size_in_a_cycle(%n: index) {
  "my.graph"() ({
    %cast = memref.cast %cast : memref<?xf32> to memref<?xf32>
    %s = memref.dim %cast, %n : memref<?xf32>
    affine.for %j = 0 to %s {}
  }) : () -> ()
  return
}

// -----

func.func @one_value_in_both_roles(%n: index, %m: memref<?x?xf32>) {
  %0 = affine.load %m[%n floordiv symbol(%n), %n * (symbol(%n) + 1)] : memref<?x?xf32>
  return
}
