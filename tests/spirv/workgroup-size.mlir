// RUN: translate --deserialize-spirv workgroup-size.spv | translate --serialize-spirv | translate --deserialize-spirv
// RUN: translate --deserialize-spirv --spirv-upstream-form workgroup-size.spv

// The faithful form keeps a workgroup size that is a specialisation constant. Upstream would drop it, so its form is refused.
