// RUN: extract %s --weights -o %t/w --skeleton %t/./w
// RUN: extract %s --weights -o - --skeleton -
// RUN: extract %s --weights -o %t/w --skeleton %t/missing/skeleton
// RUN: inspect %t/w
// RUN: extract %s --weights
// RUN: extract %s --function f --skeleton %t/s
// RUN: extract ../spirv/textured.spv --weights -o %t/empty
// RUN: embed %s --weights %t/empty
// RUN: embed %s --weights %s
// RUN: extract ../examples/model.mlir --weights -o %t/w
// RUN: embed %t/w --weights %s
// RUN: embed %s --weights %t/w -o %t/out
// RUN: inspect %t/out
// RUN: embed ../examples/model.mlir --weights %t/w

// The example has this resource as tensor<4x2xf32>.
%0 = arith.constant dense_resource<dense_weight> : tensor<2x4xf32>
