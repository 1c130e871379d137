// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt - --emit-bytecode | opt - --mlir-print-op-generic

func.func @making(%i: index, %x: f32, %t: tensor<4x?xf32>) {
  %0 = tensor.empty(%i) : tensor<?x2xf32>
  %1 = tensor.splat %x : tensor<2xf32>
  %2 = tensor.splat %x[%i, %i] {note} : tensor<?x2x?xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %i {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x2xf32>
  %6 = tensor.pad %t nofold low[1, %i] high[-2, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } {note} : tensor<4x?xf32> to tensor<3x9xf32>
  %7 = tensor.concat dim(0) %t, %3, %t : (tensor<4x?xf32>, tensor<1x2xf32>, tensor<4x?xf32>) -> tensor<9x2xf32>
  return
}

func.func @shapes(%i: index, %t: tensor<4x?xf32>, %any: tensor<*xf32>, %sizes: tensor<3xi32>, %one: tensor<f32>) {
  %0 = tensor.rank %any : tensor<*xf32>
  %1 = tensor.dim {note} %t, %i : tensor<4x?xf32>
  %2 = tensor.cast %t : tensor<4x?xf32> to tensor<?x8xf32, "packed">
  %3 = tensor.cast %any : tensor<*xf32> to tensor<2xf32>
  %4 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x8xui32>
  %5 = tensor.reshape %t(%sizes) : (tensor<4x?xf32>, tensor<3xi32>) -> tensor<2x2x?xf32>
  %6 = tensor.collapse_shape %t [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %7 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, %i] : tensor<4x?xf32> into tensor<2x2x?xf32>
  %8 = tensor.expand_shape %one [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %9 = tensor.collapse_shape %8 [] : tensor<1x1xf32> into tensor<f32>
  return
}

func.func @parts(%i: index, %t: tensor<4x6x8xf32>, %at: tensor<5x2xindex>) {
  %0 = tensor.extract %t[%i, %i, %i] : tensor<4x6x8xf32>
  %1 = tensor.insert %0 into %t[%i, %i, %i] : tensor<4x6x8xf32>
  %2 = tensor.extract_slice %t[3, %i, 1] [1, %i, 4] [1, %i, 2] : tensor<4x6x8xf32> to tensor<?x4xf32>
  %3 = tensor.insert_slice %2 into %t[0, 0, 7] [%i, 1, 4] [1, 1, -1] : tensor<?x4xf32> into tensor<4x6x8xf32>
  %4 = scf.forall (%j) in (4) shared_outs(%out = %t) -> tensor<4x6x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %out[%j, 0, 0] [1, %i, 4] [1, 1, 1] : tensor<?x4xf32> into tensor<4x6x8xf32>
    }
  }
  %5 = tensor.gather %t[%at] gather_dims([0, 2]) : (tensor<4x6x8xf32>, tensor<5x2xindex>) -> tensor<5x1x6x1xf32>
  %6 = tensor.gather %t[%at] gather_dims([0, 1]) unique : (tensor<4x6x8xf32>, tensor<5x2xindex>) -> tensor<5x8xf32>
  %7 = tensor.scatter %6 into %t[%at] scatter_dims([0, 1]) unique
    : (tensor<5x8xf32>, tensor<4x6x8xf32>, tensor<5x2xindex>) -> tensor<4x6x8xf32>
  return
}
