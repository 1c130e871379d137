// RUN: signature %s
// DIFFERS: mlir-opt has no such command
func.func @other() {
  return
}
func.func private @main(tensor<2x3xf64>)
