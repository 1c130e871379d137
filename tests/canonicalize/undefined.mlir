// RUN: opt %s --canonicalize

// Some rules are about constants, so folding can show that an op is invalid. Running it would have been undefined.
func.func @nothing_to_append(%n: index, %buffer: memref<?xf64>, %x: f64) -> index {
  %zero = arith.subi %n, %n : index
  %0:2 = sparse_tensor.push_back %n, %buffer, %x, %zero : index, memref<?xf64>, f64, index
  return %0#1 : index
}
