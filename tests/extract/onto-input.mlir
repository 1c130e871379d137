// RUN: opt %s -o %t/model.mlir
// RUN: extract %t/model.mlir --weights --min-bytes 1 -o %t/./model.mlir
// RUN: graph %t/model.mlir -o %t/model.mlir
// RUN: extract %t/model.mlir --weights --min-bytes 1 -o %t/weights --skeleton %t/model.mlir
// RUN: embed %t/model.mlir --weights %t/weights -o %t/weights
// RUN: import-dialect %t/weights -o %t/weights
// RUN: embed %t/model.mlir --weights %t/weights -o %t/model.mlir
// RUN: opt %t/model.mlir

// A module may take the place of the module that it was made from. Nothing else may take that of an input.
func.func @main() -> tensor<2xi8> {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
  return %0 : tensor<2xi8>
}
