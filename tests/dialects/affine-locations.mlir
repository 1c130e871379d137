// RUN: opt - --mlir-print-debuginfo

affine.for %i loc("counter") = 0 to 8 {
  affine.parallel (%j loc("thread")) = (0) to (8) {
  }
}
