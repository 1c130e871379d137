func.func @layouts(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %0 = memref.load %m[%i] {nontemporal = true} : memref<4xi32>
  %1 = memref.atomic_rmw andi %0, %m[%i] : (i32, memref<4xi32>) -> i32
  return %1 : i32
}
