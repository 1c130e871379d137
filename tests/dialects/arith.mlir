// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @constants() {
  %0 = arith.constant 4 : index
  %1 = arith.constant 4 : index
  %2 = arith.constant -1 : i8
  %3 = arith.constant true
  %4 = arith.constant false
  %5 = arith.constant 18446744073709551616 : i128
  %6 = arith.constant 0.1 : f16
  %7 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %8 = arith.constant dense<1.0> : vector<[4]xf32>
  %9 = arith.constant {note} sparse<[[1]], [7]> : tensor<4xi8>
  return
}

func.func @integers(%a: i32, %v: vector<4xindex>) {
  %0 = arith.addi %a, %a overflow<nsw, nuw> : i32
  %1 = arith.muli %v, %v overflow<nuw> : vector<4xindex>
  %2 = arith.subi %a, %a : i32
  %3 = arith.shli %a, %a : i32
  %4 = arith.andi %a, %a : i32
  %5 = arith.ori %a, %a : i32
  %6 = arith.xori %a, %a : i32
  %7 = arith.maxsi %a, %a : i32
  %8 = arith.maxui %a, %a : i32
  %9 = arith.minsi %a, %a : i32
  %10 = arith.minui %a, %a : i32
  %11 = arith.divui %a, %a : i32
  %12 = arith.shrsi %a, %a : i32
  %13 = arith.ceildivsi %a, %a : i32
  %14 = arith.ceildivui %a, %a : i32
  %15 = arith.floordivsi %a, %a : i32
  %16 = arith.remsi %a, %a : i32
  %17 = arith.remui %a, %a : i32
  %18 = arith.divsi %a, %a exact : i32
  %19 = arith.shrui %a, %a exact : i32
  %20:2 = arith.addui_extended %v, %v : vector<4xindex>, vector<4xi1>
  %21:2 = arith.mulsi_extended %a, %a : i32
  %22:2 = arith.mului_extended %a, %a : i32
  %23 = arith.cmpi ule, %a, %a : i32
  %24 = arith.cmpi "ne", %v, %v : vector<4xindex>
  %25 = arith.select %23, %v, %v : vector<4xindex>
  %26 = arith.select %24, %v, %v : vector<4xi1>, vector<4xindex>
  return
}

func.func @floats(%x: f32, %t: tensor<?xbf16>) {
  %0 = arith.addf %x, %x : f32
  %1 = arith.mulf %x, %x : f32
  %2 = arith.maximumf %x, %x : f32
  %3 = arith.minimumf %x, %x : f32
  %4 = arith.maxnumf %x, %x : f32
  %5 = arith.minnumf %x, %x : f32
  %6 = arith.subf %x, %x : f32
  %7 = arith.divf %x, %x : f32
  %8 = arith.remf %t, %t fastmath<fast> : tensor<?xbf16>
  %9 = arith.negf %x fastmath<nnan, nsz> : f32
  %10 = arith.cmpf uno, %x, %x fastmath<ninf> : f32
  %11 = arith.cmpf true, %t, %t : tensor<?xbf16>
  return
}

func.func @casts(%a: i32, %x: f32, %s: f8E8M0FNU, %m: memref<?xi32>) {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %a : i32 to i33
  %2 = arith.trunci %a overflow<nsw> : i32 to i1
  %3 = arith.extf %x fastmath<none> : f32 to f64
  %4 = arith.truncf %x toward_zero fastmath<afn> : f32 to f16
  %5 = arith.scaling_extf %x, %s : f32, f8E8M0FNU to f64
  %6 = arith.scaling_truncf %x, %s upward : f32, f8E8M0FNU to f4E2M1FN
  %7 = arith.sitofp %a : i32 to f16
  %8 = arith.uitofp %a : i32 to f64
  %9 = arith.fptosi %x : f32 to i8
  %10 = arith.fptoui %x : f32 to i1
  %11 = arith.index_cast %a : i32 to index
  %12 = arith.index_castui %m : memref<?xi32> to memref<?xindex>
  %13 = arith.bitcast %x : f32 to i32
  %14 = arith.bitcast %m : memref<?xi32> to memref<4xf32>
  return
}
