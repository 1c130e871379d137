llvm.func @native(%p: !llvm.ptr, %n: i64) -> !llvm.ptr {
  %0 = llvm.add %n, %n overflow<nsw> : i64
  %1 = llvm.getelementptr inbounds %p[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.intr.lifetime.start -1, %p : !llvm.ptr
  llvm.return %1 : !llvm.ptr
}

llvm.func @pure() attributes {memory = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write>}

gpu.module @device {
  gpu.func @kernel() kernel {
    gpu.return
  }
}
