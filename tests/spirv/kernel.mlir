// RUN: translate --deserialize-spirv kernel.spv
// RUN: translate --deserialize-spirv --spirv-upstream-form kernel.spv
