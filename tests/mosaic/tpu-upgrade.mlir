// RUN: opt %s --mosaic-serde=serialize=false --mlir-print-op-generic --split-input-file
// DIFFERS: these passes are jaxlib's
module attributes {stable_mosaic.version = 1 : i64} {
  "stable_mosaic.func.func"() ({
  ^bb0(%ref: memref<8xf32>, %sem: memref<!tpu.dma_semaphore>, %id: i32, %v: vector<8xf32>, %x: f32):
    "stable_mosaic.tpu.enqueue_dma"(%ref, %ref, %sem) : (memref<8xf32>, memref<8xf32>, memref<!tpu.dma_semaphore>) -> ()
    "stable_mosaic.tpu.sem_signal"(%sem, %id, %id) : (memref<!tpu.dma_semaphore>, i32, i32) -> ()
    "stable_mosaic.tpu.wait_dma2"(%sem, %ref, %ref) : (memref<!tpu.dma_semaphore>, memref<8xf32>, memref<8xf32>) -> ()
    "stable_mosaic.tpu.store"(%v, %ref) : (vector<8xf32>, memref<8xf32>) -> ()
    %0 = "stable_mosaic.vector.multi_reduction"(%v, %x) {kind = #vector.kind<add>, reduction_dims = [0]} : (vector<8xf32>, f32) -> f32
    %1 = "stable_mosaic.tpu.iota"() {dimension = 0 : i32} : () -> vector<8xi32>
    %2 = "stable_mosaic.tpu.dynamic_gather"(%v, %1) {dimension = 0 : i32} : (vector<8xf32>, vector<8xi32>) -> vector<8xf32>
    %3 = "stable_mosaic.tpu.matmul"(%v, %v, %v) : (vector<8xf32>, vector<8xf32>, vector<8xf32>) -> vector<8xf32>
    %4 = "stable_mosaic.tpu.reinterpret_cast"(%ref) : (memref<8xf32>) -> memref<8xf32>
    "stable_mosaic.func.return"() : () -> ()
  }) {function_type = (memref<8xf32>, memref<!tpu.dma_semaphore>, i32, vector<8xf32>, f32) -> (), sym_name = "first"} : () -> ()
}
// -----
module attributes {stable_mosaic.version = 13 : i64} {
  "stable_mosaic.func.func"() ({
  ^bb0(%sem: memref<!tpu.semaphore>, %id: i32):
    "stable_mosaic.tpu.sem_signal"(%sem, %id, %id) {operandSegmentSizes = array<i32: 1, 1, 0, 1>} : (memref<!tpu.semaphore>, i32, i32) -> ()
    "stable_mosaic.func.return"() : () -> ()
  }) {function_type = (memref<!tpu.semaphore>, i32) -> (), sym_name = "split", tpu.core_type = #tpu.core_type<sc_vector_subcore>} : () -> ()
}
// -----
module attributes {stable_mosaic.version = 1 : i64} {
  "stable_mosaic.tpu.enqueue_dma"() : () -> ()
}
// -----
module attributes {stable_mosaic.version = 13 : i64} {
  "stable_mosaic.tpu.wait_dma"() : () -> ()
}
// -----
module attributes {stable_mosaic.version = 5 : i64} {
  "stable_mosaic.tpu.iota"() {dimension = 0 : i64} : () -> ()
}
// -----
module attributes {stable_mosaic.version = 16 : i64} {
}
