// RUN: opt --strip-debuginfo traced.spv
// DIFFERS: mlir-opt does not open SPIR-V
