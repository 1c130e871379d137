// What no artifact of a version can hold. The refusal names the youngest thing, so that the next try works.
// RUN: translate --serialize --target=1.5.0 %s
// RUN: translate --serialize --target=1.7.0 %s
// RUN: translate --serialize --target=1.7.0 --strip-debuginfo %s | translate --deserialize
// RUN: translate --serialize --target=current %s | inspect -
// RUN: translate --serialize --target=0.8.0 %s
// RUN: translate --serialize --target=1.21.0 %s
// RUN: translate --serialize --target=1.2 %s
// RUN: translate --serialize %s

func.func @main(%x: tensor<i2>, %y: tensor<f8E3M4>, %z: tensor<ui2>) {
  return loc("model.py":3:4 to :10)
}
