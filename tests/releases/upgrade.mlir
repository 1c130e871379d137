// RUN: retarget loops@16.mlirbc --mlir 22 | opt
// RUN: retarget vectors@17.mlirbc --mlir 22 | opt
// RUN: retarget native@19.mlirbc --mlir 22 | opt
// RUN: retarget tosa@19.mlirbc --mlir 22 | opt
// RUN: retarget structured@20.mlirbc --mlir 22 | opt --mlir-print-local-scope
// RUN: retarget stricter@17.mlirbc --mlir 22 | opt --mlir-print-local-scope
// RUN: retarget stricter@17.mlirbc --mlir 19 | retarget - --mlir 16 | opt --mlir-print-local-scope
// RUN: retarget layouts@21.mlirbc --mlir 22 | opt
// RUN: retarget maps@24.mlirbc --mlir 22 | opt --mlir-print-local-scope
