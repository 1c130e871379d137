// RUN: opt %s --canonicalize
// DIFFERS: mlir-opt simplifies these, which can change their results

func.func @lossy_round_trip(%x: index) -> index {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// For -100 the sums do not wrap, but -100 + -56 would.
func.func @promise(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw> : i8
  %1 = arith.addi %0, %c overflow<nsw> : i8
  return %1 : i8
}

func.func @rounded_twice(%x: i64) -> f16 {
  %0 = arith.sitofp %x : i64 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}

func.func @one_oversized_shift() -> vector<2xi8> {
  %a = arith.constant dense<1> : vector<2xi8>
  %b = arith.constant dense<[8, 1]> : vector<2xi8>
  %0 = arith.shli %a, %b : vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ult(%0, %zero)
  return %1 : i1
}

func.func @origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}

func.func @complex(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %difference = complex.sub %z, %w : complex<f32>
  %0 = complex.add %difference, %w : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.mul %z, %one : complex<f32>
  %power = complex.exp %z : complex<f32>
  %2 = complex.log %power : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}
