// RUN: opt %s --mosaic_gpu-serde=serialize=false --mlir-print-op-generic
// RUN: opt %s --mosaic_gpu-serde=serialize=false --mosaic_gpu-serde='serialize=true target-version=2'
// DIFFERS: these passes are jaxlib's
module attributes {stable_mosaic_gpu.version = 1 : i64} {
  "stable_mosaic_gpu.func.func"() ({
  ^bb0(%x: f32, %i: index, %n: i32, %global: !llvm.ptr, %shared: !llvm.ptr<3>):
    %0 = "stable_mosaic_gpu.vector.splat"(%x) : (f32) -> vector<4xf32>
    %1 = "stable_mosaic_gpu.vector.extractelement"(%0, %i) : (vector<4xf32>, index) -> f32
    %2 = "stable_mosaic_gpu.vector.insertelement"(%1, %0, %i) : (f32, vector<4xf32>, index) -> vector<4xf32>
    "stable_mosaic_gpu.nvvm.mbarrier.init.shared"(%shared, %n) : (!llvm.ptr<3>, i32) -> ()
    "stable_mosaic_gpu.nvvm.mbarrier.try_wait.parity.shared"(%shared, %n, %n) : (!llvm.ptr<3>, i32, i32) -> ()
    "stable_mosaic_gpu.nvvm.mbarrier.arrive.expect_tx.shared"(%shared, %n) : (!llvm.ptr<3>, i32) -> ()
    "stable_mosaic_gpu.nvvm.cp.async.bulk.tensor.global.shared.cta"(%global, %shared, %n) {mode = #nvvm.tma_store_mode<tile>, operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (!llvm.ptr, !llvm.ptr<3>, i32) -> ()
    "stable_mosaic_gpu.func.return"() : () -> ()
  }) {function_type = (f32, index, i32, !llvm.ptr, !llvm.ptr<3>) -> (), sym_name = "kernel"} : () -> ()
}
