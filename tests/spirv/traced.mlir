// RUN: opt traced.spv
// RUN: opt traced.spv --spirv-upstream-form
// DIFFERS: mlir-opt does not open SPIR-V
