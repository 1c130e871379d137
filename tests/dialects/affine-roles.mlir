// RUN: opt %s

func.func @symbols(%m: memref<?xf32>, %bytes: memref<64xi8>, %n: index) {
  affine.for %i = 0 to 8 {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %sum = arith.addi %n, %one : index
    %half = arith.divsi %sum, %two : index
    affine.for %j = %one to %half {
    }
    %looped = scf.for %j = %one to %n step %one iter_args(%a = %n) -> index {
      %b = arith.addi %a, %j : index
      scf.yield %b : index
    }
    %zero = arith.constant 0 : index
    %outer = memref.dim %m, %zero : memref<?xf32>
    affine.for %j = %looped to %outer {
    }
    %new = memref.alloc(%i, %n) : memref<?x4x?xf32>
    %cast = memref.cast %new : memref<?x4x?xf32> to memref<?x?x?xf32>
    %static = memref.dim %cast, %one : memref<?x?x?xf32>
    %dynamic = memref.dim %cast, %two : memref<?x?x?xf32>
    affine.for %j = %static to %dynamic {
    }
    %view = memref.view %bytes[%i][%n] : memref<64xi8> to memref<?xf32>
    %part = memref.subview %m[%i] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %of_view = memref.dim %view, %zero : memref<?xf32>
    %of_part = memref.dim %part, %zero : memref<?xf32, strided<[1], offset: ?>>
    affine.for %j = %of_view to %of_part {
    }
  }
  return
}

func.func @dimensions(%m: memref<?xf32>, %n: index) {
  affine.parallel (%i, %j) = (0, 0) to (8, 8) {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%j)
    %whole = affine.linearize_index [%i, %next] by (%n) : index
    %digits:2 = affine.delinearize_index %whole into (4) : index, index
    %x = affine.load %m[%digits#1] : memref<?xf32>
    %unknown = "my.index"() : () -> index
    %neither = affine.apply affine_map<()[n] -> (n)>()[%unknown]
  }
  return
}

func.func @inner_scope(%m: memref<?xf32>, %n: index) {
  scf.for %outside = %n to %n step %n {
    "my.holder"() ({
      func.func @function(%own: memref<?xf32>, %argument: index) {
        %x = affine.load %own[symbol(%argument)] : memref<?xf32>
        return
      }
    }) : () -> ()
  }
  return
}
