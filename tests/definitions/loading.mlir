// RUN: opt %s --dialect gpu.dialect --dialect kit.dialect
// RUN: opt %s --dialect hooked.dialect
// RUN: opt %s --dialect arith.dialect
// RUN: opt %s --dialect foreign.dialect
// DIFFERS: mlir-opt loads no definitions
gpu.barrier
kit.clauses
