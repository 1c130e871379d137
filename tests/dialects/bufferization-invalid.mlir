// RUN: opt %s --split-input-file

func.func @sizes() {
  bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @sizes_and_copy(%a: tensor<?xf32>, %i: index) {
  bufferization.alloc_tensor(%i) copy(%a) : tensor<?xf32>
  return
}

// -----

func.func @buffer_shape(%a: tensor<2xf32>) {
  bufferization.to_buffer %a : tensor<2xf32> to memref<?xf32>
  return
}

// -----

func.func @tensor_element(%a: memref<2xf32>) {
  bufferization.to_tensor %a : memref<2xf32> to tensor<2xi32>
  return
}

// -----

func.func @no_result(%a: tensor<2xf32>) {
  bufferization.materialize_in_destination %a in %a : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @result_type(%a: tensor<2xf32>) {
  bufferization.materialize_in_destination %a in %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @result_of_memref(%a: tensor<2xf32>, %b: memref<2xf32>) {
  bufferization.materialize_in_destination %a in writable %b : (tensor<2xf32>, memref<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @not_writable(%a: tensor<2xf32>, %b: memref<2xf32>) {
  bufferization.materialize_in_destination %a in %b : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

// -----

func.func @restricted_tensor(%a: tensor<2xf32>) {
  bufferization.materialize_in_destination %a in restrict %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @unranked_destination(%a: tensor<2xf32>, %b: memref<*xf32>) {
  bufferization.materialize_in_destination %a in writable %b : (tensor<2xf32>, memref<*xf32>) -> ()
  return
}

// -----

func.func @destination_shape(%a: tensor<2xf32>, %b: memref<3xf32>) {
  bufferization.materialize_in_destination %a in writable %b : (tensor<2xf32>, memref<3xf32>) -> ()
  return
}

// -----

func.func @conditions(%a: memref<2xf32>, %b: i1) {
  bufferization.dealloc (%a : memref<2xf32>) if (%b, %b)
  return
}

// -----

func.func @updated_conditions() {
  "bufferization.dealloc"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> i1
  return
}

// -----

func.func @unknown_attribute() {
  memref.alloc() {bufferization.eager} : memref<2xf32>
  return
}

// -----

func.func @nothing_to_deallocate(%a: memref<2xf32>) {
  memref.rank %a {bufferization.manual_deallocation} : memref<2xf32>
  return
}

// -----

func.func @unknown_argument_attribute(%a: tensor<2xf32> {bufferization.eager}) {
  return
}

// -----

func.func @writable_value(%a: tensor<2xf32> {bufferization.writable = 1}) {
  return
}

// -----

func.func @access_value(%a: tensor<2xf32> {bufferization.access = "append"}) {
  return
}

// -----

func.func @layout_value(%a: tensor<2xf32> {bufferization.buffer_layout = "tiled"}) {
  return
}

// -----

// Only a body can write to an argument.
func.func private @f(tensor<2xf32> {bufferization.writable = true})
