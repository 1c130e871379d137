// RUN: inspect %s
// RUN: inspect ../bytecode/undecodable.v6.mlirbc
// RUN: inspect ../artifacts/foreign@1.15.0.mlirbc

func.func @main() -> i32 {
  return
}
