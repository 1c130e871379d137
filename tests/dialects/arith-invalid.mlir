// RUN: opt %s --split-input-file

func.func @constant_type() {
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----

func.func @constant_with_sign() {
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @constant_string() {
  %0 = arith.constant "one" : i32
  return
}

// -----

func.func @constant_complex() {
  %0 = arith.constant #complex.number<:f32 1.0, 0.0>
  return
}

// -----

func.func @constant_scalable() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @float_for_integer(%x: f32) {
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @integer_for_float(%a: i32) {
  %0 = arith.addf %a, %a : i32
  return
}

// -----

func.func @two_types(%a: i32, %b: i64) {
  %0 = "arith.subi"(%a, %b) : (i32, i64) -> i32
  return
}

// -----

func.func @one_operand(%a: i32) {
  %0 = "arith.andi"(%a) : (i32) -> i32
  return
}

// -----

func.func @flag(%a: i32) {
  %0 = arith.addi %a, %a overflow<fast> : i32
  return
}

// -----

func.func @flag_missing(%a: i32) {
  %0 = arith.addi %a, %a overflow : i32
  return
}

// -----

func.func @unranked(%m: memref<*xi32>) {
  %0 = arith.bitcast %m : memref<*xi32> to memref<*xf32>
  return
}

// -----

func.func @carry_shape(%v: vector<4xi8>) {
  %0:2 = arith.addui_extended %v, %v : vector<4xi8>, i1
  return
}

// -----

func.func @predicate_name(%a: i32) {
  %0 = arith.cmpi oeq, %a, %a : i32
  return
}

// -----

func.func @predicate_number(%a: i32) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i32, i32) -> i1
  return
}

// -----

func.func @predicate_missing(%x: f32) {
  %0 = "arith.cmpf"(%x, %x) : (f32, f32) -> i1
  return
}

// -----

func.func @comparison_shape(%v: vector<[4]xi8>) {
  %0 = "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<[4]xi8>, vector<[4]xi8>) -> vector<4xi1>
  return
}

// -----

func.func @condition_type(%a: i32) {
  %0 = arith.select %a, %a, %a : i32, i32
  return
}

// -----

func.func @condition_shape(%c: vector<2xi1>, %v: vector<4xi8>) {
  %0 = arith.select %c, %v, %v : vector<2xi1>, vector<4xi8>
  return
}

// -----

func.func @not_wider(%a: i32) {
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @not_narrower(%x: f16) {
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----

func.func @index_has_no_width(%i: index) {
  %0 = arith.trunci %i : index to i8
  return
}

// -----

func.func @cast_shape(%v: vector<4xi8>) {
  %0 = arith.sitofp %v : vector<4xi8> to tensor<4xf32>
  return
}

// -----

func.func @scale_shape(%v: vector<4xf16>, %s: vector<2xf16>) {
  %0 = arith.scaling_extf %v, %s : vector<4xf16>, vector<2xf16> to vector<4xf32>
  return
}

// -----

func.func @index_on_neither_side(%a: i32) {
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @index_cast_shape(%m: memref<2xi32>) {
  %0 = arith.index_cast %m : memref<2xi32> to memref<3xindex>
  return
}

// -----

func.func @bitcast_width(%a: i32) {
  %0 = arith.bitcast %a : i32 to f64
  return
}
