// RUN: diff ../examples/model.mlir ../examples/model.mlirbc --locations
// RUN: opt ../examples/model.jaxexport | diff ../examples/model.jaxexport -
// RUN: translate --serialize --target=1.8.0 ../examples/model.jaxexport | diff ../examples/model.jaxexport -
// RUN: diff ../artifacts/first@0.9.0.mlirbc ../artifacts/first@1.17.0.mlirbc
// RUN: diff ../bytecode/properties.v5.mlirbc ../bytecode/properties.v6.mlirbc
// RUN: opt ../spirv/textured.spv | diff ../spirv/textured.spv -
// RUN: opt ../spirv/textured.spv --keep-format | diff ../spirv/textured.spv -
// RUN: opt ../examples/model.mlirbc --strip-debuginfo | diff ../examples/model.mlirbc -
// RUN: opt ../examples/model.mlirbc --strip-debuginfo | diff ../examples/model.mlirbc - --locations -q
// RUN: opt ../artifacts/kernels.jaxexport --mosaic-retarget=target-version=9 --keep-format | diff ../artifacts/kernels.jaxexport -
// RUN: opt ../bytecode/undecodable.v6.mlirbc --keep-format | diff ../bytecode/undecodable.v6.mlirbc - --locations
// RUN: diff ../bytecode/undecodable.v5.mlirbc ../bytecode/undecodable.v6.mlirbc -U0
