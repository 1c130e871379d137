// RUN: opt %s --canonicalize

func.func @zeros() {
  %a = arith.constant dense<[0.0, 0.0, -0.0, -0.0]> : vector<4xf32>
  %b = arith.constant dense<[0.0, -0.0, 0.0, -0.0]> : vector<4xf32>
  %0 = arith.addf %a, %b : vector<4xf32>
  %1 = arith.subf %a, %b : vector<4xf32>
  %2 = arith.mulf %a, %b : vector<4xf32>
  %3 = arith.divf %a, %b : vector<4xf32>
  %4 = arith.remf %a, %b : vector<4xf32>
  %5 = arith.maximumf %a, %b : vector<4xf32>
  %6 = arith.minimumf %a, %b : vector<4xf32>
  %7 = arith.maxnumf %a, %b : vector<4xf32>
  %8 = arith.minnumf %a, %b : vector<4xf32>
  "my.use"(%0) : (vector<4xf32>) -> ()
  "my.use"(%1) : (vector<4xf32>) -> ()
  "my.use"(%2) : (vector<4xf32>) -> ()
  "my.use"(%3) : (vector<4xf32>) -> ()
  "my.use"(%4) : (vector<4xf32>) -> ()
  "my.use"(%5) : (vector<4xf32>) -> ()
  "my.use"(%6) : (vector<4xf32>) -> ()
  "my.use"(%7) : (vector<4xf32>) -> ()
  "my.use"(%8) : (vector<4xf32>) -> ()
  return
}

func.func @infinities() {
  %a = arith.constant dense<[0x7C00, 0x7C00, -2.0]> : vector<3xf16>
  %b = arith.constant dense<[0x7C00, 0xFC00, 0.0]> : vector<3xf16>
  %0 = arith.addf %a, %b : vector<3xf16>
  %1 = arith.subf %a, %b : vector<3xf16>
  %2 = arith.mulf %a, %b : vector<3xf16>
  %3 = arith.divf %a, %b : vector<3xf16>
  %4 = arith.remf %a, %b : vector<3xf16>
  "my.use"(%0) : (vector<3xf16>) -> ()
  "my.use"(%1) : (vector<3xf16>) -> ()
  "my.use"(%2) : (vector<3xf16>) -> ()
  "my.use"(%3) : (vector<3xf16>) -> ()
  "my.use"(%4) : (vector<3xf16>) -> ()
  return
}

// The first NaN goes on with its sign and payload, made quiet.
func.func @nans() {
  %a = arith.constant dense<[0xFFC00001, 1.0, 0x7F800002, 0x7FC00003]> : vector<4xf32>
  %b = arith.constant dense<[1.0, 0x7FC00004, 1.0, 0xFF800005]> : vector<4xf32>
  %0 = arith.addf %a, %b : vector<4xf32>
  %1 = arith.subf %a, %b : vector<4xf32>
  %2 = arith.divf %a, %b : vector<4xf32>
  %3 = arith.maximumf %a, %b : vector<4xf32>
  %4 = arith.minimumf %a, %b : vector<4xf32>
  %5 = arith.maxnumf %a, %b : vector<4xf32>
  %6 = arith.minnumf %a, %b : vector<4xf32>
  "my.use"(%0) : (vector<4xf32>) -> ()
  "my.use"(%1) : (vector<4xf32>) -> ()
  "my.use"(%2) : (vector<4xf32>) -> ()
  "my.use"(%3) : (vector<4xf32>) -> ()
  "my.use"(%4) : (vector<4xf32>) -> ()
  "my.use"(%5) : (vector<4xf32>) -> ()
  "my.use"(%6) : (vector<4xf32>) -> ()
  return
}

func.func @unordered() {
  %a = arith.constant 0x7FF8000000000000 : f64
  %b = arith.constant 1.0 : f64
  %0 = arith.cmpf oeq, %a, %b : f64
  %1 = arith.cmpf one, %a, %b : f64
  %2 = arith.cmpf ord, %a, %b : f64
  %3 = arith.cmpf une, %a, %b : f64
  %4 = arith.cmpf uno, %a, %b : f64
  "my.use"(%0) : (i1) -> ()
  "my.use"(%1) : (i1) -> ()
  "my.use"(%2) : (i1) -> ()
  "my.use"(%3) : (i1) -> ()
  "my.use"(%4) : (i1) -> ()
  return
}

func.func @zeros_are_equal() {
  %a = arith.constant -0.0 : f64
  %b = arith.constant 0.0 : f64
  %0 = arith.cmpf oeq, %a, %b : f64
  %1 = arith.cmpf olt, %a, %b : f64
  "my.use"(%0) : (i1) -> ()
  "my.use"(%1) : (i1) -> ()
  return
}

func.func @signs() {
  %a = arith.constant dense<[0.0, -2.5, 0x7FC1]> : vector<3xbf16>
  %0 = arith.negf %a : vector<3xbf16>
  %1 = math.absf %a : vector<3xbf16>
  "my.use"(%0) : (vector<3xbf16>) -> ()
  "my.use"(%1) : (vector<3xbf16>) -> ()
  return
}

func.func @ties_and_subnormals() {
  %a = arith.constant dense<[2048.0, 2050.0, 0x0003]> : vector<3xf16>
  %b = arith.constant dense<[1.0, 1.0, 0.5]> : vector<3xf16>
  %0 = arith.addf %a, %b : vector<3xf16>
  %1 = arith.mulf %a, %b : vector<3xf16>
  "my.use"(%0) : (vector<3xf16>) -> ()
  "my.use"(%1) : (vector<3xf16>) -> ()
  return
}

func.func @no_infinity() {
  %a = arith.constant dense<[448.0, -448.0]> : vector<2xf8E4M3FN>
  %b = arith.constant dense<[2.0, 448.0]> : vector<2xf8E4M3FN>
  %0 = arith.mulf %a, %b : vector<2xf8E4M3FN>
  %1 = arith.addf %a, %b : vector<2xf8E4M3FN>
  "my.use"(%0) : (vector<2xf8E4M3FN>) -> ()
  "my.use"(%1) : (vector<2xf8E4M3FN>) -> ()
  return
}

func.func @one_zero() {
  %a = arith.constant dense<[-1.0, 0.0]> : vector<2xf8E5M2FNUZ>
  %b = arith.constant dense<[0.0, 3.0]> : vector<2xf8E5M2FNUZ>
  %0 = arith.mulf %a, %b : vector<2xf8E5M2FNUZ>
  %1 = arith.divf %a, %b : vector<2xf8E5M2FNUZ>
  "my.use"(%0) : (vector<2xf8E5M2FNUZ>) -> ()
  "my.use"(%1) : (vector<2xf8E5M2FNUZ>) -> ()
  return
}

func.func @no_nan() {
  %a = arith.constant dense<[6.0, 0.5]> : vector<2xf4E2M1FN>
  %b = arith.constant dense<[6.0, 0.5]> : vector<2xf4E2M1FN>
  %0 = arith.mulf %a, %b : vector<2xf4E2M1FN>
  "my.use"(%0) : (vector<2xf4E2M1FN>) -> ()
  return
}

func.func @only_exponent() {
  %a = arith.constant 4.0 : f8E8M0FNU
  %b = arith.constant 2.0 : f8E8M0FNU
  %0 = arith.addf %a, %b : f8E8M0FNU
  %1 = arith.divf %a, %b : f8E8M0FNU
  "my.use"(%0) : (f8E8M0FNU) -> ()
  "my.use"(%1) : (f8E8M0FNU) -> ()
  return
}

func.func @extended() {
  %a = arith.constant 1.0 : f80
  %b = arith.constant 3.0 : f80
  %0 = arith.divf %a, %b : f80
  %1 = arith.remf %a, %b : f80
  "my.use"(%0) : (f80) -> ()
  "my.use"(%1) : (f80) -> ()
  return
}

func.func @quadruple() {
  %a = arith.constant 1.0 : f128
  %b = arith.constant 3.0 : f128
  %0 = arith.divf %a, %b : f128
  "my.use"(%0) : (f128) -> ()
  return
}

// A conversion between floats is folded only if it loses nothing.
func.func @exact_conversion() {
  %a = arith.constant 1.5 : f32
  %0 = arith.truncf %a : f32 to f8E5M2
  %1 = arith.extf %a : f32 to f128
  "my.use"(%0) : (f8E5M2) -> ()
  "my.use"(%1) : (f128) -> ()
  return
}

func.func @rounding_conversion() {
  %a = arith.constant 0.1 : f32
  %0 = arith.truncf %a : f32 to f16
  %1 = arith.extf %a : f32 to f64
  "my.use"(%0) : (f16) -> ()
  "my.use"(%1) : (f64) -> ()
  return
}

func.func @payload() {
  %a = arith.constant 0xFFC00001 : f32
  %0 = arith.truncf %a : f32 to f16
  %1 = arith.extf %a : f32 to f64
  "my.use"(%0) : (f16) -> ()
  "my.use"(%1) : (f64) -> ()
  return
}

func.func @to_integers() {
  %a = arith.constant dense<[-0.9, 127.9, -0.0]> : vector<3xf32>
  %0 = arith.fptosi %a : vector<3xf32> to vector<3xi8>
  %1 = arith.fptoui %a : vector<3xf32> to vector<3xi7>
  "my.use"(%0) : (vector<3xi8>) -> ()
  "my.use"(%1) : (vector<3xi7>) -> ()
  return
}

func.func @out_of_range() {
  %a = arith.constant -129.0 : f32
  %0 = arith.fptosi %a : f32 to i8
  %1 = arith.fptoui %a : f32 to i64
  "my.use"(%0) : (i8) -> ()
  "my.use"(%1) : (i64) -> ()
  return
}

func.func @nan_to_integer() {
  %a = arith.constant 0x7FC00000 : f32
  %0 = arith.fptosi %a : f32 to i32
  %1 = arith.bitcast %a : f32 to i32
  "my.use"(%0) : (i32) -> ()
  "my.use"(%1) : (i32) -> ()
  return
}

// The lowest bit breaks a tie.
func.func @from_integers() {
  %a = arith.constant dense<[1427247692705960039514610997978170323470647297, 1427247692705960039514610997978170323470647296, -1]> : vector<3xi200>
  %0 = arith.sitofp %a : vector<3xi200> to vector<3xf64>
  %1 = arith.uitofp %a : vector<3xi200> to vector<3xf32>
  "my.use"(%0) : (vector<3xf64>) -> ()
  "my.use"(%1) : (vector<3xf32>) -> ()
  return
}

func.func @whole() {
  %a = arith.constant dense<[-0.5, 0.5, 1.5, 2.5, -1.0e30]> : vector<5xf32>
  %0 = math.ceil %a : vector<5xf32>
  %1 = math.floor %a : vector<5xf32>
  %2 = math.round %a : vector<5xf32>
  %3 = math.roundeven %a : vector<5xf32>
  %4 = math.trunc %a : vector<5xf32>
  "my.use"(%0) : (vector<5xf32>) -> ()
  "my.use"(%1) : (vector<5xf32>) -> ()
  "my.use"(%2) : (vector<5xf32>) -> ()
  "my.use"(%3) : (vector<5xf32>) -> ()
  "my.use"(%4) : (vector<5xf32>) -> ()
  return
}

func.func @functions() {
  %a = arith.constant 4.0 : f64
  %0 = math.sqrt %a : f64
  %1 = math.log2 %a : f64
  %2 = math.exp2 %a : f64
  "my.use"(%0) : (f64) -> ()
  "my.use"(%1) : (f64) -> ()
  "my.use"(%2) : (f64) -> ()
  return
}

func.func @outside_the_domain() {
  %a = arith.constant -4.0 : f32
  %0 = math.sqrt %a : f32
  %1 = math.log %a : f32
  %2 = math.log1p %a : f32
  "my.use"(%0) : (f32) -> ()
  "my.use"(%1) : (f32) -> ()
  "my.use"(%2) : (f32) -> ()
  return
}

func.func @far_below_one() -> i1 {
  %a = arith.constant -404.6 : f32
  %0 = math.acosh %a : f32
  %1 = math.isnan %0 : f32
  return %1 : i1
}

func.func @no_library() {
  %a = arith.constant 4.0 : f16
  %0 = math.sqrt %a : f16
  "my.use"(%0) : (f16) -> ()
  return
}

func.func @two_floats() {
  %a = arith.constant 2.0 : f32
  %b = arith.constant -3.0 : f32
  %0 = math.powf %a, %b : f32
  %1 = math.copysign %a, %b : f32
  "my.use"(%0) : (f32) -> ()
  "my.use"(%1) : (f32) -> ()
  return
}

func.func @classes() {
  %a = arith.constant 0x00000001 : f32
  %0 = math.isfinite %a : f32
  %1 = math.isnan %a : f32
  %2 = math.isnormal %a : f32
  "my.use"(%0) : (i1) -> ()
  "my.use"(%1) : (i1) -> ()
  "my.use"(%2) : (i1) -> ()
  return
}

func.func @poisoned() {
  %a = ub.poison : f32
  %0 = arith.negf %a : f32
  %1 = arith.fptosi %a : f32 to i8
  "my.use"(%0) : (f32) -> ()
  "my.use"(%1) : (i8) -> ()
  return
}
