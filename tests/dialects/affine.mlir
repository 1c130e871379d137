// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt -
// RUN: opt %s --emit-bytecode | opt - --mlir-print-op-generic

#sum = affine_map<(i)[n] -> (i + n)>
#pair = affine_map<(i)[n] -> (i, n - 1)>

func.func @indices(%i: index, %n: index) {
  %zero = affine.apply affine_map<() -> (0)>()
  %sum = affine.apply #sum(%i)[%n] {my.exact}
  %low = affine.min #pair(%i)[%n]
  %high = affine.max #pair(%i, %n)
  %digits:3 = affine.delinearize_index %i into (4, %n) : index, index, index
  %whole = affine.linearize_index [%i, %n] by (8) : index
  %apart = affine.linearize_index disjoint [%i, %n] by (%n, 8) : index
  return
}

func.func @control(%n: index, %x: f32, %k: si8) {
  affine.for %i = -2 to %n {
    affine.for %j = #sum(%i)[%n] to min #pair(%i)[%n] step 4 {
      affine.if affine_set<(i)[n] : (i >= n)>(%j)[%n] {
      } {my.likely}
    } {my.unroll}
  }
  %last = affine.for %i = max #pair(%n)[%n] to 8 iter_args(%a = %x) -> f32 {
    %either = affine.if affine_set<(i) : (i == 0)>(%i) -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %x : f32
    }
    affine.yield %either : f32
  }
  affine.parallel () = () to () {
  }
  affine.parallel (%i, %j) = (0, 0) to (8, symbol(%n)) {
    %both:2 = affine.parallel (%a, %b) = (max(%j, 1), %i + %j) to (%i * 2, min(%j, symbol(%n))) step (2, 1)
        reduce ("addf", "maxs") -> (f32, si8) {
      affine.yield %x, %k : f32, si8
    }
  } {my.tiled}
  return
}

func.func @memory(%grid: memref<?x8xf32>, %cell: memref<f32>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    %x = affine.load %grid[%i + symbol(%n), %i floordiv 2] {my.hot} : memref<?x8xf32>
    affine.store %x, %cell[] : memref<f32>
    %row = affine.vector_load %grid[%i, 0] : memref<?x8xf32>, vector<8xf32>
    affine.vector_store %row, %grid[%n - %i, 0] : memref<?x8xf32>, vector<8xf32>
    affine.prefetch %grid[%i, 0], read, locality<3>, data : memref<?x8xf32>
    affine.prefetch %cell[], write, locality<0>, instr : memref<f32>
    affine.dma_start %grid[%i, 0], %cell[], %tag[0], %n : memref<?x8xf32>, memref<f32>, memref<1xi32>
    affine.dma_start %cell[], %grid[%i, %n], %tag[0], %n, %i, %n : memref<f32>, memref<?x8xf32>, memref<1xi32>
    affine.dma_wait %tag[%i mod 1], %n : memref<1xi32>
  }
  return
}
