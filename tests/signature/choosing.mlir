// RUN: signature %s
// RUN: signature %s --function second
// DIFFERS: mlir-opt has no such command
func.func @first() {
  return
}
func.func @second(%x: i64) {
  return
}
