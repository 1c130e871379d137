// RUN: opt %s --split-input-file

func.func @empty_sizes() {
  tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_sizes(%i: index, %x: f32) {
  tensor.splat %x[%i] : tensor<2xf32>
  return
}

// -----

func.func @element_count(%x: f32) {
  tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @elements_of_dynamic_shape(%x: f32) {
  tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @generate_sizes(%x: f32) {
  tensor.generate {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @generate_arguments(%x: f32) {
  tensor.generate {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @generate_argument_type(%x: f32) {
  tensor.generate {
  ^bb0(%j: i32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @generate_element(%x: f32) {
  tensor.generate {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @yield_elsewhere(%x: f32) {
  scf.execute_region {
    tensor.yield %x : f32
  }
  return
}

// -----

func.func @pad_list(%a: tensor<2xf32>, %x: f32) {
  tensor.pad %a low[0, 0] high[0] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<2xf32>
  return
}

// -----

func.func @pad_shape(%a: tensor<2xf32>, %x: f32) {
  tensor.pad %a low[1] high[2] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @pad_element(%a: tensor<2xi8>, %x: f32) {
  tensor.pad %a low[0] high[0] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xi8> to tensor<2xi8>
  return
}

// -----

func.func @concat_nothing() {
  tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_dimension(%a: tensor<2xf32>) {
  tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @concat_rank(%a: tensor<2xf32>) {
  tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @concat_other_sizes(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  tensor.concat dim(0) %a, %b : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @concat_sum(%a: tensor<2xf32>) {
  tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @dim_of_rank_0(%a: tensor<f32>, %i: index) {
  tensor.dim %a, %i : tensor<f32>
  return
}

// -----

func.func @cast_shape(%a: tensor<2xf32>) {
  tensor.cast %a : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @cast_element(%a: tensor<2xf32>) {
  tensor.cast %a : tensor<2xf32> to tensor<2xi32>
  return
}

// -----

func.func @bitcast_width(%a: tensor<2xf32>) {
  tensor.bitcast %a : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @reshape_count(%a: tensor<2xf32>, %b: tensor<1xi32>) {
  tensor.reshape %a(%b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @reshape_rank(%a: tensor<2xf32>, %b: tensor<?xi32>) {
  tensor.reshape %a(%b) : (tensor<2xf32>, tensor<?xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @collapse_to_higher_rank(%a: tensor<2xf32>) {
  tensor.collapse_shape %a [[0]] : tensor<2xf32> into tensor<2x1xf32>
  return
}

// -----

func.func @group_order(%a: tensor<2x3xf32>) {
  tensor.collapse_shape %a [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @group_count(%a: tensor<2x3xf32>) {
  tensor.collapse_shape %a [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @ungrouped_dimension(%a: tensor<2x1xf32>) {
  tensor.collapse_shape %a [[0]] : tensor<2x1xf32> into tensor<2xf32>
  return
}

// -----

func.func @group_size(%a: tensor<2x?xf32>) {
  tensor.collapse_shape %a [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @empty_group(%a: tensor<2x3xf32>) {
  tensor.collapse_shape %a [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @output_shape(%a: tensor<6xf32>) {
  tensor.expand_shape %a [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @extract_indices(%a: tensor<2xf32>) {
  tensor.extract %a[] : tensor<2xf32>
  return
}

// -----

func.func @insert_indices(%a: tensor<f32>, %i: index, %x: f32) {
  tensor.insert %x into %a[%i] : tensor<f32>
  return
}

// -----

func.func @slice_offsets(%a: tensor<4xf32>) {
  tensor.extract_slice %a[0, 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_strides(%a: tensor<4xf32>) {
  tensor.extract_slice %a[0] [1] [] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_operands(%a: tensor<4xf32>, %i: index) {
  "tensor.extract_slice"(%a, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>,
    static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (tensor<4xf32>, index) -> tensor<1xf32>
  return
}

// -----

func.func @negative_offset(%a: tensor<4xf32>) {
  tensor.extract_slice %a[-1] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @negative_size(%a: tensor<4xf32>) {
  tensor.extract_slice %a[0] [-1] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_shape(%a: tensor<4x4xf32>) {
  tensor.extract_slice %a[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_starts_outside(%a: tensor<4xf32>, %i: index) {
  tensor.extract_slice %a[4] [%i] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_ends_outside(%a: tensor<2xf32>, %b: tensor<4xf32>) {
  tensor.insert_slice %a into %b[1] [2] [3] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----

func.func @parallel_insert_elsewhere(%a: tensor<2xf32>) {
  tensor.parallel_insert_slice %a into %a[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  return
}

// -----

func.func @gather_order(%a: tensor<4x4xf32>, %b: tensor<2xi32>) {
  tensor.gather %a[%b] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @gather_dimension(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  tensor.gather %a[%b] gather_dims([1]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @gather_coordinates(%a: tensor<4xf32>, %b: tensor<2xi32>) {
  tensor.gather %a[%b] gather_dims([0]) : (tensor<4xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @gather_shape(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  tensor.gather %a[%b] gather_dims([0]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @gather_element(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  tensor.gather %a[%b] gather_dims([0]) : (tensor<4xf32>, tensor<1xi32>) -> tensor<i8>
  return
}

// -----

func.func @scatter_not_unique(%a: tensor<1xf32>, %b: tensor<1xi32>) {
  tensor.scatter %a into %a[%b] scatter_dims([0]) : (tensor<1xf32>, tensor<1xf32>, tensor<1xi32>) -> tensor<1xf32>
  return
}

// -----

func.func @scatter_shape(%a: tensor<2xf32>, %b: tensor<1xi32>) {
  tensor.scatter %a into %a[%b] scatter_dims([0]) unique
    : (tensor<2xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}
