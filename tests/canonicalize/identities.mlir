// RUN: opt %s --canonicalize

func.func @neutral(%x: vector<2xi8>) -> vector<2xi8> {
  %zero = arith.constant dense<0> : vector<2xi8>
  %one = arith.constant dense<1> : vector<2xi8>
  %ones = arith.constant dense<-1> : vector<2xi8>
  %least = arith.constant dense<-128> : vector<2xi8>
  %0 = arith.addi %zero, %x : vector<2xi8>
  %1 = arith.floordivsi %0, %one : vector<2xi8>
  %2 = arith.andi %1, %ones : vector<2xi8>
  %3 = arith.maxsi %2, %least : vector<2xi8>
  %4 = arith.shrui %3, %zero : vector<2xi8>
  return %4 : vector<2xi8>
}

func.func @undone(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %0 = arith.subi %sum, %x : i32
  %xor = arith.xori %x, %y : i32
  %1 = arith.xori %y, %xor : i32
  %exact = arith.muli %x, %y overflow<nsw> : i32
  %2 = arith.divsi %exact, %y : i32
  %3 = arith.divui %exact, %y : i32
  %difference = arith.subi %x, %y : i32
  %4 = arith.subi %difference, %x : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// There is no constant of a dynamic shape.
func.func @dynamic(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %x, %x : tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func @offsets(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c50 = arith.constant 50 : i8
  %0 = arith.addi %x, %c3 overflow<nsw> : i8
  %1 = arith.subi %c50, %0 overflow<nsw, nuw> : i8
  %2 = arith.subi %1, %c3 overflow<nsw> : i8
  return %2 : i8
}

func.func @factors(%x: i8, %y: i8) -> (i8, i8) {
  %c3 = arith.constant 3 : i8
  %minus = arith.constant -1 : i8
  %0 = arith.muli %x, %c3 : i8
  %1 = arith.muli %0, %c3 : i8
  %2 = arith.muli %y, %minus : i8
  %3 = arith.addi %2, %x : i8
  return %1, %3 : i8, i8
}

func.func @halves(%x: i8, %y: i8) -> (i8, i8, i8) {
  %one = arith.constant 1 : i8
  %0:2 = arith.addui_extended %x, %y : i8, i1
  %1:2 = arith.mului_extended %x, %y : i8
  %2:2 = arith.mulsi_extended %x, %one : i8
  return %0#0, %1#0, %2#1 : i8, i8, i8
}

func.func @casts(%x: i8, %y: i8, %half: f16) -> (i32, i16, i4, index, i32, i1, f16, f16) {
  %u = arith.extui %x : i8 to i16
  %0 = arith.extsi %u : i16 to i32
  %s = arith.extsi %x : i8 to i32
  %1 = arith.trunci %s : i32 to i16
  %2 = arith.trunci %s : i32 to i4
  %3 = arith.index_cast %s : i32 to index
  %t = arith.extsi %y : i8 to i32
  %4 = arith.ori %s, %t : i32
  %5 = arith.cmpi ne, %s, %t : i32
  %wide = arith.extf %half : f16 to f64
  %6 = arith.truncf %wide : f64 to f16
  %exact = arith.sitofp %x : i8 to f32
  %7 = arith.truncf %exact : f32 to f16
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i16, i4, index, i32, i1, f16, f16
}

func.func @choices(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i1, i32) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : i32
  %1 = arith.select %c, %one, %zero : i32
  %equal = arith.cmpi eq, %x, %y : i32
  %2 = arith.select %equal, %x, %y : i32
  %less = arith.cmpi ult, %one, %x : i32
  %3 = arith.xori %less, %true : i1
  %poison = ub.poison : i32
  %4 = arith.select %c, %poison, %y : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i1, i32
}

// Adding 0 loses the sign of -0, and multiplying by it makes a NaN of an infinity.
func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.subf %x, %zero : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %4 = arith.divf %a, %b : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

func.func @indices(%x: index, %y: index) -> (index, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %0 = index.mul %two, %x
  %1 = index.mul %0, %two
  %2 = index.sub %x, %y
  %3 = index.cmp ne(%2, %zero)
  return %1, %3 : index, i1
}

func.func @clamped_index(%x: index) -> i1 {
  %zero = index.constant 0
  %two = index.constant 2
  %0 = index.maxs %x, %two
  %1 = index.cmp sgt(%0, %zero)
  return %1 : i1
}

func.func @complex(%z: complex<f32>, %w: complex<f32>, %x: f32, %y: f32) -> (complex<f32>, f32, f32, complex<f32>, f64) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %same = complex.create %re, %im : complex<f32>
  %bar = complex.conj %same : complex<f32>
  %0 = complex.conj %bar : complex<f32>
  %made = complex.create %x, %y : complex<f32>
  %negated = complex.neg %made : complex<f32>
  %1 = complex.im %negated : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %2 = complex.re %one : complex<f32>
  %difference = complex.sub %z, %w fastmath<fast> : complex<f32>
  %sum = complex.add %difference, %w fastmath<fast> : complex<f32>
  %3 = complex.mul %sum, %one fastmath<fast> : complex<f32>
  %bits = complex.bitcast %z : complex<f32> to i64
  %back = complex.bitcast %bits : i64 to complex<f32>
  %4 = complex.bitcast %back : complex<f32> to f64
  return %0, %1, %2, %3, %4 : complex<f32>, f32, f32, complex<f32>, f64
}

func.func private @callee(i64) -> f32

func.func @others(%x: i64) -> f32 {
  %there = builtin.unrealized_conversion_cast %x : i64 to f64
  %back = builtin.unrealized_conversion_cast %there : f64 to i64
  %f = constant @callee : (i64) -> f32
  %0 = call_indirect %f(%back) : (i64) -> f32
  return %0 : f32
}
