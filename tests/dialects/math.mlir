// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @integers(%i: i32, %v: vector<[4]xindex>) {
  %0 = math.absi %i : i32
  %1 = math.ctlz %i : i32
  %2 = math.cttz %i : i32
  %3 = math.ctpop %i : i32
  %4 = math.ipowi %v, %v : vector<[4]xindex>
  return
}

func.func @unary(%x: f32) {
  %0 = math.absf %x : f32
  %1 = math.ceil %x : f32
  %2 = math.floor %x : f32
  %3 = math.round %x : f32
  %4 = math.roundeven %x : f32
  %5 = math.trunc %x : f32
  %6 = math.sqrt %x : f32
  %7 = math.rsqrt %x : f32
  %8 = math.cbrt %x : f32
  %9 = math.exp %x : f32
  %10 = math.exp2 %x : f32
  %11 = math.expm1 %x : f32
  %12 = math.log %x : f32
  %13 = math.log2 %x : f32
  %14 = math.log10 %x : f32
  %15 = math.log1p %x : f32
  %16 = math.erf %x : f32
  %17 = math.erfc %x : f32
  %18 = math.sin %x : f32
  %19 = math.cos %x : f32
  %20 = math.tan %x : f32
  %21 = math.asin %x : f32
  %22 = math.acos %x : f32
  %23 = math.atan %x : f32
  %24 = math.sinh %x : f32
  %25 = math.cosh %x : f32
  %26 = math.tanh %x : f32
  %27 = math.asinh %x : f32
  %28 = math.acosh %x : f32
  %29 = math.atanh %x : f32
  return
}

func.func @others(%x: f32, %t: tensor<?xf16>, %n: tensor<4xi8>) {
  %0 = math.atan2 %x, %x : f32
  %1 = math.copysign %x, %x : f32
  %2 = math.powf %x, %x : f32
  %3 = math.fpowi %t, %n fastmath<afn> : tensor<?xf16>, tensor<4xi8>
  %4:2 = math.sincos %x fastmath<fast> : f32
  %5 = math.fma %x, %x, %x fastmath<nnan, contract> {note} : f32
  %6 = math.clampf %x to [%0, %1] : f32
  %7 = math.isfinite %x : f32
  %8 = math.isinf %t : tensor<?xf16>
  %9 = math.isnan %x {fastmath = #arith.fastmath<ninf>} : f32
  %10 = math.isnormal %x : f32
  return
}
