// Each op of mpi. `cargo xtask import` uses this.

func.func @exchange(%data: memref<4xf32>, %sum: memref<4xf32>, %n: i32) -> !mpi.status {
  mpi.init
  %0 = mpi.init : !mpi.retval
  %world = mpi.comm_world : !mpi.comm
  %1 = mpi.comm_rank(%world) : i32
  %2:2 = mpi.comm_size(%world) : !mpi.retval, i32
  %3:2 = mpi.comm_split(%world, %n, %1) : !mpi.retval, !mpi.comm
  mpi.send(%data, %n, %1, %world) : memref<4xf32>, i32, i32
  %4 = mpi.recv(%data, %n, %1, %3#1) {note} : memref<4xf32>, i32, i32 -> !mpi.retval
  %5 = mpi.isend(%data, %n, %1, %world) : memref<4xf32>, i32, i32 -> !mpi.request
  %6:2 = mpi.irecv(%data, %n, %1, %world) : memref<4xf32>, i32, i32 -> !mpi.retval, !mpi.request
  mpi.wait(%5) : !mpi.request
  %7 = mpi.wait(%6#1) : !mpi.request -> !mpi.retval
  mpi.allreduce(%data, %sum, MPI_SUM, %world) : memref<4xf32>, memref<4xf32>
  %8 = mpi.barrier(%world) -> !mpi.retval
  %9 = mpi.error_class %8 : !mpi.retval
  %10 = mpi.retval_check %9 = <MPI_ERR_ACCESS> : i1
  mpi.finalize {last = #mpi.errclass<MPI_SUCCESS>}
  %status = builtin.unrealized_conversion_cast to !mpi.status
  return %status : !mpi.status
}
