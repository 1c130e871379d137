// RUN: opt %s --split-input-file

func.func @f() {
  linalg.yield
}

// -----

func.func @f() {
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : memref<2xf32>) {
  ^body(%x: f32):
    %0 = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : memref<2xf32>) {
  ^body(%x: f32):
    linalg.yield
  }
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : memref<2xf32>) {
  ^body(%x: i32):
    linalg.yield %x : i32
  }
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: i8, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : i8) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i + 1)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: memref<3xf32>, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: memref<3xf32>, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: memref<3xf32>, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: tensor<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : tensor<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: f32, %b: tensor<2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : f32) outs(%b : tensor<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return
}

// -----

func.func @f() {
  linalg.generic {indexing_maps = []}
  return
}

// -----

func.func @f() {
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} {}
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.copy ins(%a : memref<f32>) outs(%a : memref<f32>) {linalg.note}
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  linalg.copy ins(%a : vector<2xf32>) outs(%a : vector<2xf32>)
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.copy ins(%a, %a : memref<f32>) outs(%a : memref<f32>)
  return
}

// -----

func.func @f(%a: f32, %b: memref<f32>) {
  linalg.add ins(%a : f32) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: i8, %b: memref<i8>) {
  linalg.exp ins(%a : i8) outs(%b : memref<i8>)
  return
}

// -----

func.func @f(%a: i1, %b: memref<i1>) {
  linalg.sub ins(%a, %a : i1, i1) outs(%b : memref<i1>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: f32, %c: memref<2x2xf32>) {
  linalg.add ins(%a, %b : memref<2xf32>, f32) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.fill ins(%a : memref<f32>) outs(%a : memref<f32>)
  return
}

// -----

func.func @f(%a: f16, %b: memref<f32>) {
  linalg.fill ins(%a : f16) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: f32) {
  "linalg.fill"(%a) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    linalg.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @f(%a: memref<f32>) {
  "linalg.fill"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    linalg.yield
  }) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: f16, %b: memref<f32>) {
  "linalg.fill"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    linalg.yield
  }) : (f16, memref<f32>) -> ()
  return
}

// -----

func.func @f() {
  "linalg.conv_1d"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.elementwise kind=1 ins(%a : memref<f32>) outs(%a : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [1] ins(%a : memref<f32>) outs(%a : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<3xf32>) {
  linalg.conv_1d ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%b : memref<3xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>, %b: memref<?xf32>) {
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>}
      ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>, %b: memref<?xf32>) {
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<1xi32>}
      ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>, %b: memref<?xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<0> : tensor<1xi64>}
      ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  linalg.dot {linalg.memoized_indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  "linalg.dot"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^body(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %x, %z : f32
    linalg.yield %0 : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<?x?xf32>) {
  linalg.matmul indexing_maps = 1 ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>,
      affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: memref<?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>,
      affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<?x?xf32>, memref<?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
      affine_map<(m, n, k) -> (m, m)>] ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k)>, affine_map<(b, m, n, k) -> (k)>,
      affine_map<(b, m, n, k) -> (b, n, m)>] ins(%a, %a : memref<?xf32>, memref<?xf32>) outs(%b : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>, %b: memref<?xf32>, %c: memref<?x?xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (k)>,
      affine_map<(b, m, n, k) -> (m, n)>] ins(%a, %b : memref<?x?x?xf32>, memref<?xf32>) outs(%c : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  linalg.contract ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]
      ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>]
      ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
      ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%a : memref<2xf32>)
  return
}

// -----

func.func @f(%a: memref<?xf32>, %b: memref<2xf32>) {
  linalg.map { arith.negf } ins(%a : memref<?xf32>) outs(%b : memref<2xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.map ins(%a : memref<2xf32>) outs(%a : memref<2xf32>) (%x: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<2xi8>, %b: memref<2xf32>) {
  linalg.map ins(%a : memref<2xi8>) outs(%b : memref<2xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<2x2xf32>, %b: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x2xf32>) outs(%b : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2xf32>) outs(%b : memref<f32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<3xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%b : memref<3xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>, %c: memref<f32>) {
  linalg.reduce { arith.addf }
      ins(%a, %b : memref<2xf32>, memref<3xf32>) outs(%c, %c : memref<f32>, memref<f32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<i8>) {
  linalg.reduce ins(%a : memref<2xf32>) outs(%b : memref<i8>) dimensions = [0] (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<2x2xf32>) {
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>) permutation = [0, 0]
  return
}

// -----

func.func @f(%a: memref<2x2xf32>) {
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>) permutation = [0]
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2x3xf32>) {
  linalg.broadcast ins(%a : memref<2xf32>) outs(%b : memref<2x3xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2x3xf32>) {
  linalg.broadcast ins(%a : memref<2xf32>) outs(%b : memref<2x3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<2xf32>) outs(%b : memref<3xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.softmax dimension(1) ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xi8>) {
  linalg.softmax dimension(0) ins(%a : memref<2xf32>) outs(%b : memref<2xi8>)
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  linalg.softmax dimension(0) ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>)
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<?x0xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<8xf32> -> tensor<?x0xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<4x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %b : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<4x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2, 2] into %b : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<4x?xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<8xf32> -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: tensor<5x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<8xf32> -> tensor<5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: tensor<4x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: index, %c: tensor<4x?xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%b] into %c : tensor<7xf32> -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %b: i8, %c: tensor<4x2xf32>) {
  %0 = linalg.pack %a padding_value(%b : i8) inner_dims_pos = [0] inner_tiles = [2]
      into %c : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%a: tensor<4x3x2xf32>, %b: tensor<8x3xf32>) {
  %0 = linalg.unpack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2]
      into %b : tensor<4x3x2xf32> -> tensor<8x3xf32>
  return
}

// -----

func.func @f(%a: tensor<4x3x2xf32>, %b: tensor<8x3xf32>) {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
      into %b : tensor<4x3x2xf32> -> tensor<8x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x1x1x5xf32>, %b: tensor<1x1x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%a : tensor<2x1x1x5xf32>) outs(%b : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<4x4x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x6x6x5xf32>, %b: tensor<6x6x2x1x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_4_3)
      ins(%a : tensor<2x6x6x5xf32>) outs(%b : tensor<6x6x2x1x2x5xf32>) -> tensor<6x6x2x1x2x5xf32>
  return
}

// -----

func.func @f(%a: tensor<5x6x1x1x2x5xf32>, %b: tensor<2x4x4x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3)
      ins(%a : tensor<5x6x1x1x2x5xf32>) outs(%b : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return
}

// -----

func.func @f(%a: tensor<6x6x1x1x2x5xf32>, %b: tensor<2x4x8x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3)
      ins(%a : tensor<6x6x1x1x2x5xf32>) outs(%b : tensor<2x4x8x5xf32>) -> tensor<2x4x8x5xf32>
  return
}

// -----

func.func @f(%a: memref<f32>) {
  "linalg.elementwise"(%a, %a) <{kind = #linalg.elementwise_kind<exp>, operandSegmentSizes = array<i32: 1, 1>}> ({
  ^body(%x: f32, %y: f32):
    linalg.yield %x : f32
  }) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<f32>) {
  linalg.transpose ins(%a : memref<f32>) outs(%a : memref<f32>) dimensions = []
  return
}
