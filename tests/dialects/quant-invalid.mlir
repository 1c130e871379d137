// RUN: opt %s --split-input-file

// There are three kinds.
"t.a"() : () -> !quant.linear<i8>

// -----

// Storage is an integer.
"t.a"() : () -> !quant.any<index>

// -----

// It has at most 32 bits.
"t.a"() : () -> !quant.any<u33>

// -----

// It has at least one.
"t.a"() : () -> !quant.any<i0>

// -----

// Its range lies within the type.
"t.a"() : () -> !quant.any<u8<-1:7>>

// -----

// Its range rises.
"t.a"() : () -> !quant.uniform<i8<3:3>:f32, 1.0>

// -----

// What is expressed is a float.
"t.a"() : () -> !quant.any<i8:i32>

// -----

// The same with scales.
"t.a"() : () -> !quant.uniform<i8:i32, 1.0>

// -----

// A calibrated range rises.
"t.a"() : () -> !quant.calibrated<f32<1.0:1.0>>

// -----

// A scale is above zero.
"t.a"() : () -> !quant.uniform<i8:f32, 0.0>

// -----

// The expressed type can hold it.
"t.a"() : () -> !quant.uniform<i8:f16, 65505.0>

// -----

// A zero point is an integer.
"t.a"() : () -> !quant.uniform<i8:f32, 1.0:0.5>

// -----

// An axis is not negative.
"t.a"() : () -> !quant.uniform<i8:f32:-1, {1.0}>

// -----

// An axis has scales.
"t.a"() : () -> !quant.uniform<i8:f32:0, {}>

// -----

// A block is not empty.
"t.a"() : () -> !quant.uniform<i8:f32:{0:0}, {1.0}>

// -----

// Lists are of one length.
"t.a"() : () -> !quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>

// -----

// Lists are of one depth.
"t.a"() : () -> !quant.uniform<i8:f32:{0:1}, {{1.0}, 1.0}>

// -----

func.func @shapes(%x: tensor<2xf32>) {
  %0 = quant.qcast %x : tensor<2xf32> to tensor<?x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @scalar_and_tensor(%x: f32) {
  %0 = quant.qcast %x : f32 to tensor<*x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @expressed(%q: !quant.uniform<i8:f32, 0.5>) {
  %0 = quant.dcast %q : !quant.uniform<i8:f32, 0.5> to f64
  return
}

// -----

func.func @storage(%q: !quant.uniform<i8:f32, 0.5>) {
  %0 = quant.scast %q : !quant.uniform<i8:f32, 0.5> to i16
  return
}

// -----

func.func @nothing_quantized(%i: i8) {
  %0 = quant.scast %i : i8 to i8
  return
}

// -----

func.func @axis_of_scalar(%x: f32) {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:1, {0.5,0.25}>
  return
}

// -----

func.func @axis_beyond_rank(%x: tensor<2xf32>) {
  %0 = quant.qcast %x : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:1, {0.5,0.25}>>
  return
}

// -----

func.func @axis_length(%x: tensor<2x3xf32>) {
  %0 = quant.qcast %x : tensor<2x3xf32> to tensor<2x3x!quant.uniform<i8:f32:1, {0.5,0.25}>>
  return
}

// -----

func.func @blocks_without_rank(%x: tensor<*xf32>) {
  %0 = quant.qcast %x : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>>
  return
}

// -----

func.func @blocks_of_nothing(%x: tensor<0x4xf32>) {
  %0 = quant.qcast %x : tensor<0x4xf32> to tensor<0x4x!quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>>
  return
}

// -----

func.func @blocks_that_do_not_divide(%x: tensor<1x5xf32>) {
  %0 = quant.qcast %x : tensor<1x5xf32> to tensor<1x5x!quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>>
  return
}

// -----

func.func @blocks_rank(%x: tensor<1x4x1xf32>) {
  %0 = quant.qcast %x : tensor<1x4x1xf32> to tensor<1x4x1x!quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>>
  return
}

// -----

func.func @blocks_count(%x: tensor<1x6xf32>) {
  %0 = quant.qcast %x : tensor<1x6xf32> to tensor<1x6x!quant.uniform<i8:f32:{1:2}, {{0.5, 0.25}}>>
  return
}
