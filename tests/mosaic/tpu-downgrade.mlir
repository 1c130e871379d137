// RUN: opt %s --mosaic-serde=serialize=true --mosaic-serde=serialize=false --mosaic-serde=serialize
// RUN: opt %s --mosaic-serde='serialize=true target-version=3'
// RUN: opt %s --mosaic-serde='serialize=true target-version=2'
// RUN: opt %s --mosaic-serde=target-version=3
// RUN: opt %s --mosaic-serde='serialize=true target=3'
// DIFFERS: these passes are jaxlib's
func.func @kernel(%ref: memref<8xf32, #tpu.memory_space<hbm>>, %dma: memref<!tpu.dma_semaphore, #tpu.memory_space<semaphore_mem>>,
                  %sem: memref<!tpu.semaphore, #tpu.memory_space<semaphore_mem>>, %id: i32, %v: vector<8x8xf32>)
    attributes {tpu.core_type = #tpu.core_type<sc_vector_subcore>} {
  "tpu.enqueue_dma"(%ref, %ref, %dma) <{operandSegmentSizes = array<i32: 1, 0, 1, 1, 0, 0, 0>, priority = 1 : i32, strict_ordering = false}>
    : (memref<8xf32, #tpu.memory_space<hbm>>, memref<8xf32, #tpu.memory_space<hbm>>, memref<!tpu.dma_semaphore, #tpu.memory_space<semaphore_mem>>) -> ()
  "tpu.sem_signal"(%sem, %id, %id, %id) <{operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>}>
    : (memref<!tpu.semaphore, #tpu.memory_space<semaphore_mem>>, i32, i32, i32) -> ()
  "tpu.wait_dma2"(%dma, %ref, %ref) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, strict_ordering = false}>
    : (memref<!tpu.dma_semaphore, #tpu.memory_space<semaphore_mem>>, memref<8xf32, #tpu.memory_space<hbm>>, memref<8xf32, #tpu.memory_space<hbm>>) -> ()
  %bits = arith.constant dense<true> : vector<8xi1>
  %0 = "tpu.iota"() <{dimensions = array<i32: 0>}> : () -> vector<8xi32>
  %1 = "tpu.matmul"(%v, %v, %v) <{transpose_lhs = false, transpose_lhs_hint = false, transpose_rhs = false}>
    : (vector<8x8xf32>, vector<8x8xf32>, vector<8x8xf32>) -> vector<8x8xf32>
  %2 = "tpu.reinterpret_cast"(%ref) <{operandSegmentSizes = array<i32: 1, 0, 0>}>
    : (memref<8xf32, #tpu.memory_space<hbm>>) -> memref<8xf32, #tpu.memory_space<hbm>>
  return
}
