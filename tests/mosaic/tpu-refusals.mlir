// RUN: opt %s --mosaic-serde='serialize=true target-version=1' --split-input-file
// DIFFERS: these passes are jaxlib's
"tpu.reinterpret_cast"() {operandSegmentSizes = array<i32: 1, 0, 2>} : () -> ()
// -----
"tpu.sem_signal"() {operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>} : () -> ()
// -----
"tpu.region"() ({
  "tpu.wait_dma"() {operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 1, 1>} : () -> ()
}) {tpu.core_type = #tpu.core_type<sc_vector_subcore>} : () -> ()
// -----
"tpu.matmul"() {transpose_lhs_hint = true} : () -> ()
// -----
"tpu.enqueue_dma"() {operandSegmentSizes = array<i32: 1, 0, 1, 0, 0, 0, 0>} : () -> ()
// -----
"tpu.store"() {add = true} : () -> ()
// -----
%0 = arith.constant dense<[true, false]> : vector<2xi1>
// -----
"tpu.enqueue_dma"() {operandSegmentSizes = array<i32: 1, 0, 1, 1, 0, 0, 0>, strict_ordering = true} : () -> ()
// -----
"tpu.wait_dma2"() {operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>} : () -> ()
// -----
"tpu.dynamic_gather"() {dimensions = array<i32: 0, 1>} : () -> ()
// -----
"tpu.sem_signal"() {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0>} : () -> ()
