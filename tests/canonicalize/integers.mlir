// RUN: opt %s --canonicalize

// What is undefined stays.
func.func @by_zero() {
  %a = arith.constant 7 : i32
  %b = arith.constant 0 : i32
  %0 = arith.divsi %a, %b : i32
  %1 = arith.divui %a, %b : i32
  %2 = arith.ceildivsi %a, %b : i32
  %3 = arith.ceildivui %a, %b : i32
  %4 = arith.floordivsi %a, %b : i32
  %5 = arith.remsi %a, %b : i32
  %6 = arith.remui %a, %b : i32
  "my.use"(%0) : (i32) -> ()
  "my.use"(%1) : (i32) -> ()
  "my.use"(%2) : (i32) -> ()
  "my.use"(%3) : (i32) -> ()
  "my.use"(%4) : (i32) -> ()
  "my.use"(%5) : (i32) -> ()
  "my.use"(%6) : (i32) -> ()
  return
}

func.func @one_zero_among_many() {
  %a = arith.constant dense<[7, 7]> : vector<2xi32>
  %b = arith.constant dense<[0, 2]> : vector<2xi32>
  %0 = arith.divsi %a, %b : vector<2xi32>
  %1 = arith.remui %a, %b : vector<2xi32>
  "my.use"(%0) : (vector<2xi32>) -> ()
  "my.use"(%1) : (vector<2xi32>) -> ()
  return
}

func.func @least_by_minus_one() {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.divui %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.ceildivui %a, %b : i8
  %4 = arith.floordivsi %a, %b : i8
  %5 = arith.remsi %a, %b : i8
  %6 = arith.remui %a, %b : i8
  "my.use"(%0) : (i8) -> ()
  "my.use"(%1) : (i8) -> ()
  "my.use"(%2) : (i8) -> ()
  "my.use"(%3) : (i8) -> ()
  "my.use"(%4) : (i8) -> ()
  "my.use"(%5) : (i8) -> ()
  "my.use"(%6) : (i8) -> ()
  return
}

func.func @shift_by_width() {
  %a = arith.constant -3 : i8
  %b = arith.constant 8 : i8
  %0 = arith.shli %a, %b : i8
  %1 = arith.shrsi %a, %b : i8
  %2 = arith.shrui %a, %b : i8
  "my.use"(%0) : (i8) -> ()
  "my.use"(%1) : (i8) -> ()
  "my.use"(%2) : (i8) -> ()
  return
}

func.func @shift_by_negative() {
  %a = arith.constant 5 : i64
  %b = arith.constant -1 : i64
  %0 = arith.shli %a, %b : i64
  %1 = arith.shrsi %a, %b : i64
  %2 = arith.shrui %a, %b : i64
  "my.use"(%0) : (i64) -> ()
  "my.use"(%1) : (i64) -> ()
  "my.use"(%2) : (i64) -> ()
  return
}

func.func @shift_by_most() {
  %a = arith.constant -3 : i8
  %b = arith.constant 7 : i8
  %0 = arith.shli %a, %b : i8
  %1 = arith.shrsi %a, %b : i8
  %2 = arith.shrui %a, %b : i8
  "my.use"(%0) : (i8) -> ()
  "my.use"(%1) : (i8) -> ()
  "my.use"(%2) : (i8) -> ()
  return
}

func.func @signs() {
  %a = arith.constant dense<[7, -7, 7, -7]> : vector<4xi8>
  %b = arith.constant dense<[2, 2, -2, -2]> : vector<4xi8>
  %0 = arith.divsi %a, %b : vector<4xi8>
  %1 = arith.divui %a, %b : vector<4xi8>
  %2 = arith.ceildivsi %a, %b : vector<4xi8>
  %3 = arith.ceildivui %a, %b : vector<4xi8>
  %4 = arith.floordivsi %a, %b : vector<4xi8>
  %5 = arith.remsi %a, %b : vector<4xi8>
  %6 = arith.remui %a, %b : vector<4xi8>
  %7 = arith.maxsi %a, %b : vector<4xi8>
  %8 = arith.maxui %a, %b : vector<4xi8>
  %9 = arith.minsi %a, %b : vector<4xi8>
  %10 = arith.minui %a, %b : vector<4xi8>
  "my.use"(%0) : (vector<4xi8>) -> ()
  "my.use"(%1) : (vector<4xi8>) -> ()
  "my.use"(%2) : (vector<4xi8>) -> ()
  "my.use"(%3) : (vector<4xi8>) -> ()
  "my.use"(%4) : (vector<4xi8>) -> ()
  "my.use"(%5) : (vector<4xi8>) -> ()
  "my.use"(%6) : (vector<4xi8>) -> ()
  "my.use"(%7) : (vector<4xi8>) -> ()
  "my.use"(%8) : (vector<4xi8>) -> ()
  "my.use"(%9) : (vector<4xi8>) -> ()
  "my.use"(%10) : (vector<4xi8>) -> ()
  return
}

func.func @wrapping() {
  %a = arith.constant dense<[9223372036854775807, -9223372036854775808, -1]> : vector<3xi64>
  %b = arith.constant dense<[2, 3, -1]> : vector<3xi64>
  %0 = arith.addi %a, %b : vector<3xi64>
  %1 = arith.subi %a, %b : vector<3xi64>
  %2 = arith.muli %a, %b : vector<3xi64>
  %3 = arith.andi %a, %b : vector<3xi64>
  %4 = arith.ori %a, %b : vector<3xi64>
  %5 = arith.xori %a, %b : vector<3xi64>
  "my.use"(%0) : (vector<3xi64>) -> ()
  "my.use"(%1) : (vector<3xi64>) -> ()
  "my.use"(%2) : (vector<3xi64>) -> ()
  "my.use"(%3) : (vector<3xi64>) -> ()
  "my.use"(%4) : (vector<3xi64>) -> ()
  "my.use"(%5) : (vector<3xi64>) -> ()
  return
}

func.func @odd_width() {
  %a = arith.constant dense<[63, -64]> : vector<2xi7>
  %b = arith.constant dense<[5, 3]> : vector<2xi7>
  %0 = arith.addi %a, %b : vector<2xi7>
  %1 = arith.muli %a, %b : vector<2xi7>
  %2 = arith.divui %a, %b : vector<2xi7>
  %3 = arith.shli %a, %b : vector<2xi7>
  %4 = arith.shrui %a, %b : vector<2xi7>
  "my.use"(%0) : (vector<2xi7>) -> ()
  "my.use"(%1) : (vector<2xi7>) -> ()
  "my.use"(%2) : (vector<2xi7>) -> ()
  "my.use"(%3) : (vector<2xi7>) -> ()
  "my.use"(%4) : (vector<2xi7>) -> ()
  return
}

func.func @bits() {
  %a = arith.constant dense<[true, true, false, false]> : vector<4xi1>
  %b = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %0 = arith.addi %a, %b : vector<4xi1>
  %1 = arith.muli %a, %b : vector<4xi1>
  %2 = arith.maxsi %a, %b : vector<4xi1>
  %3 = arith.maxui %a, %b : vector<4xi1>
  "my.use"(%0) : (vector<4xi1>) -> ()
  "my.use"(%1) : (vector<4xi1>) -> ()
  "my.use"(%2) : (vector<4xi1>) -> ()
  "my.use"(%3) : (vector<4xi1>) -> ()
  return
}

func.func @wide() {
  %a = arith.constant -1797010299914431210413179829509605039731475627537851106401 : i200
  %b = arith.constant 1267650600228229401496703205383 : i200
  %0 = arith.addi %a, %b : i200
  %1 = arith.muli %a, %b : i200
  %2 = arith.divsi %a, %b : i200
  %3 = arith.divui %a, %b : i200
  %4 = arith.floordivsi %a, %b : i200
  %5 = arith.remui %a, %b : i200
  %6 = arith.minui %a, %b : i200
  "my.use"(%0) : (i200) -> ()
  "my.use"(%1) : (i200) -> ()
  "my.use"(%2) : (i200) -> ()
  "my.use"(%3) : (i200) -> ()
  "my.use"(%4) : (i200) -> ()
  "my.use"(%5) : (i200) -> ()
  "my.use"(%6) : (i200) -> ()
  return
}

func.func @at_128_bits() {
  %a = arith.constant -170141183460469231731687303715884105728 : i128
  %b = arith.constant 127 : i128
  %0 = arith.subi %a, %b : i128
  %1 = arith.muli %a, %b : i128
  %2 = arith.ceildivui %a, %b : i128
  %3 = arith.shrsi %a, %b : i128
  %4 = arith.shrui %a, %b : i128
  "my.use"(%0) : (i128) -> ()
  "my.use"(%1) : (i128) -> ()
  "my.use"(%2) : (i128) -> ()
  "my.use"(%3) : (i128) -> ()
  "my.use"(%4) : (i128) -> ()
  return
}

func.func @order() {
  %a = arith.constant dense<[-1, 1, 5]> : vector<3xi8>
  %b = arith.constant dense<[1, -1, 5]> : vector<3xi8>
  %0 = arith.cmpi eq, %a, %b : vector<3xi8>
  %1 = arith.cmpi slt, %a, %b : vector<3xi8>
  %2 = arith.cmpi sge, %a, %b : vector<3xi8>
  %3 = arith.cmpi ult, %a, %b : vector<3xi8>
  %4 = arith.cmpi uge, %a, %b : vector<3xi8>
  "my.use"(%0) : (vector<3xi1>) -> ()
  "my.use"(%1) : (vector<3xi1>) -> ()
  "my.use"(%2) : (vector<3xi1>) -> ()
  "my.use"(%3) : (vector<3xi1>) -> ()
  "my.use"(%4) : (vector<3xi1>) -> ()
  return
}

func.func @casts() {
  %a = arith.constant dense<[-2, 77]> : vector<2xi8>
  %0 = arith.extsi %a : vector<2xi8> to vector<2xi130>
  %1 = arith.extui %a : vector<2xi8> to vector<2xi64>
  %2 = arith.trunci %a : vector<2xi8> to vector<2xi1>
  %3 = arith.index_cast %a : vector<2xi8> to vector<2xindex>
  %4 = arith.index_castui %a : vector<2xi8> to vector<2xindex>
  "my.use"(%0) : (vector<2xi130>) -> ()
  "my.use"(%1) : (vector<2xi64>) -> ()
  "my.use"(%2) : (vector<2xi1>) -> ()
  "my.use"(%3) : (vector<2xindex>) -> ()
  "my.use"(%4) : (vector<2xindex>) -> ()
  return
}

func.func @counting() {
  %a = arith.constant dense<[0, -1, 40, -590295810358705651712]> : vector<4xi70>
  %0 = math.absi %a : vector<4xi70>
  %1 = math.ctlz %a : vector<4xi70>
  %2 = math.cttz %a : vector<4xi70>
  %3 = math.ctpop %a : vector<4xi70>
  "my.use"(%0) : (vector<4xi70>) -> ()
  "my.use"(%1) : (vector<4xi70>) -> ()
  "my.use"(%2) : (vector<4xi70>) -> ()
  "my.use"(%3) : (vector<4xi70>) -> ()
  return
}

func.func @powers() {
  %a = arith.constant dense<[3, -1, 2, 0, 7]> : vector<5xi16>
  %b = arith.constant dense<[11, -3, -1, 0, 32767]> : vector<5xi16>
  %0 = math.ipowi %a, %b : vector<5xi16>
  "my.use"(%0) : (vector<5xi16>) -> ()
  return
}

func.func @zero_to_negative() {
  %a = arith.constant 0 : i16
  %b = arith.constant -1 : i16
  %0 = math.ipowi %a, %b : i16
  "my.use"(%0) : (i16) -> ()
  return
}

func.func @splat_stays_small() {
  %a = arith.constant dense<6> : tensor<1000000x1000000x1000000xi32>
  %b = arith.constant dense<7> : tensor<1000000x1000000x1000000xi32>
  %0 = arith.muli %a, %b : tensor<1000000x1000000x1000000xi32>
  "my.use"(%0) : (tensor<1000000x1000000x1000000xi32>) -> ()
  return
}

func.func @poisoned() {
  %a = arith.constant 3 : i32
  %b = ub.poison : i32
  %0 = arith.addi %a, %b : i32
  %1 = arith.divui %a, %b : i32
  %2 = arith.shli %a, %b : i32
  "my.use"(%0) : (i32) -> ()
  "my.use"(%1) : (i32) -> ()
  "my.use"(%2) : (i32) -> ()
  return
}

// An index may have 32 bits or 64.
func.func @for_both_widths() {
  %a = arith.constant -7 : index
  %b = arith.constant 2 : index
  %0 = index.add %a, %b
  %1 = index.mul %a, %b
  %2 = index.divs %a, %b
  %3 = index.floordivs %a, %b
  %4 = index.ceildivs %a, %b
  %5 = index.rems %a, %b
  %6 = index.shl %a, %b
  %7 = index.shrs %a, %b
  %8 = index.maxu %a, %b
  "my.use"(%0) : (index) -> ()
  "my.use"(%1) : (index) -> ()
  "my.use"(%2) : (index) -> ()
  "my.use"(%3) : (index) -> ()
  "my.use"(%4) : (index) -> ()
  "my.use"(%5) : (index) -> ()
  "my.use"(%6) : (index) -> ()
  "my.use"(%7) : (index) -> ()
  "my.use"(%8) : (index) -> ()
  return
}

func.func @for_one_width() {
  %a = arith.constant 4294967297 : index
  %b = arith.constant 3 : index
  %0 = index.divu %a, %b
  %1 = index.maxs %a, %b
  %2 = index.sub %a, %b
  "my.use"(%0) : (index) -> ()
  "my.use"(%1) : (index) -> ()
  "my.use"(%2) : (index) -> ()
  return
}

func.func @index_shift() {
  %a = arith.constant 1 : index
  %b = arith.constant 32 : index
  %0 = index.shl %a, %b
  "my.use"(%0) : (index) -> ()
  return
}

func.func @index_by_zero() {
  %a = arith.constant 1 : index
  %b = arith.constant 0 : index
  %0 = index.divs %a, %b
  %1 = index.remu %a, %b
  "my.use"(%0) : (index) -> ()
  "my.use"(%1) : (index) -> ()
  return
}

func.func @index_order() {
  %a = arith.constant 2147483648 : index
  %b = arith.constant 1 : index
  %0 = index.cmp slt(%a, %b)
  %1 = index.cmp ugt(%a, %b)
  "my.use"(%0) : (i1) -> ()
  "my.use"(%1) : (i1) -> ()
  return
}

func.func @extended() -> (i64, i1, i64, i64, i64, i64) {
  %a = arith.constant -3 : i64
  %b = arith.constant -5 : i64
  %0:2 = arith.addui_extended %a, %b : i64, i1
  %1:2 = arith.mulsi_extended %a, %b : i64
  %2:2 = arith.mului_extended %a, %b : i64
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i64, i1, i64, i64, i64, i64
}
