// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic
// RUN: opt %s --emit-bytecode | opt

// One op of each shape that upstream has a syntax for.
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!storage = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
!sampled = !spirv.sampled_image<!image>
!tile = !spirv.coopmatrix<8x8xf16, Subgroup, MatrixAcc>
!matrix = !spirv.matrix<2 x vector<2xf32>>
!pair = !spirv.struct<(i32, i32)>
!cell = !spirv.ptr<i32, Workgroup>
spirv.module @named Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel, Addresses], [SPV_KHR_float_controls]> attributes {
    spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.SpecConstant @on = true
  spirv.SpecConstant @size spec_id(2) = 3 : i32
  spirv.SpecConstantComposite @sizes (@size, @size) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @all (@size) : vector<4xi32>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") {constant} : !spirv.ptr<vector<3xi64>, Input>
  spirv.GlobalVariable @start initializer(@size) {location = 1 : i32} : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @block bind(1, 2) : !spirv.ptr<!spirv.struct<Named, (!matrix [0, MatrixStride=16, ColMajor], !spirv.rtarray<f32, stride=4> [32, BuiltIn=1]), Block>, StorageBuffer>
  spirv.func @outside(!cell {spirv.decoration = #spirv.decoration<Aliased>}) -> i32 "Pure|Const" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "outside", linkage_type = <Import>>}
  spirv.func @numbers(%i: i32, %x: f32, %v: vector<2xf32>, %m: !matrix, %b: i1) "None" {
    %0 = spirv.Constant -3 : si64
    %1 = spirv.Constant dense<[1.5, 2.5]> : vector<2xf32>
    %2 = spirv.Constant [[1 : i32], [2 : i32]] : !spirv.array<2 x !spirv.array<1 x i32>>
    %3 = spirv.Constant dense<1.0> : !tile
    %4 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x2xi8>
    %5 = spirv.EXT.ConstantCompositeReplicate [7 : i32] : vector<3xi32>
    %6 = spirv.Undef : !pair
    %7 = spirv.mlir.referenceof @size : i32
    %8 = spirv.SpecConstantOperation wraps "spirv.ISub"(%7, %7) : (i32, i32) -> i32
    %9 = spirv.FAdd %x, %x {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>} : f32
    %10 = spirv.GL.Sqrt %v : vector<2xf32> {relaxed_precision}
    %11 = spirv.GL.FClamp %x, %x, %x {relaxed_precision} : f32
    %12 = spirv.GL.FMix %x : f32, %x : f32, %x : f32 -> f32
    %13 = spirv.GL.Ldexp %x : f32, %i : i32 -> f32
    %14 = spirv.GL.Distance %v, %v : vector<2xf32>, vector<2xf32> -> f32
    %15 = spirv.GL.Length %v : vector<2xf32> -> f32
    %16 = spirv.GL.PackHalf2x16 %v : vector<2xf32> -> i32
    %17 = spirv.IAddCarry %i, %i : !pair
    %18 = spirv.ShiftLeftLogical %i, %0 : i32, si64
    %19 = spirv.BitFieldInsert %i, %i, %i, %i : i32, i32, i32
    %20 = spirv.BitFieldUExtract %i, %i, %i : i32, i32, i32
    %21 = spirv.FOrdLessThan %v, %v : vector<2xf32>
    %22 = spirv.IsNan %x : f32
    %23 = spirv.Select %b, %x, %x : i1, f32
    %24 = spirv.ConvertFToS %x : f32 to i32
    %25 = spirv.CompositeConstruct %i, %i : (i32, i32) -> !pair
    %26 = spirv.CompositeExtract %m[1 : i32, 0 : i32] : !matrix
    %27 = spirv.CompositeInsert %i, %25[1 : i32] : i32 into !pair
    %28 = spirv.VectorExtractDynamic %v[%i] : vector<2xf32>, i32
    %29 = spirv.VectorInsertDynamic %x, %v[%i] : vector<2xf32>, i32
    %30 = spirv.VectorShuffle [3 : i32, -1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    %31 = spirv.Dot %v, %v : vector<2xf32> -> f32
    %32 = spirv.SDotAccSat %i, %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    %33 = spirv.MatrixTimesVector %m, %v : !matrix, vector<2xf32> -> vector<2xf32>
    %34 = spirv.MatrixTimesScalar %m, %x : !matrix, f32
    %35 = spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f32) -> vector<2xf32>
    %36 = spirv.Transpose %m : !matrix -> !matrix
    spirv.Return
  }
  spirv.func @memory(%p: !cell, %i: i32, %s: !sampled, %w: !storage, %v: vector<2xf32>, %x: f32, %at: vector<2xi32>) "None" {
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi64>, Input>
    %1 = spirv.AccessChain %0[%i] : !spirv.ptr<vector<3xi64>, Input>, i32 -> !spirv.ptr<i64, Input>
    %2 = spirv.PtrAccessChain %p[%i] : !cell, i32 -> !cell
    %3 = spirv.Load "Workgroup" %p ["Volatile|Aligned", 4] : i32
    spirv.Store "Workgroup" %p, %i ["None"] : i32
    spirv.CopyMemory "Workgroup" %p, "Workgroup" %2 ["Aligned", 4], ["Volatile"] : i32
    %4 = spirv.AtomicIAdd <Device> <Acquire|WorkgroupMemory> %p, %i : !cell
    %5 = spirv.AtomicCompareExchange <Workgroup> <Release> <None> %p, %i, %i : !cell
    spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease>
    spirv.MemoryBarrier <Device>, <None>
    %6 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <Aligned>, 16 : !cell, i32 -> !tile
    spirv.KHR.CooperativeMatrixStore %p, %6, %i, <ColumnMajor> : !cell, !tile, i32
    %7 = spirv.KHR.CooperativeMatrixLength : !tile
    %8 = spirv.Image %s : !sampled
    %9 = spirv.ImageSampleExplicitLod %s, %v ["Lod"], %x : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    %10 = spirv.ImageFetch %8, %at : !image, vector<2xi32> -> vector<4xf32>
    spirv.ImageWrite %w, %at, %9 : !storage, vector<2xi32>, vector<4xf32>
    %11 = spirv.FunctionCall @outside(%p) : (!cell) -> i32
    %12 = spirv.Constant 4 : i32
    %13 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%12) : i32, i32 -> i32
    %14 = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %i, cluster_size(%12) : f32, i32, i32 -> f32
    %15 = spirv.GroupNonUniformShuffleUp <Subgroup> %x, %i : f32, i32
    %16 = spirv.GroupFMax <Workgroup> <Reduce> %x : f32
    %17 = spirv.GroupNonUniformElect <Subgroup> : i1
    %18 = spirv.Variable init(%12) : !spirv.ptr<i32, Function>
    spirv.mlir.selection control(Flatten) {
      spirv.Switch %i : i32, [default: ^merge, -1: ^case(%x : f32)]
    ^case(%unused: f32):
      spirv.BranchConditional %17 [3, 1], ^merge, ^dead
    ^dead:
      spirv.Kill
    ^merge:
      spirv.mlir.merge
    }
    spirv.Branch ^end
  ^end:
    spirv.Unreachable
  }
}
