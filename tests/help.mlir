// RUN: --help
// RUN: opt -help
// RUN: inspect --help
// RUN: diff --help
// RUN: graph --help
// RUN: generate --help
// DIFFERS: the flags are a subset of mlir-opt's.
