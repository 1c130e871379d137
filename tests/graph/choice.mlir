// RUN: graph %s --function a::twice
// RUN: graph %s --function @deep --blocks
// RUN: graph entry-points.mlir --function shade --blocks
// RUN: graph entry-points.mlir
// RUN: graph %s
// RUN: graph %s --function twice
// RUN: graph %s --function declared
// RUN: graph %s --function missing -o %t/never.dot
// RUN: graph %t/never.dot
// RUN: graph ../diff/refusals.mlir
// RUN: graph ../diff/locations.mlir --function main

func.func private @declared()
module @a {
  func.func @twice() { return }
}
module @b {
  func.func @twice() { return }
  module {
    func.func @deep() { return }
  }
}
