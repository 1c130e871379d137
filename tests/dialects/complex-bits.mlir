// RUN: opt %s | opt --emit-bytecode | opt
// DIFFERS: mlir-opt prints the bits of a part in its own type, but reads them back as those of an f64.

"t.a"() {a = #complex.number<:f32 0x7FF0000000000000, 1234567.0>, b = #complex.number<:f80 1234567.0, 0.5>} : () -> ()
