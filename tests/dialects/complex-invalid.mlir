// RUN: opt %s --split-input-file

func.func @one_part() {
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @part_of_another_type() {
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f32>
  return
}

// -----

func.func @part_that_is_no_number() {
  %0 = complex.constant ["1" : f32, "2" : f32] : complex<f32>
  return
}

// -----

func.func @constant_that_is_real() {
  %0 = complex.constant [1.0, 1.0] : f64
  return
}

// -----

func.func @integer_parts(%z: complex<i32>) {
  %0 = complex.neg %z : complex<i32>
  return
}

// -----

func.func @create_from_another_type(%x: f32) {
  %0 = "complex.create"(%x, %x) : (f32, f32) -> complex<f64>
  return
}

// -----

func.func @part_result(%z: complex<f32>) {
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @index_power(%z: complex<f32>, %i: index) {
  %0 = complex.powi %z, %i : complex<f32>, index
  return
}

// -----

func.func @cast_without_complex(%x: f32) {
  %0 = complex.bitcast %x : f32 to i32
  return
}

// -----

func.func @cast_between_complex(%z: complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to complex<i32>
  return
}

// -----

func.func @cast_from_index(%i: index) {
  %0 = complex.bitcast %i : index to complex<f32>
  return
}

// -----

func.func @cast_width(%x: f32) {
  %0 = complex.bitcast %x : f32 to complex<f32>
  return
}

// -----

// The parts are floats.
"t.a"() {a = #complex.number<:f32 1, 2>} : () -> ()
