func.func @loops(%buffer: memref<?xf32>, %tensor: tensor<?xf32>, %n: index, %x: f32) -> (f32, f32, tensor<?xf32>) {
  %0 = affine.for %i = 0 to %n step 2 iter_args(%sum = %x) -> f32 {
    %element = affine.load %buffer[%i + 1] : memref<?xf32>
    %next = arith.maxf %sum, %element : f32
    affine.yield %next : f32
  }
  %1 = affine.parallel (%i) = (0) to (8) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  %2:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%0, %1) -> (f32, f32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
    %old = memref.atomic_rmw assign %x, %buffer[%i] : (f32, memref<?xf32>) -> f32
    scf.reduce(%old) : f32 {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  %3 = scf.foreach_thread (%i) in (%n) shared_outs(%out = %tensor) -> tensor<?xf32> {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %tensor into %out[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  %4:2 = affine.delinearize_index %n into (%n, %n) : index, index
  return %2#0, %2#1, %3 : f32, f32, tensor<?xf32>
}

func.func @scalable(%v: vector<2x[4]xf32>, %q: tensor<2x!quant.uniform<i8:f32, 0.5:3>>) {
  return
}

llvm.func @intrinsics(%p: !llvm.ptr, %n: i64) -> i64 {
  %no = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.null : !llvm.ptr
  "llvm.intr.memcpy"(%p, %null, %n, %no) : (!llvm.ptr, !llvm.ptr, i64, i1) -> ()
  %0 = llvm.call @intrinsics(%p, %n) : (!llvm.ptr, i64) -> i64
  llvm.return %0 : i64
}
