// RUN: inspect textured.spv
// RUN: inspect --json textured.spv
// RUN: opt textured.spv --cse --canonicalize --symbol-dce --keep-format | opt --emit-bytecode | translate --serialize-spirv | opt
// RUN: translate --deserialize-spirv textured.frag
