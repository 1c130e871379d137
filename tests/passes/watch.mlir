// RUN: opt %s --mlir-print-ir-before-all --mlir-print-ir-after-all -p "func.func(cse)" --symbol-dce
// RUN: opt %s --mlir-print-ir-after=symbol-dce --cse --symbol-dce
// RUN: opt %s -p "func.func(symbol-dce)"
// RUN: opt %s --canonicalize=top-down=false
// RUN: opt %s --inline=default-pipeline=sec
// DIFFERS: pipelines need no anchor and mix with flags, dumps name a pass by its flag, and some options are fixed

func.func private @f() {
  %0 = arith.constant 1 : i8
  return
}
