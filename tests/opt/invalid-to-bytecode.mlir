// RUN: opt %s --emit-bytecode

// Encoding starts before the verdict is in, but no byte may get out.
func.func @f(%x: f32) -> i32 {
  return %x : f32
}
