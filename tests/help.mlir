// RUN: --help
// RUN: opt -help
// RUN: inspect --help
// DIFFERS: the flags are a subset of mlir-opt's.
