//! A program from the middle of a compiler: linalg on tensors beside loops over buffers, with locations.
//!
//! Shapes, constants and expressions are random, so that caches fare no better than on real files. Some of the
//! arithmetic repeats itself or is constant, which gives the passes work.

use std::io::{Result, Write};

use fastrand::Rng;

pub(super) const DIALECTS: [&str; 6] = ["arith", "func", "linalg", "memref", "scf", "tensor"];

pub(super) fn many_functions(out: &mut dyn Write, ops: usize) -> Result<()> {
    let mut program = Program::new(out);
    while program.ops < ops {
        let size = 16 << program.random.usize(..6);
        program.function(size)?;
    }
    Ok(())
}

pub(super) fn one_function(out: &mut dyn Write, ops: usize) -> Result<()> {
    Program::new(out).function(ops)
}

struct Program<'a> {
    out: &'a mut dyn Write,
    random: Rng,
    ops: usize,
    values: usize,
    /// The element type of the current function.
    float: &'static str,
    /// The location of the latest op, which the next is likely to share.
    place: String,
}

impl<'a> Program<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { out, random: Rng::with_seed(1), ops: 0, values: 0, float: "f32", place: "unknown".into() }
    }

    fn function(&mut self, ops: usize) -> Result<()> {
        self.float = self.pick(&["f32", "f32", "f16", "bf16", "f64"]);
        let (float, rows, end) = (self.float, self.extent(), self.ops + ops);
        let parameters =
            format!("%input: tensor<{rows}x?x{float}>, %buffer: memref<?x?x{float}>, %n: index, %x: {float}");
        writeln!(self.out, "func.func @stage{}({parameters}) -> (tensor<{rows}x?x{float}>, {float}) {{", self.ops)?;
        let (mut tensor, mut scalar) = ("%input".to_owned(), "%x".to_owned());
        while self.ops < end {
            match self.random.usize(..3) {
                0 => {
                    let depth = self.random.usize(..3);
                    scalar = self.nest(&scalar, "%n", depth)?;
                }
                _ => tensor = self.layer(&tensor, rows, &scalar)?,
            }
        }
        self.end(&format!("return {tensor}, {scalar} : tensor<{rows}x?x{float}>, {float}"))?;
        self.end("}")
    }

    /// Multiplies two slices of `whole`, maps the product, and puts that back.
    fn layer(&mut self, whole: &str, rows: usize, scale: &str) -> Result<String> {
        let (float, inner, columns) = (self.float, self.extent(), self.extent());
        let [all, left, right, result] = [(rows, 0), (rows, inner), (inner, columns), (rows, columns)]
            .map(|(rows, columns)| format!("tensor<{rows}x{columns}x{float}>").replace("x0x", "x?x"));
        let slice =
            self.op(&format!("tensor.extract_slice {whole}[0, %n] [{rows}, {inner}] [1, 1] : {all} to {left}"))?;
        let number = self.number();
        let weights = self.op(&format!("arith.constant dense<{number:?}> : {right}"))?;
        let (zero, empty) =
            (self.op(&format!("arith.constant 0.0 : {float}"))?, self.op(&format!("tensor.empty() : {result}"))?);
        let sum = self.op(&format!("linalg.fill ins({zero} : {float}) outs({empty} : {result}) -> {result}"))?;
        let product = self.op(&format!(
            "linalg.matmul ins({slice}, {weights} : {left}, {right}) outs({sum} : {result}) -> {result}"
        ))?;

        let ([mapped, element, unused], identity) = ([(); 3].map(|()| self.name()), "affine_map<(i, j) -> (i, j)>");
        let traits =
            format!(r#"{{indexing_maps = [{identity}, {identity}], iterator_types = ["parallel", "parallel"]}}"#);
        writeln!(self.out, "{mapped} = linalg.generic {traits} ins({product} : {result}) outs({empty} : {result}) {{")?;
        writeln!(self.out, "^body({element}: {float}, {unused}: {float}):")?;
        let value = self.expression(vec![element, scale.to_owned()])?;
        self.end(&format!("linalg.yield {value} : {float}"))?;
        self.end(&format!("}} -> {result}"))?;
        self.op(&format!(
            "tensor.insert_slice {mapped} into {whole}[0, 0] [{rows}, {columns}] [1, 1] : {result} into {all}"
        ))
    }

    /// A loop over the buffer that carries a number, with `depth` more inside it.
    fn nest(&mut self, initial: &str, outer: &str, depth: usize) -> Result<String> {
        let (float, [result, index, carried]) = (self.float, [(); 3].map(|()| self.name()));
        let (zero, step) = (self.op("arith.constant 0 : index")?, 1 << self.random.usize(..3));
        let step = self.op(&format!("arith.constant {step} : index"))?;
        let head = format!("scf.for {index} = {zero} to %n step {step} iter_args({carried} = {initial}) -> {float}");
        writeln!(self.out, "{result} = {head} {{")?;
        let operator = self.pick(&["addi", "muli", "remui"]);
        let column = self.op(&format!("arith.{operator} {index}, {step} : index"))?;
        let loaded = self.op(&format!("memref.load %buffer[{outer}, {column}] : memref<?x?x{float}>"))?;
        let mut value = self.expression(vec![carried, loaded])?;
        if depth > 0 {
            value = self.nest(&value, &index, depth - 1)?;
        }
        self.end(&format!("memref.store {value}, %buffer[{outer}, {index}] : memref<?x?x{float}>"))?;
        self.end(&format!("scf.yield {value} : {float}"))?;
        self.end("}").map(|()| result)
    }

    /// Combines `values`, each step using the one before, and gives the last.
    fn expression(&mut self, mut values: Vec<String>) -> Result<String> {
        let (float, mut last) = (self.float, values[0].clone());
        for _ in 0..self.random.usize(2..8) {
            let operator = self.pick(&["addf", "addf", "mulf", "mulf", "subf", "divf", "minimumf"]);
            let known = values[self.random.usize(..values.len())].clone();
            let other = match self.random.usize(..8) {
                0 | 1 => self.constant()?,
                2 => {
                    let (a, b) = (self.constant()?, self.constant()?);
                    self.op(&format!("arith.mulf {a}, {b} : {float}"))?
                }
                3 => {
                    let sum = format!("arith.addf {known}, {last} : {float}");
                    let (a, b) = (self.op(&sum)?, self.op(&sum)?);
                    self.op(&format!("arith.mulf {a}, {b} : {float}"))?
                }
                4 => {
                    let is_less = self.op(&format!("arith.cmpf olt, {known}, {last} : {float}"))?;
                    self.op(&format!("arith.select {is_less}, {known}, {last} : {float}"))?
                }
                _ => known,
            };
            let flags = self.pick(&["", "", " fastmath<contract>"]);
            last = self.op(&format!("arith.{operator} {last}, {other}{flags} : {float}"))?;
            values.push(last.clone());
        }
        Ok(last)
    }

    fn constant(&mut self) -> Result<String> {
        let number = self.number();
        self.op(&format!("arith.constant {number:?} : {}", self.float))
    }

    fn op(&mut self, text: &str) -> Result<String> {
        let name = self.name();
        self.end(&format!("{name} = {text}")).map(|()| name)
    }

    /// Writes the last line of an op.
    fn end(&mut self, text: &str) -> Result<()> {
        if self.random.usize(..6) == 0 {
            let [callee, caller] = [(); 2].map(|()| {
                format!(
                    r#""model/part{}.py":{}:{}"#,
                    self.random.u8(..50),
                    self.random.u16(1..800),
                    self.random.u8(1..60)
                )
            });
            self.place = match self.random.usize(..4) {
                0 => format!(r#""block{}"(callsite({callee} at {caller}))"#, self.random.u16(..5000)),
                _ => callee,
            };
        }
        self.ops += 1;
        writeln!(self.out, "{text} loc({})", self.place)
    }

    fn name(&mut self) -> String {
        self.values += 1;
        format!("%{}", self.values)
    }

    /// Half of all constants are one of a few.
    fn number(&mut self) -> f32 {
        let most = self.pick(&[3, 2000]);
        f32::from(self.random.u16(1..=most)) / 2.0
    }

    fn extent(&mut self) -> usize {
        self.pick(&[2, 3, 5]) << self.random.usize(..8)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }
}
