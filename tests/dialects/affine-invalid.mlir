// RUN: opt %s --split-input-file

func.func @apply_takes_a_dimension_for_a_symbol(%n: index) {
  %r = affine.apply affine_map<()[n] -> (n)>(%n)
  return
}

// -----

func.func @apply_lacks_an_operand() {
  %r = "affine.apply"() <{map = affine_map<(i) -> (i)>}> : () -> index
  return
}

// -----

func.func @apply_of_two_results() {
  %r = affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @apply_to_a_varying_symbol() {
  affine.for %i = 0 to 8 {
    %r = affine.apply affine_map<()[n] -> (n)>()[%i]
  }
  return
}

// -----

func.func @min_of_nothing() {
  %r = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @max_has_a_spare_operand(%n: index) {
  %r = affine.max affine_map<() -> (1)>(%n)
  return
}

// -----

func.func @delinearize_into_too_few(%n: index) {
  %r = affine.delinearize_index %n into (2, 3) : index
  return
}

// -----

func.func @delinearize_by_zero(%n: index) {
  %r = affine.delinearize_index %n into (0) : index
  return
}

// -----

func.func @linearize_too_many(%n: index) {
  %r = affine.linearize_index [%n, %n, %n] by (2) : index
  return
}

// -----

func.func @linearize_has_a_spare_size(%n: index) {
  %r = "affine.linearize_index"(%n, %n) <{operandSegmentSizes = array<i32: 1, 1>, static_basis = array<i64: 2>}>
      : (index, index) -> index
  return
}

// -----

func.func @for_backwards() {
  affine.for %i = 8 to 0 step -1 {}
  return
}

// -----

func.func @for_without_min() {
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @for_up_to_a_string() {
  affine.for %i = 0 to "end" {}
  return
}

// -----

func.func @for_without_a_bound() {
  affine.for %i = 0 to affine_map<() -> ()>() {}
  return
}

// -----

func.func @for_counts_in_floats() {
  "affine.for"() <{operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index,
      lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>}> ({
  ^body(%i: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @for_without_initial_value() {
  %r = "affine.for"() <{operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index,
      lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>}> ({
  ^body(%i: index, %a: f32):
    affine.yield %a : f32
  }) : () -> f32
  return
}

// -----

func.func @yield_of_another_type(%x: f32) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x) -> f32 {
    affine.yield %i : index
  }
  return
}

// -----

func.func @yield_elsewhere() {
  "my.op"() ({
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @if_on_a_map() {
  affine.if affine_map<() -> (0)>() {}
  return
}

// -----

func.func @if_lacks_an_operand() {
  "affine.if"() <{condition = affine_set<(i) : (i >= 0)>}> ({ affine.yield }, {}) : () -> ()
  return
}

// -----

func.func @if_on_a_varying_symbol() {
  affine.for %i = 0 to 8 {
    affine.if affine_set<()[n] : (n >= 0)>()[%i] {}
  }
  return
}

// -----

func.func @if_without_else(%x: f32) {
  %r = affine.if affine_set<() : ()>() -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @parallel_lacks_a_step() {
  affine.parallel (%i, %j) = (0, 0) to (8, 8) step (1) {}
  return
}

// -----

func.func @parallel_lacks_a_bound() {
  affine.parallel (%i, %j) = (0, 0) to (8) {}
  return
}

// -----

func.func @parallel_steps_by_a_value(%n: index) {
  affine.parallel (%i) = (0) to (8) step (%n) {}
  return
}

// -----

func.func @parallel_from_an_empty_group() {
  affine.parallel (%i) = (max()) to (8) {}
  return
}

// -----

func.func @parallel_groups_too_much() {
  "affine.parallel"() <{reductions = [], steps = [1],
      lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<2> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (8)>, upperBoundsGroups = dense<1> : tensor<1xi32>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_does_not_reduce(%x: f32) {
  %r = affine.parallel (%i) = (0) to (8) -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @parallel_reduces_in_no_known_way(%x: f32) {
  %r = affine.parallel (%i) = (0) to (8) reduce ("sum") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @parallel_reduces_another_type(%x: f32) {
  %r = affine.parallel (%i) = (0) to (8) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @parallel_to_a_varying_symbol() {
  affine.for %i = 0 to 8 {
    affine.parallel (%j) = (0) to (symbol(%i)) {}
  }
  return
}

// -----

func.func @load_of_another_type(%m: memref<?xf32>) {
  %r = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<?xf32>) -> i32
  return
}

// -----

func.func @load_lacks_an_operand(%m: memref<?xf32>) {
  %r = "affine.load"(%m) <{map = affine_map<(i) -> (i)>}> : (memref<?xf32>) -> f32
  return
}

// -----

func.func @store_with_two_subscripts(%x: f32, %m: memref<?xf32>) {
  affine.store %x, %m[0, 0] : memref<?xf32>
  return
}

// -----

func.func @vector_store_of_another_type(%m: memref<?xf32>, %v: vector<4xi32>) {
  affine.vector_store %v, %m[0] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @vector_load_of_no_dimension(%m: memref<?xf32>) {
  %r = affine.vector_load %m[0] : memref<?xf32>, vector<f32>
  return
}

// -----

func.func @prefetch_without_subscripts(%m: memref<?xf32>) {
  affine.prefetch %m[], read, locality<0>, data : memref<?xf32>
  return
}

// -----

func.func @prefetch_to_execute(%m: memref<?xf32>) {
  affine.prefetch %m[0], execute, locality<0>, data : memref<?xf32>
  return
}

// -----

func.func @prefetch_too_locally(%m: memref<?xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<?xf32>
  return
}

// -----

func.func @prefetch_at_an_unknown_index(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %s = "my.index"() : () -> index
    affine.prefetch %m[%s], read, locality<0>, data : memref<?xf32>
  }
  return
}

// -----

func.func @dma_with_half_a_stride(%n: index, %m: memref<?xf32>) {
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32>
  return
}

// -----

func.func @dma_on_a_tensor(%n: index, %t: tensor<8xf32>) {
  affine.dma_wait %t[0], %n : tensor<8xf32>
  return
}

// -----

func.func @dma_at_an_unknown_index(%n: index, %m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %s = "my.index"() : () -> index
    affine.dma_wait %m[%s], %n : memref<?xf32>
  }
  return
}

// -----

func.func @dimension_of_another_loop(%n: index, %m: memref<?xf32>) {
  scf.for %i = %n to %n step %n {
    %r = affine.load %m[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @dimension_that_is_carried(%n: index, %m: memref<?xf32>) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %n) -> index {
    %y = affine.load %m[%a] : memref<?xf32>
    affine.yield %a : index
  }
  return
}

// -----

func.func @dimension_that_is_not_affine(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %s = arith.muli %i, %i : index
    %r = affine.load %m[%s] : memref<?xf32>
  }
  return
}

// -----

func.func @dimension_of_an_unknown_op(%m: memref<?xf32>) {
  "my.function"() ({
  ^entry(%i: index):
    %r = affine.load %m[%i] : memref<?xf32>
  }) : () -> ()
  return
}

// -----

func.func @symbol_that_may_divide_by_zero(%n: index) {
  affine.for %i = 0 to 8 {
    %s = arith.divui %n, %n : index
    affine.for %j = 0 to %s {}
  }
  return
}

// -----

func.func @symbol_from_an_integer(%k: i32) {
  affine.for %i = 0 to 8 {
    %s = arith.index_cast %k : i32 to index
    affine.for %j = 0 to %s {}
  }
  return
}

// -----

func.func @symbol_from_a_loop_with_effects(%n: index) {
  affine.for %i = 0 to 8 {
    %s = affine.for %j = 0 to 8 iter_args(%a = %n) -> index {
      "my.effect"() : () -> ()
      affine.yield %a : index
    }
    affine.for %j = 0 to %s {}
  }
  return
}

// -----

func.func @symbol_that_is_a_varying_size() {
  affine.for %i = 0 to 8 {
    %zero = arith.constant 0 : index
    %new = memref.alloc(%i) : memref<?xf32>
    %s = memref.dim %new, %zero : memref<?xf32>
    affine.for %j = 0 to %s {}
  }
  return
}
