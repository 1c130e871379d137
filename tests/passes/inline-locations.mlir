// RUN: opt %s --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope

func.func @copied(%x: f32 loc("x")) -> f32 {
  %0 = math.exp %x : f32 loc(callsite("exp" at "library"))
  return %0 : f32 loc("return")
} loc("copied")
func.func private @moved(%x: f32 loc("x")) -> f32 {
  %0 = call @copied(%x) : (f32) -> f32 loc("inner")
  return %0 : f32 loc("return")
} loc("moved")
func.func @main(%x: f32 loc("x")) -> f32 {
  %0 = call @moved(%x) : (f32) -> f32 loc("outer")
  return %0 : f32 loc("return")
} loc("main")
