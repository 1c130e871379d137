// RUN: graph ../examples/model.mlirbc
// RUN: graph ../examples/model.jaxexport --blocks
// RUN: graph ../spirv/kernel.spv --blocks
// RUN: graph ../spirv/nested-loops.spv --blocks
// RUN: graph ../bytecode/undecodable.v6.mlirbc
