// RUN: translate --deserialize-spirv --spirv-upstream-form constants.spv
