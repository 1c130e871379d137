// RUN: opt %s --split-input-file --mlir-print-local-scope
// DIFFERS: mlir-opt refuses the first three, or what it prints for them, and crashes on the last

// Only their dialects could object to an unknown scope, layout, buffer type or op in an atomic update.
"my.kernel"() ({
^bb0(%tiled: memref<8xf32, #my.tiled<4>, 1>, %buffer: !my.buffer):
  %0 = memref.alloca() : memref<f32>
  %1 = memref.subview %tiled[4] [4] [1] : memref<8xf32, #my.tiled<4>, 1> to memref<4xf32, #my.tiled<4>, 1>
  %2 = bufferization.to_tensor %buffer : !my.buffer to tensor<2xf32>
  %3 = memref.generic_atomic_rmw %0[] : memref<f32> {
  ^bb0(%old: f32):
    %new = "my.step"(%old) : (f32) -> f32
    memref.atomic_yield %new : f32
  }
}) : () -> ()

// -----

func.func @strides_however_spelt(%m: memref<4xf32>) {
  %0 = memref.transpose %m (i) -> (i) : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @attributes_read_back(%i: index, %m: memref<f32>) {
  memref.prefetch %m[], read, locality<0>, data {note} : memref<f32>
  memref.dma_start %m[], %m[], %i, %m[] {note} : memref<f32>, memref<f32>, memref<f32>
  memref.alloca_scope {
    memref.alloca_scope.return {note}
  }
  return
}

// -----

"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : vector<2xf32>}> : () -> ()
