// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @parts(%x: f32, %bits: i64) {
  %0 = complex.constant [1.0 : f32, -0.5 : f32] : complex<f32>
  %1 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %2 = complex.create %x, %x : complex<f32>
  %3 = complex.re %2 : complex<f32>
  %4 = complex.im %2 fastmath<nsz> : complex<f32>
  %5 = complex.abs %2 : complex<f32>
  %6 = complex.angle %2 : complex<f32>
  %7 = complex.bitcast %bits : i64 to complex<f32>
  %8 = complex.bitcast %2 : complex<f32> to f64
  %9 = complex.bitcast %x : f32 to f32
  "t.numbers"() {a = #complex.number<:f16 0.1, -2.0>, b = #complex.number<:f64 0x7FF0000000000000, 0.0>} : () -> ()
  return
}

func.func @arithmetic(%z: complex<f64>, %n: i16) {
  %0 = complex.neg %z : complex<f64>
  %1 = complex.conj %z : complex<f64>
  %2 = complex.sign %z : complex<f64>
  %3 = complex.sqrt %z : complex<f64>
  %4 = complex.rsqrt %z : complex<f64>
  %5 = complex.exp %z : complex<f64>
  %6 = complex.expm1 %z : complex<f64>
  %7 = complex.log %z : complex<f64>
  %8 = complex.log1p %z : complex<f64>
  %9 = complex.sin %z : complex<f64>
  %10 = complex.cos %z : complex<f64>
  %11 = complex.tan %z : complex<f64>
  %12 = complex.tanh %z : complex<f64>
  %13 = complex.add %z, %z : complex<f64>
  %14 = complex.sub %z, %z : complex<f64>
  %15 = complex.mul %z, %z : complex<f64>
  %16 = complex.div %z, %z : complex<f64>
  %17 = complex.pow %z, %z : complex<f64>
  %18 = complex.atan2 %z, %z : complex<f64>
  %19 = complex.eq %z, %z : complex<f64>
  %20 = complex.neq %z, %z : complex<f64>
  %21 = complex.powi %z, %n : complex<f64>, i16
  %22 = complex.powi %z, %n fastmath<none> : complex<f64>, i16
  return
}
