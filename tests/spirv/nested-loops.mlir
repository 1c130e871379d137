// RUN: translate --deserialize-spirv --spirv-upstream-form nested-loops.spv

// Each of the three loops keeps its own hint. The constant WorkgroupSize becomes the LocalSize.
