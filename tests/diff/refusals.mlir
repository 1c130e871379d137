// RUN: diff flow.mlir %s
// RUN: diff missing.mlir flow.mlir
// RUN: diff flow.mlir .
// RUN: diff - -
// RUN: diff flow.mlir

func.func @unfinished(
