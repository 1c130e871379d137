// versions: 6
// Upstream stores this type in the quant dialect's own encoding.
"t.a"() : () -> !quant.uniform<i8:f32, 0.5>
"t.a"() : () -> ()
