// RUN: translate --deserialize-spirv details.spv
// RUN: translate --deserialize-spirv --spirv-upstream-form details.spv
