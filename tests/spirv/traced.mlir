// RUN: opt traced.spv
// RUN: opt traced.spv --spirv-upstream-form
