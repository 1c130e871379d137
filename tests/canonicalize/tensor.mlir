// RUN: opt %s --canonicalize

func.func @sizes(%t: tensor<?x?xf32>, %n: index, %m: index) -> (index, index, index) {
  %one = arith.constant 1 : index
  %empty = tensor.empty(%n, %m) : tensor<?x?xf32>
  %0 = tensor.dim %empty, %one : tensor<?x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [3, %n] [1, 1] : tensor<?x?xf32> to tensor<3x?xf32>
  %1 = tensor.dim %slice, %one : tensor<3x?xf32>
  %updated = tensor.insert_slice %slice into %t[1, 0] [3, %n] [1, 1] : tensor<3x?xf32> into tensor<?x?xf32>
  %2 = tensor.dim %updated, %one : tensor<?x?xf32>
  return %0, %1, %2 : index, index, index
}

func.func @static_sizes(%n: index) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<4xf32>) {
  %four = arith.constant 4 : index
  %negative = arith.constant -4 : index
  %0 = tensor.empty(%four, %n) : tensor<?x?xf32>
  %1 = tensor.empty(%negative) : tensor<?xf32>
  %vague = tensor.empty(%n) : tensor<?xf32>
  %2 = tensor.cast %vague : tensor<?xf32> to tensor<4xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?xf32>, tensor<4xf32>
}

func.func @casts(%t: tensor<?x?xf32>) -> (tensor<4x8xf32>, tensor<?x8xf32>) {
  %checked = tensor.cast %t : tensor<?x?xf32> to tensor<4x?xf32>
  %0 = tensor.cast %checked : tensor<4x?xf32> to tensor<4x8xf32>
  %1 = tensor.cast %checked : tensor<4x?xf32> to tensor<?x8xf32>
  return %0, %1 : tensor<4x8xf32>, tensor<?x8xf32>
}

func.func @elements(%i: index) -> (index, i1, i1) {
  %squares = tensor.generate {
  ^bb0(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<9xindex>
  %1 = tensor.extract %squares[%i] : tensor<9xindex>
  %bits = arith.constant dense<[false, false, true]> : tensor<3xi1>
  %two = arith.constant 2 : index
  %outside = arith.constant 3 : index
  %2 = tensor.extract %bits[%two] : tensor<3xi1>
  %3 = tensor.extract %bits[%outside] : tensor<3xi1>
  return %1, %2, %3 : index, i1, i1
}

func.func @constants() -> tensor<2x1xf16> {
  %a = arith.constant 1.5 : f16
  %b = arith.constant -0.0 : f16
  %pair = tensor.from_elements %a, %b : tensor<2xf16>
  %0 = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xf16> into tensor<2x1xf16>
  return %0 : tensor<2x1xf16>
}

func.func @static_slices(%t: tensor<8x8xf32>, %part: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<8x8xf32>) {
  %two = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %0 = tensor.extract_slice %vague[%n, %two] [1, %two] [1, %two] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %part into %t[%two, 0] [1, %two] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  return %0, %1 : tensor<?xf32>, tensor<8x8xf32>
}

func.func @out_of_bounds(%t: tensor<8xf32>) -> tensor<2xf32> {
  %seven = arith.constant 7 : index
  %0 = tensor.extract_slice %t[%seven] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @slices_undone(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %i: index)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %taken = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %0 = tensor.insert_slice %taken into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}

func.func @reshapes(%t: tensor<?x?x4xf32>, %n: index, %x: f32) -> (tensor<?xf32>, tensor<?x?x4xf32>, tensor<6xf32>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x?x4xf32> into tensor<?x4xf32>
  %0 = tensor.collapse_shape %rows [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %rows [[0, 1], [2]] output_shape [%n, %n, 4] : tensor<?x4xf32> into tensor<?x?x4xf32>
  %splat = tensor.splat %x : tensor<2x3xf32>
  %2 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?x?x4xf32>, tensor<6xf32>
}

func.func @nothing_added(%t: tensor<4xf32>, %x: f32) -> (tensor<?xf32>, tensor<4xf32>) {
  %zero = arith.constant 0 : index
  %0 = tensor.pad %t low[%zero] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.concat dim(0) %t : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}

func.func @regrouped(%t: tensor<6x4x5xf32>) -> (tensor<24x5xf32>, tensor<2x3x4x5xf32>, tensor<2x60xf32>, tensor<?x?xf32>) {
  %fine = tensor.expand_shape %t [[0, 1], [2, 3], [4]] output_shape [2, 3, 2, 2, 5]
    : tensor<6x4x5xf32> into tensor<2x3x2x2x5xf32>
  %0 = tensor.collapse_shape %fine [[0, 1, 2, 3], [4]] : tensor<2x3x2x2x5xf32> into tensor<24x5xf32>
  %1 = tensor.collapse_shape %fine [[0], [1], [2, 3], [4]] : tensor<2x3x2x2x5xf32> into tensor<2x3x4x5xf32>
  %2 = tensor.collapse_shape %fine [[0], [1, 2, 3, 4]] : tensor<2x3x2x2x5xf32> into tensor<2x60xf32>
  %vague = tensor.cast %t : tensor<6x4x5xf32> to tensor<?x?x?xf32>
  %3 = tensor.collapse_shape %vague [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %0, %1, %2, %3 : tensor<24x5xf32>, tensor<2x3x4x5xf32>, tensor<2x60xf32>, tensor<?x?xf32>
}
