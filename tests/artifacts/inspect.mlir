// RUN: inspect mixed@1.15.0.mlirbc
// RUN: inspect ../examples/model.jaxexport
// RUN: signature ../examples/model.jaxexport
// RUN: opt ../examples/model.jaxexport --strip-debuginfo --keep-format | opt --mlir-print-debuginfo --mlir-print-local-scope
