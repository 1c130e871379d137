// RUN: opt %s --split-input-file

func.func @extents_of_integers(%e: tensor<?xi32>) {
  %0 = shape.rank %e : tensor<?xi32> -> index
  return
}

// -----

func.func @extents_of_rank_two(%e: tensor<2x2xindex>) {
  %0 = shape.rank %e : tensor<2x2xindex> -> index
  return
}

// -----

func.func @size_error_lost(%n: !shape.size) {
  %0 = shape.add %n, %n : !shape.size, !shape.size -> index
  return
}

// -----

func.func @shape_error_lost(%s: !shape.shape) {
  %0 = shape.broadcast %s : !shape.shape -> tensor<?xindex>
  return
}

// -----

func.func @value_error_lost(%v: !shape.value_shape) {
  %0 = shape.shape_of %v : !shape.value_shape -> tensor<?xindex>
  return
}

// -----

func.func @constant_length() {
  %0 = shape.const_shape [1, 2] : tensor<?xindex>
  return
}

// -----

func.func @constant_that_is_sparse() {
  %0 = "shape.const_shape"() <{shape = sparse<0, 1> : tensor<2xindex>}> : () -> !shape.shape
  return
}

// -----

func.func @rank_of_value(%t: tensor<?xf32>) {
  %0 = shape.shape_of %t : tensor<?xf32> -> tensor<2xindex>
  return
}

// -----

func.func @extreme_result(%s: !shape.shape) {
  %0 = shape.max %s, %s : !shape.shape, !shape.shape -> !shape.size
  return
}

// -----

func.func @meet_kinds(%s: !shape.shape, %i: index) {
  %0 = shape.meet %s, %i : !shape.shape, index -> !shape.shape
  return
}

// -----

func.func @meet_lengths(%a: tensor<2xindex>, %b: tensor<3xindex>) {
  %0 = shape.meet %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// -----

func.func @meet_result(%a: tensor<2xindex>) {
  %0 = shape.meet %a, %a : tensor<2xindex>, tensor<2xindex> -> tensor<3xindex>
  return
}

// -----

func.func @reduce_arguments(%s: !shape.shape) {
  shape.reduce(%s) : !shape.shape {
    shape.yield
  }
  return
}

// -----

func.func @reduce_position(%s: !shape.shape) {
  shape.reduce(%s) : !shape.shape {
^bb0(%position: i32, %extent: !shape.size):
    shape.yield
  }
  return
}

// -----

func.func @reduce_extent(%s: !shape.shape) {
  shape.reduce(%s) : !shape.shape {
^bb0(%position: index, %extent: index):
    shape.yield
  }
  return
}

// -----

func.func @reduce_running(%e: tensor<?xindex>, %c: i1) {
  %0 = shape.reduce(%e, %c) : tensor<?xindex> -> i1 {
^bb0(%position: index, %extent: index, %running: i8):
    shape.yield %c : i1
  }
  return
}

// -----

func.func @reduce_yield(%e: tensor<?xindex>) {
  shape.reduce(%e) : tensor<?xindex> {
^bb0(%position: index, %extent: index):
    shape.yield %extent : index
  }
  return
}

// -----

func.func @one_shape(%s: !shape.shape) {
  %0 = shape.cstr_broadcastable %s : !shape.shape
  return
}

// -----

func.func @no_witness() {
  %0 = shape.assuming_all
  return
}

// -----

func.func @assuming_results(%w: !shape.witness) {
  %0 = shape.assuming %w -> i1 {
  }
  return
}

// -----

// Only a function can be left.
shape.return

// -----

// A declaration is not public.
shape.func @f()

// -----

// Libraries are named by a symbol table.
"t.a"() {shape.lib = []} : () -> ()

// -----

// They are named by symbols.
module attributes {shape.lib = "library"} {
}

// -----

// They exist.
module attributes {shape.lib = @library} {
}

// -----

// They are libraries.
module attributes {shape.lib = [@f]} {
  func.func private @f()
}

// -----

// An op has one shape function.
module attributes {shape.lib = [@library, @library]} {
  shape.function_library @library {
    func private @f()
  } mapping {t.a = @f}
}
