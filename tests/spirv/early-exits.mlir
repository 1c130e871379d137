// RUN: translate --deserialize-spirv --spirv-upstream-form early-exits.spv
