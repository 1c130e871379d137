// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt - --emit-bytecode | opt - --mlir-print-op-generic

func.func @tensors(%i: index, %t: tensor<?xf32>, %m: memref<?xf32, 1>) {
  %0 = bufferization.alloc_tensor(%i) size_hint=%i {memory_space = 1} : tensor<?x2xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %2 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?]>>
  %3 = bufferization.to_tensor %m : memref<?xf32, 1> to tensor<?xf32>
  %4 = bufferization.to_tensor %m restrict writable : memref<?xf32, 1> to tensor<?xf32>
  %5 = bufferization.materialize_in_destination %t in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32, 1>) -> ()
  bufferization.dealloc_tensor %0 : tensor<?x2xf32>
  return
}

func.func @buffers(%m: memref<2xf32>, %any: memref<*xi8>, %owned: i1) {
  %0 = bufferization.clone %m : memref<2xf32> to memref<?xf32>
  %1:2 = bufferization.dealloc (%0 : memref<?xf32>) if (%owned) retain (%m, %any : memref<2xf32>, memref<*xi8>)
  bufferization.dealloc (%m, %any : memref<2xf32>, memref<*xi8>) if (%1#0, %1#1)
  %2 = bufferization.dealloc retain (%m : memref<2xf32>) {note}
  bufferization.dealloc
  return
}

func.func @attributes(%t: tensor<2xf32> {
    bufferization.access = "read-write", bufferization.buffer_layout = strided<[2]>, bufferization.writable = true}) {
  %0 = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
  memref.dealloc %0 {bufferization.manual_deallocation} : memref<f32>
  return
}
