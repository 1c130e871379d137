//! The comments that tell what a function takes and gives.

use anyhow::{Context, Result, ensure};
use mirlo::{FloatKind, Module, Type, TypeKind};

const TAKES: &str = "// TAKES:";
pub(super) const GIVES: &str = "// GIVES:";
const WITHIN: &str = "// WITHIN:";

pub(super) struct Call {
    pub(super) function: String,
    pub(super) arguments: Vec<Tensor>,
    pub(super) results: Vec<Tensor>,
    /// The relative error that is allowed. Without one, even the sign of a zero must be right.
    tolerance: Option<f64>,
}

pub(super) struct Tensor {
    /// Its type in the lowered function, which may be dynamic.
    pub(super) declared: String,
    pub(super) ty: String,
    pub(super) literal: String,
    pub(super) shape: Vec<i64>,
    /// The type of an element, or of its two parts.
    pub(super) scalar: String,
    pub(super) width: u32,
    pub(super) is_complex: bool,
    float: Option<FloatKind>,
    /// The bits of each scalar.
    bits: Vec<u64>,
}

impl Call {
    /// The calls that `text` describes, with the types that `lowered` has.
    pub(super) fn all(text: &str, lowered: &Module) -> Result<Vec<Self>> {
        let (mut calls, mut comments) = (Vec::new(), Vec::new());
        for line in text.lines().map(str::trim) {
            if line.starts_with("//") {
                comments.push(line);
                continue;
            }
            if comments.iter().any(|comment| comment.starts_with(GIVES)) {
                calls.push(Self::new(&comments, line, lowered).with_context(|| format!("at `{line}`"))?);
            }
            comments.clear();
        }
        Ok(calls)
    }

    fn new(comments: &[&str], line: &str, lowered: &Module) -> Result<Self> {
        let function = line.split(['@', '(']).nth(1).context("no function follows the comments")?;
        let ty = lowered.root().symbol(function).and_then(|op| op.property("function_type")?.as_type()?.as_function());
        let (inputs, outputs) = ty.context("there is no such function")?;
        let after =
            |prefix: &'static str| comments.iter().filter_map(move |line| Some(line.strip_prefix(prefix)?.trim()));
        let tensors = |prefix, types: &[Type]| {
            ensure!(after(prefix).count() == types.len(), "it needs {} lines '{prefix}'", types.len());
            after(prefix).zip(types).map(|(text, &ty)| Tensor::new(text, lowered.at(ty).to_string())).collect()
        };
        Ok(Self {
            function: function.to_owned(),
            arguments: tensors(TAKES, inputs)?,
            results: tensors(GIVES, outputs)?,
            tolerance: after(WITHIN).next().map(str::parse).transpose()?,
        })
    }

    /// Takes the sizes and the bits of each result from what the driver printed.
    pub(super) fn judge(&self, printed: &mut impl Iterator<Item = u64>) -> Result<()> {
        let mut faults = Vec::new();
        for (index, result) in self.results.iter().enumerate() {
            let shape: Vec<i64> = printed.take(result.shape.len()).map(u64::cast_signed).collect();
            let bits: Vec<u64> = printed.take(result.bits.len()).collect();
            if shape != result.shape || bits.len() != result.bits.len() {
                faults.push(format!("result #{index} has the shape {shape:?}"));
            }
            for (place, (&found, &wanted)) in bits.iter().zip(&result.bits).enumerate() {
                let numbers = result.float.map(|kind| [found, wanted].map(|bits| kind.to_f64(bits.into())));
                let is_close = |[found, wanted]: [f64; 2]| {
                    let is_within =
                        |tolerance| wanted.is_finite() && (found - wanted).abs() <= tolerance * wanted.abs();
                    (found.is_nan() && wanted.is_nan()) || self.tolerance.is_some_and(is_within)
                };
                if found != wanted && !numbers.is_some_and(is_close) {
                    let shown = |[found, wanted]: [f64; 2]| format!("{found:e}, not {wanted:e}");
                    let shown = numbers.map_or_else(|| format!("{found:#x}, not {wanted:#x}"), shown);
                    faults.push(format!("number {place} of result #{index} is {shown}"));
                }
            }
        }
        ensure!(faults.is_empty(), "in @{}, {}", self.function, faults.join("; "));
        Ok(())
    }
}

impl Tensor {
    fn new(text: &str, declared: String) -> Result<Self> {
        let (values, ty) = text.split_once(" : ").unwrap_or((text, &declared));
        let (literal, ty) = (format!("dense<{values}> : {ty}"), ty.to_owned());
        let holder = Module::parse(format!("module attributes {{test.value = {literal}}} {{}}"))?;
        let value = holder.root().attribute("test.value");
        let (dense, shape) = value.and_then(|value| value.as_dense().zip(value.ty()?.shape())).context("no numbers")?;
        let (scalar, is_complex) = match dense.element_type().kind() {
            TypeKind::Complex(part) => (holder.at(part), true),
            _ => (dense.element_type(), false),
        };
        let width = scalar.bit_width().context("the elements have no width")?;
        let parts = (0..dense.len()).flat_map(|index| dense.element_bytes(index).chunks(width.div_ceil(8) as usize));
        let bits = parts.map(|bytes| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)));
        let bits = bits.map(|bits| bits & (u64::MAX >> (64 - width))).collect();
        let (float, scalar) = (scalar.as_float(), scalar.to_string());
        Ok(Self { declared, ty, literal, shape: shape.to_vec(), scalar, width, is_complex, float, bits })
    }
}
