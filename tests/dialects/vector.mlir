// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt -
// RUN: opt %s --emit-bytecode | opt - --mlir-print-op-generic

func.func @making(%x: f32, %unit: vector<f32>, %column: vector<3x1xf32>) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.broadcast %unit : vector<f32> to vector<[2]xf32>
  %2 = vector.broadcast %column : vector<3x1xf32> to vector<2x3x[4]xf32>
  %3 = vector.from_elements %x, %x, %x : vector<1x3xf32>
  %4:3 = vector.to_elements %column {tag} : vector<3x1xf32>
  %5 = vector.to_elements %unit : vector<f32>
  %6 = vector.step : vector<[4]xindex>
  %7 = vector.vscale
  %8 = arith.constant 4 : index
  %9 = arith.muli %7, %8 : index
  return
}

func.func @parts(%x: i8, %unit: vector<i8>, %row: vector<[4]xi8>, %grid: vector<3x[4]xi8>, %pair: vector<2xi8>, %i: index) {
  %0 = vector.extract %grid[2] : vector<[4]xi8> from vector<3x[4]xi8>
  %1 = vector.extract %grid[%i, -1] : i8 from vector<3x[4]xi8>
  %2 = vector.extract %pair[1] : vector<1xi8> from vector<2xi8>
  %3 = vector.extract %unit[] : i8 from vector<i8>
  %4 = vector.insert %row, %grid[%i] : vector<[4]xi8> into vector<3x[4]xi8>
  %5 = vector.insert %x, %grid[0, 3] : i8 into vector<3x[4]xi8>
  %6 = vector.insert %x, %unit[] : i8 into vector<i8>
  %7 = vector.extract_strided_slice %grid {offsets = [1], sizes = [2], strides = [1]} : vector<3x[4]xi8> to vector<2x[4]xi8>
  %8 = vector.insert_strided_slice %row, %grid {offsets = [2, 0], strides = [1]} : vector<[4]xi8> into vector<3x[4]xi8>
  %9 = vector.scalable.extract %row[6] : vector<2xi8> from vector<[4]xi8>
  %10 = vector.scalable.insert %pair, %row[2] : vector<2xi8> into vector<[4]xi8>
  return
}

func.func @rearranging(%unit: vector<i16>, %a: vector<2x4xi16>, %b: vector<3x4xi16>, %wide: vector<2x[4]xi16>) {
  %0 = vector.shuffle %a, %b [4, -1, 0] : vector<2x4xi16>, vector<3x4xi16>
  %1 = vector.shuffle %unit, %unit [1, 0] : vector<i16>, vector<i16>
  %2 = vector.interleave %wide, %wide : vector<2x[4]xi16> -> vector<2x[8]xi16>
  %3 = vector.interleave %unit, %unit : vector<i16> -> vector<2xi16>
  %4, %5 = vector.deinterleave %wide : vector<2x[4]xi16> -> vector<2x[2]xi16>
  %6 = vector.transpose %b, [1, 0] : vector<3x4xi16> to vector<4x3xi16>
  %7 = vector.shape_cast %wide : vector<2x[4]xi16> to vector<[8]xi16>
  %8 = vector.bitcast %a : vector<2x4xi16> to vector<2x1xindex>
  %9 = vector.bitcast %unit : vector<i16> to vector<f16>
  return
}

#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"], kind = #vector.kind<maximumf>, tag
}

func.func @arithmetic(%x: f32, %two: vector<2xf32>, %three: vector<3xf32>, %a: vector<2x3xf32>, %b: vector<3x3xf32>,
                      %n: vector<4xi32>, %wide: vector<2x3xf64>) {
  %0 = vector.fma %a, %a, %a : vector<2x3xf32>
  %1 = vector.reduction <xor>, %n : vector<4xi32> into i32
  %2 = vector.reduction <minnumf>, %two, %x fastmath<nnan, ninf> : vector<2xf32> into f32
  %3 = vector.multi_reduction <mul>, %a, %two {tag} [1] : vector<2x3xf32> to vector<2xf32>
  %4 = vector.multi_reduction <add>, %a, %x [1, 0] : vector<2x3xf32> to f32
  %5:2 = vector.scan <add>, %a, %three {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<3xf32>
  %6 = vector.outerproduct %two, %three : vector<2xf32>, vector<3xf32>
  %7 = vector.outerproduct %two, %three, %a {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<3xf32>
  %8 = vector.outerproduct %two, %x, %two : vector<2xf32>, f32
  %9 = vector.contract #matmul %a, %b, %wide : vector<2x3xf32>, vector<3x3xf32> into vector<2x3xf64>
  %10 = vector.contract #dot %two, %two, %x : vector<2xf32>, vector<2xf32>, f32 into f32
  return
}

func.func @memory(%m: memref<?x8xf32>, %sparse: memref<8xf32, strided<[2]>>, %rows: memref<?xvector<4xf32>>,
                  %t: tensor<?xf32>, %fixed: memref<2x4xf32, 1>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>,
                  %at: vector<4xi32>) {
  %0 = vector.load %m[%i, %i] {alignment = 16, nontemporal = true} : memref<?x8xf32>, vector<2x4xf32>
  %1 = vector.load %sparse[%i] {nontemporal = false} : memref<8xf32, strided<[2]>>, vector<1xf32>
  vector.store %v, %rows[%i] : memref<?xvector<4xf32>>, vector<4xf32>
  %2 = vector.maskedload %m[%i, %i], %mask, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %mask, %v {alignment = 4} : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %m[%i, %i], %mask, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i, %i], %mask, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.gather %t[%i] [%at], %mask, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i, %i] [%at], %mask, %v : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %5 = vector.scatter %t[%i] [%at], %mask, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %6 = vector.type_cast %fixed : memref<2x4xf32, 1> to memref<2xvector<4xf32>, 1>
  return
}

func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %unit: memref<f32>, %rows: memref<?xvector<4xf32>>,
                     %i: index, %x: f32, %row: vector<4xf32>, %v: vector<2x[4]xf32>, %mask: vector<[4]x2xi1>, %one: vector<1xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %x {in_bounds = [false]} : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %x, %mask {in_bounds = [true, false, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<2x3x[4]xf32>
  %2 = vector.transfer_read %unit[], %x, %one : memref<f32>, vector<f32>
  %3 = vector.transfer_read %unit[], %x {permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<1xf32>
  %4 = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %row, %m[%i, %i] {in_bounds = [true], tag} : vector<4xf32>, memref<?x?xf32>
  vector.transfer_write %row, %rows[%i] : vector<4xf32>, memref<?xvector<4xf32>>
  %5 = vector.transfer_write %v, %t[%i, %i], %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x[4]xf32>, tensor<?x?xf32>
  return
}

func.func @masks(%i: index, %x: f32, %m: memref<?x?xf32>, %two: vector<2xf32>, %three: vector<3xf32>, %at: vector<2xindex>,
                 %a: vector<2x3xf32>, %b: vector<3x3xf32>) {
  %unit = vector.constant_mask [1] : vector<i1>
  %none = vector.constant_mask [0, 0] : vector<2x[3]xi1>
  %row = vector.constant_mask [1] : vector<2xi1>
  %grid = vector.create_mask %i, %i : vector<2x3xi1>
  %cube = vector.create_mask %i, %i, %i : vector<2x3x3xi1>
  %0 = vector.mask %row { vector.reduction <add>, %two : vector<2xf32> into f32 } {tag} : vector<2xi1> -> f32
  %1 = vector.mask %grid {
    %sum = vector.multi_reduction <add>, %a, %two [1] : vector<2x3xf32> to vector<2xf32>
    vector.yield %sum : vector<2xf32>
  } : vector<2x3xi1> -> vector<2xf32>
  %2 = vector.mask %grid { vector.outerproduct %two, %three : vector<2xf32>, vector<3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  %3 = vector.mask %cube { vector.contract #matmul %a, %b, %a : vector<2x3xf32>, vector<3x3xf32> into vector<2x3xf32> } : vector<2x3x3xi1> -> vector<2x3xf32>
  %4 = vector.mask %row, %two { vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  vector.mask %grid { vector.transfer_write %a, %m[%i, %i] : vector<2x3xf32>, memref<?x?xf32> } : vector<2x3xi1>
  %5 = vector.mask %row { vector.gather %m[%i, %i] [%at], %row, %two : memref<?x?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  %6 = vector.mask %row { vector.yield %two : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  vector.mask %row {} : vector<2xi1>
  return
}

func.func @printing(%x: f32, %v: vector<2xi1>) attributes {loop = #vector.iterator_type<parallel>} {
  vector.print %v : vector<2xi1>
  vector.print %x : f32 punctuation <comma>
  vector.print punctuation <open>
  vector.print str "done\n"
  vector.print
  return
}
