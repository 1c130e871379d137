// RUN: inspect ../examples/model.mlirbc
// RUN: inspect ../examples/model.mlirbc --json
