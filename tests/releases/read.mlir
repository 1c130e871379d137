// RUN: opt loops@16.mlirbc
// RUN: opt vectors@17.mlirbc
// RUN: opt native@19.mlirbc
// RUN: opt structured@20.mlirbc --mlir-print-local-scope
// RUN: opt layouts@21.mlirbc
// RUN: opt newer@23.mlirbc
// RUN: opt maps@24.mlirbc --mlir-print-local-scope
// DIFFERS: mlir-opt reads only the layouts of its own release.
