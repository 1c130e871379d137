// RUN: opt %s --split-input-file

func.func @f(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  %0 = "mhlo.add"(%a, %b)
    : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.reverse"(%a) <{dimensions = array<i64: 0>}>
    : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.reverse"(%a) <{dimensions = dense<0> : tensor<i64>}>
    : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.reverse"(%a) <{dimensions = dense<1> : tensor<1xi64>}>
    : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.slice"(%a) <{limit_indices = dense<4> : tensor<1xi64>, start_indices = dense<0> : tensor<1xi64>,
    strides = dense<0> : tensor<1xi64>}>
    : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4x!quant.uniform<i8:f32, 1.0>>) {
  %0 = "mhlo.round_nearest_even"(%a)
    : (tensor<4x!quant.uniform<i8:f32, 1.0>>) -> (tensor<4x!quant.uniform<i8:f32, 1.0>>)
  return
}
// -----
func.func @f(%a: !stablehlo.token) {
  %0 = "mhlo.after_all"(%a)
    : (!stablehlo.token) -> (!mhlo.token)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<2xindex>) {
  %0 = "mhlo.dynamic_reshape"(%a, %b)
    : (tensor<4xf32>, tensor<2xindex>) -> (tensor<?xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.all_to_all"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64}>
    : (tensor<4xf32>) -> (tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  %0:2 = "mhlo.all_to_all"(%a, %b) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
    : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0:2 = "mhlo.all_to_all"(%a, %b) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
    concat_dimension = 0 : i64, split_count = 2 : i64, split_dimension = 0 : i64}>
    : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xui8>) {
  %0 = "mhlo.stochastic_convert"(%a, %b)
    : (tensor<4xf32>, tensor<4xui8>) -> (tensor<4xi32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xui32>) {
  %0 = "mhlo.stochastic_convert"(%a, %b)
    : (tensor<4xf32>, tensor<4xui32>) -> (tensor<?xi32>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0:2 = "mhlo.topk"(%a) <{k = 5 : i64}>
    : (tensor<4xf32>) -> (tensor<5xf32>, tensor<5xi32>)
  return
}
// -----
func.func @f(%a: tensor<?xindex>) {
  %0 = "mhlo.minimum_broadcast_shapes"(%a)
    : (tensor<?xindex>) -> (tensor<?xindex>)
  return
}
// -----
func.func @f(%a: tensor<?xindex>, %b: tensor<?xindex>) {
  %0 = "mhlo.minimum_broadcast_shapes"(%a, %b)
    : (tensor<?xindex>, tensor<?xindex>) -> (tensor<?xindex>)
  return
}
// -----
func.func @f() {
  %0 = "mhlo.xla.rng_get_and_update_state"() <{delta = 1 : i64}>
    : () -> (tensor<3xui64>)
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.async_start"(%a) <{called_computation = @g, execution_thread = "t"}>
    : (tensor<4xf32>) -> (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>)
  return
}
// -----
func.func private @g(tensor<4xf32>) -> tensor<4xi32> attributes {execution_thread = "t"}
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.async_start"(%a) <{called_computation = @g, execution_thread = "u"}>
    : (tensor<4xf32>) -> (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>)
  return
}
// -----
func.func private @g(tensor<4xf32>) -> tensor<4xi32> attributes {execution_thread = "t"}
func.func @f(%a: tensor<4xi32>) {
  %0 = "mhlo.async_start"(%a) <{called_computation = @g, execution_thread = "t"}>
    : (tensor<4xi32>) -> (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>)
  return
}
// -----
func.func private @g(tensor<4xf32>) -> tensor<4xi32> attributes {execution_thread = "t"}
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.async_start"(%a) <{called_computation = @g, execution_thread = "t"}>
    : (tensor<4xf32>) -> (!mhlo.async_bundle<tensor<4xf32>, tensor<4xf32>>)
  return
}
// -----
func.func private @g(tensor<4xf32>) -> tensor<4xi32> attributes {execution_thread = "t"}
func.func @f(%a: tensor<4xf32>) {
  %0 = "mhlo.async_start"(%a) <{called_computation = @g, execution_thread = "t"}>
    : (tensor<4xf32>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>
  %1 = "mhlo.async_done"(%0) : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>) -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  %0 = builtin.unrealized_conversion_cast to !mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>
  %1 = "mhlo.async_update"(%0) : (!mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>) -> !mhlo.async_bundle<tensor<4xf32>, tensor<4xi32>>
  return
}
// -----
"my.op"() {a = #mhlo.bounds<1>} : () -> ()
// -----
"my.op"() {a = #mhlo.result_alias<result_index = []>} : () -> ()
// -----
"my.op"() {mhlo.alias = #mhlo.result_alias<result_index = [0]>} : () -> ()
// -----
func.func private @f(tensor<4xf32> {mhlo.alias = #mhlo.result_alias<result_index = [0]>}) -> tensor<4xi32>
// -----
func.func private @f(tensor<4xf32> {mhlo.parameter_replication = [true, true]})
// -----
module attributes {mhlo.spmd_parameters_shardings = []} {}
// -----
module attributes {mhlo.spmd_parameters_shardings = [""]} {
  func.func private @main()
}
// -----
module attributes {mhlo.cross_program_prefetches = [#mhlo.cross_program_prefetch<parameter = 0, indices = [], offset = 0>]} {
  func.func private @main()
}
