// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic
// RUN: opt %s --mlir-print-op-generic | opt - --emit-bytecode | opt -

func.func @generic(%a: tensor<2x3xf32>, %b: f32, %c: tensor<2xf32>, %d: tensor<3x2xindex>, %e: memref<3x6x2x3xf32>,
      %f: memref<6xf32>) {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>,
      affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "reduction"], doc = "sum", library_call = "sum"}
      ins(%a, %b : tensor<2x3xf32>, f32) outs(%c, %d : tensor<2xf32>, tensor<3x2xindex>) attrs = {note} {
  ^body(%x: f32, %y: f32, %sum: f32, %unused: index):
    %column = linalg.index 1 : index
    %next = arith.addf %x, %sum : f32
    linalg.yield %next, %column {note} : f32, index
  } -> (tensor<2xf32>, tensor<3x2xindex>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2, 5 - i, i mod 4, i ceildiv 3)>,
      affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%e : memref<3x6x2x3xf32>) outs(%f : memref<6xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  linalg.generic {indexing_maps = [], iterator_types = []} attrs = {note} {
    linalg.yield
  }
  return
}

func.func @map_and_reduce(%a: tensor<2x?xf32>, %b: memref<2xf32>, %c: memref<2xi8>, %d: tensor<2xf32>,
      %e: tensor<f32>) {
  %0 = linalg.map { arith.addf } ins(%a, %a : tensor<2x?xf32>, tensor<2x?xf32>) outs(%a : tensor<2x?xf32>)
  linalg.map { arith.mulf {fastmath = #arith.fastmath<fast>} }
      ins(%b, %b : memref<2xf32>, memref<2xf32>) outs(%b : memref<2xf32>) {note}
  linalg.map { arith.subi } ins(%c, %c : memref<2xi8>, memref<2xi8>) outs(%c : memref<2xi8>)
  %1 = linalg.map
      ins(%a, %a : tensor<2x?xf32>, tensor<2x?xf32>) outs(%a : tensor<2x?xf32>) (%x: f32, %y: f32, %z: f32) {
    %swapped = arith.subf %y, %x : f32
    linalg.yield %swapped : f32
  }
  %2 = linalg.reduce { arith.subf } ins(%a : tensor<2x?xf32>) outs(%d : tensor<2xf32>) dimensions = [1] {note}
  %3:2 = linalg.reduce
      ins(%a, %a : tensor<2x?xf32>, tensor<2x?xf32>) outs(%e, %e : tensor<f32>, tensor<f32>) dimensions = [0, 1]
      (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %w : f32, f32
  }
  return
}

func.func @rearrangements(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: memref<2x3xf32>, %d: memref<3x2xf32>,
      %e: tensor<3xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.transpose ins(%c : memref<2x3xf32>) outs(%d : memref<3x2xf32>) permutation = [1, 0] {note}
  %1 = linalg.broadcast ins(%e : tensor<3xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [2, 0]
  return
}

func.func @fills(%a: f32, %b: tensor<2x3xf32>, %c: vector<2xf32>, %d: memref<4xvector<2xf32>>, %e: f64, %f: i32) {
  %0 = linalg.fill ins(%a : f32) outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.fill ins(%c : vector<2xf32>) outs(%d : memref<4xvector<2xf32>>) {note}
  %1 = linalg.fill_rng_2d ins(%e, %e, %f : f64, f64, i32) outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @conversions(%a: memref<i8>, %b: memref<i32>, %c: memref<index>, %d: memref<f32>, %e: memref<complex<f32>>,
      %f: memref<complex<f16>>) {
  linalg.copy ins(%a : memref<i8>) outs(%b : memref<i32>)
  linalg.copy ins(%b : memref<i32>) outs(%a : memref<i8>)
  linalg.copy ins(%c : memref<index>) outs(%a : memref<i8>)
  linalg.copy ins(%d : memref<f32>) outs(%a : memref<i8>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<i8>) outs(%b : memref<i32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<i8>) outs(%d : memref<f32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%d : memref<f32>) outs(%a : memref<i8>)
  linalg.copy ins(%a : memref<i8>) outs(%e : memref<complex<f32>>)
  linalg.copy ins(%e : memref<complex<f32>>) outs(%f : memref<complex<f16>>)
  return
}

func.func @elementwise(%a: memref<2xf32>, %b: memref<3x2xi8>, %c: memref<3xi8>, %d: memref<2x3xi8>, %e: i1,
      %f: memref<i1>, %g: complex<f32>, %h: memref<complex<f32>>) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> indexing_maps = [affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%b, %c : memref<3x2xi8>, memref<3xi8>) outs(%d : memref<2x3xi8>)
  linalg.select ins(%e, %c, %c : i1, memref<3xi8>, memref<3xi8>) outs(%c : memref<3xi8>)
  linalg.add ins(%e, %e : i1, i1) outs(%f : memref<i1>)
  linalg.div ins(%g, %g : complex<f32>, complex<f32>) outs(%h : memref<complex<f32>>)
  linalg.div_unsigned ins(%c, %c : memref<3xi8>, memref<3xi8>) outs(%c : memref<3xi8>)
  return
}

func.func @products(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>, %d: memref<4x2xi8>, %e: memref<4xi8>,
      %f: memref<2x3xi32>, %g: memref<5x3x2xi8>, %h: memref<5x4x3xi8>, %i: memref<4x3xi8>, %j: memref<2xi32>,
      %k: memref<?x?x?xi1>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>,
      affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>}
      ins(%d, %e : memref<4x2xi8>, memref<4xi8>) outs(%f : memref<2x3xi32>)
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>,
      affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%d, %g : memref<4x2xi8>, memref<5x3x2xi8>) outs(%h : memref<5x4x3xi8>)
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>,
      affine_map<(b, m, n, k) -> (m, n)>]
      ins(%d, %g : memref<4x2xi8>, memref<5x3x2xi8>) outs(%i : memref<4x3xi8>)
  linalg.contract indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]
      ins(%d, %e : memref<4x2xi8>, memref<4xi8>) outs(%j : memref<2xi32>)
  linalg.conv_1d_nwc_wcf <{strides = dense<2> : tensor<1xi64>}>
      ins(%k, %k : memref<?x?x?xi1>, memref<?x?x?xi1>) outs(%k : memref<?x?x?xi1>)
  return
}

func.func @softmax(%a: tensor<2x?xf32>, %b: tensor<2x3xf32>, %c: memref<2xf32>) {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<2x?xf32>) outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.softmax {note} dimension(0) ins(%c : memref<2xf32>) outs(%c : memref<2xf32>)
  return
}

func.func @tiles(%a: tensor<7x6xf32>, %b: f32, %c: index, %d: tensor<3x2x4x?xf32>, %e: tensor<7x3x2xf32>) {
  %0 = linalg.pack %a padding_value(%b : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %c]
      into %d : tensor<7x6xf32> -> tensor<3x2x4x?xf32>
  %1 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %e {note} : tensor<7x6xf32> -> tensor<7x3x2xf32>
  %2 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %c]
      into %a : tensor<3x2x4x?xf32> -> tensor<7x6xf32>
  return
}

func.func @winograd(%a: tensor<2x3x1x5xf32>, %b: tensor<6x1x5x2xf32>, %c: tensor<2x10x?x5xf32>,
      %d: tensor<4x4x4x?x2x5xf32>, %e: tensor<6x1x3x7x2x5xf32>, %f: tensor<2x6x7x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%a : tensor<2x3x1x5xf32>) outs(%b : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3)
      ins(%c : tensor<2x10x?x5xf32>) outs(%d : tensor<4x4x4x?x2x5xf32>) -> tensor<4x4x4x?x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_5)
      ins(%e : tensor<6x1x3x7x2x5xf32>) outs(%f : tensor<2x6x7x5xf32>) -> tensor<2x6x7x5xf32>
  return
}

func.func @functions(%a: memref<2xf32>, %b: f32) {
  linalg.abs ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.ceil ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.erf ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.exp ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.floor ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.log ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.negf ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.reciprocal ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.round ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.rsqrt ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.sqrt ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.square ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.tanh ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.add ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.sub ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.mul ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.div ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.max ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.min ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  linalg.powf ins(%a, %b : memref<2xf32>, f32) outs(%a : memref<2xf32>)
  return
}

func.func private @attributes() attributes {
  a = #linalg.unary_fn<tanh>, b = #linalg.binary_fn<max_signed>, c = #linalg.ternary_fn<select>,
  d = #linalg.iterator_type<reduction>
}
