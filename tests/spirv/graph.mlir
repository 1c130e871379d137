// RUN: opt %s
// RUN: translate --serialize-spirv %s | translate --deserialize-spirv
// RUN: translate --serialize-spirv %s | translate --deserialize-spirv --spirv-upstream-form

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Int8, TensorsARM, GraphARM, VulkanMemoryModel], [SPV_ARM_tensors, SPV_ARM_graph]> {
  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<2x2xi8>, UniformConstant>
  spirv.GlobalVariable @first bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<2x2xi8>, UniformConstant>
  spirv.GlobalVariable @second bind(0, 2) : !spirv.ptr<!spirv.arm.tensor<2x2xi8>, UniformConstant>
  spirv.GlobalVariable @third bind(0, 3) : !spirv.ptr<!spirv.arm.tensor<2x2xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @graph, @in, @first, @second, @third
  spirv.ARM.Graph @graph(%in: !spirv.arm.tensor<2x2xi8>) -> (!spirv.arm.tensor<2x2xi8>, !spirv.arm.tensor<2x2xi8>, !spirv.arm.tensor<2x2xi8>) attributes {entry_point = true} {
    %0 = spirv.ARM.GraphConstant {graph_constant_id = 1 : i32} : !spirv.arm.tensor<2x2xi8>
    %1 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi8>
    spirv.ARM.GraphOutputs %0, %in, %1 : !spirv.arm.tensor<2x2xi8>, !spirv.arm.tensor<2x2xi8>, !spirv.arm.tensor<2x2xi8>
  }
  spirv.GlobalVariable @any : !spirv.ptr<!spirv.arm.tensor<*xi8>, UniformConstant>
  spirv.GlobalVariable @ranked : !spirv.ptr<!spirv.arm.tensor<?x?xi8>, UniformConstant>
}
