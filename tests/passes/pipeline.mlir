// RUN: opt %s "--pass-pipeline=builtin.module(func.func(cse))"
// RUN: opt %s -p "builtin.module(builtin.module(any(canonicalize{max-iterations=3}), symbol-dce))"
// RUN: opt %s "--pass-pipeline=builtin.module(func.func(cse)"
// RUN: opt %s "--pass-pipeline=builtin.module(func.func(sec))"

func.func @outer() {
  %0 = arith.constant 1 : i8
  return
}
module {
  func.func private @unused()
  func.func @inner() {
    %0 = arith.constant 1 : i8
    return
  }
}
