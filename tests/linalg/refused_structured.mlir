// RUN: opt %s --stablehlo-legalize-to-linalg --split-input-file

func.func @runtime_code(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @lapack_sgetrf_ffi(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @label_of_two_sizes(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<f32> {
  %0 = stablehlo.einsum %a, %b, config = "i,i->" : (tensor<2xf32>, tensor<3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @label_from_nowhere(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.unary_einsum %a, config = "i->j" : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @no_such_dimension(%x: tensor<2xf32>, %at: tensor<1xi32>) -> tensor<1xf32> {
  %0 = "stablehlo.torch_index_select"(%x, %at) {dim = 1, batch_dims = 0} : (tensor<2xf32>, tensor<1xi32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

func.func @past_the_end(%x: tensor<2xf32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %five = stablehlo.constant dense<5> : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %one, %five, %one
    : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @quantized(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>> {
  %0 = stablehlo.reverse %x, dims = [0] : tensor<2x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.5>>
}
