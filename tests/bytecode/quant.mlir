// versions: 0 6
"t.a"() : () -> (!quant.any<u4>, !quant.any<i8<-7:7>:f16>, !quant.calibrated<f32<-1.5:2.5>>)
"t.a"() : () -> (!quant.uniform<u32:f64, 0.1:-3>, !quant.uniform<i8<-127:127>:f32:2, {0.5:1, 0.25}>)
"t.a"() : () -> !quant.uniform<u8:bf16:{0:1, 1:16}, {{1.0:200, 2.0}, {3.0, 4.0:7}}>
