func.func @newer(%x: f32, %n: i32) -> f32 {
  %0 = arith.addf %x, %x fastmath<nnan> : f32
  %1 = arith.uitofp %n nneg : i32 to f32
  return %0 : f32
}
