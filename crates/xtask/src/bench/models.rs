//! The inputs that are not the [program](super::program): weights, a shader, and a network in StableHLO.

use std::io::{Result, Write};

use fastrand::Rng;

/// A function with `count` random constants of 2.5 MiB each.
pub(super) fn weights(out: &mut dyn Write, count: usize) -> Result<()> {
    const TYPE: &str = "tensor<640x1024xi32>";
    let mut random = Rng::with_seed(2);
    writeln!(out, "func.func @sum(%s0: {TYPE}) -> {TYPE} {{")?;
    for index in 0..count {
        // One row of noise, repeated, is as good as any to a tool that only carries it along.
        let row: String = (0..512).map(|_| format!("{:016X}", random.u64(..))).collect();
        write!(out, "%w{index} = arith.constant dense<\"0x")?;
        (0..640).try_for_each(|_| out.write_all(row.as_bytes()))?;
        writeln!(out, "\"> : {TYPE}\n%s{} = arith.addi %s{index}, %w{index} : {TYPE}", index + 1)?;
    }
    writeln!(out, "return %s{count} : {TYPE}\n}}")
}

/// Functions that each update a buffer in a loop, in upstream's form.
pub(super) fn shader(out: &mut dyn Write, ops: usize) -> Result<()> {
    const BUFFER: &str = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>";
    const ELEMENT: &str = "!spirv.ptr<f32, StorageBuffer>";
    let (mut random, mut written) = (Rng::with_seed(3), 0);
    writeln!(out, "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{")?;
    writeln!(out, "spirv.GlobalVariable @data bind(0, 0) : {BUFFER}")?;
    while written < ops {
        let steps = random.usize(4..40);
        writeln!(
            out,
            r#"spirv.func @update{written}(%count: i32, %v0: f32) "None" {{
                %data = spirv.mlir.addressof @data : {BUFFER}
                %zero = spirv.Constant 0 : i32
                spirv.mlir.loop {{
                  spirv.Branch ^header(%zero : i32)
                ^header(%i: i32):
                  %is_inside = spirv.ULessThan %i, %count : i32
                  spirv.BranchConditional %is_inside, ^body, ^exit
                ^body:"#
        )?;
        for step in 0..steps {
            let (offset, operator) = (random.u8(..), ["FAdd", "FMul", "FSub", "GL.FMax"][random.usize(..4)]);
            writeln!(
                out,
                r#"%c{step} = spirv.Constant {offset} : i32
                   %i{step} = spirv.IAdd %i, %c{step} : i32
                   %p{step} = spirv.AccessChain %data[%zero, %i{step}] : {BUFFER}, i32, i32 -> {ELEMENT}
                   %e{step} = spirv.Load "StorageBuffer" %p{step} : f32
                   %v{next} = spirv.{operator} %v{step}, %e{step} : f32
                   spirv.Store "StorageBuffer" %p{step}, %v{next} : f32"#,
                next = step + 1
            )?;
        }
        writeln!(
            out,
            "spirv.Branch ^latch
             ^latch:
               %one = spirv.Constant 1 : i32
               %next = spirv.IAdd %i, %one : i32
               spirv.Branch ^header(%next : i32)
             ^exit:
               spirv.mlir.merge
             }}
             spirv.Return
             }}"
        )?;
        written += 6 * steps + 13;
    }
    writeln!(out, "spirv.func @main() \"None\" {{ spirv.Return }}\nspirv.EntryPoint \"GLCompute\" @main\n}}")
}

/// Dense layers of random widths, each with a softmax.
pub(super) fn network(out: &mut dyn Write, ops: usize) -> Result<()> {
    const ROWS: &str = "tensor<8xf32>";
    let (mut random, mut before, layers) = (Rng::with_seed(4), 64, ops / 11);
    writeln!(out, "func.func @main(%x0: tensor<8x64xf32>) -> tensor<8x64xf32> {{")?;
    for i in 0..layers {
        let width = if i + 1 == layers { 64 } else { 16 * random.usize(1..32) };
        let [input, weights, output] =
            [(8, before), (before, width), (8, width)].map(|(rows, columns)| format!("tensor<{rows}x{columns}xf32>"));
        let reduction = format!("across dimensions = [1] : ({output}, tensor<f32>) -> {ROWS}");
        writeln!(
            out,
            "%w{i} = stablehlo.constant dense<{scale:?}> : {weights}
             %d{i} = stablehlo.dot_general %x{i}, %w{i}, contracting_dims = [1] x [0] : ({input}, {weights}) -> {output}
             %t{i} = stablehlo.tanh %d{i} : {output}
             %e{i} = stablehlo.exponential %t{i} : {output}
             %z{i} = stablehlo.constant dense<0.0> : tensor<f32>
             %s{i} = stablehlo.reduce(%e{i} init: %z{i}) applies stablehlo.add {reduction}
             %b{i} = stablehlo.broadcast_in_dim %s{i}, dims = [0] : ({ROWS}) -> {output}
             %q{i} = stablehlo.divide %e{i}, %b{i} : {output}
             %x{next} = stablehlo.add %q{i}, %d{i} : {output}",
            scale = f32::from(random.u8(1..)) / 64.0,
            next = i + 1
        )?;
        before = width;
    }
    writeln!(out, "return %x{layers} : tensor<8x64xf32>\n}}")
}
