// RUN: retarget %s --mlir 21 -o %t/out.mlirbc
// RUN: retarget %s --mlir 18
// RUN: retarget newer@23.mlirbc --mlir 22
// RUN: retarget native@19.mlirbc --mlir 17
// RUN: retarget ../examples/model.jaxexport --mlir 22
// RUN: retarget layouts@21.mlirbc --stablehlo 1.0.0
// RUN: retarget %s

func.func @newer(%x: f32) -> f32 {
  %sine, %cosine = math.sincos %x : f32
  return %sine : f32
}
