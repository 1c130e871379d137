// RUN: translate --deserialize-spirv --spirv-upstream-form detours.spv
