//! What each pointwise op does to one element, in arith, math and complex.
//!
//! Values are signless here. Where a function takes an `element`, that is their type as HLO has it.

mod compare;
mod convert;
mod floats;
mod integers;
mod table;

use mirlo_core::{Builder, Op, OpRef, Type, Value};
use mirlo_stablehlo::stablehlo::{CompareRef, ComparisonDirection, ComparisonType, ReducePrecisionRef};
use mirlo_transform::Decline;
use smallvec::SmallVec;

pub(crate) use self::compare::{comparison, total};
pub(crate) use self::convert::{concatenate_bits, conversion, reinterpretation};
pub(crate) use self::table::Function;
pub(crate) use crate::code::compute;
use crate::code::{Number, width_of};
use crate::lowering::is_source;
use crate::special::Special;
use crate::types::element_of;

/// What an op does, with its properties.
enum Rule {
    Function(Function),
    Special(&'static Special),
    Select,
    Convert(Type),
    Bitcast(Type),
    Compare(ComparisonDirection, Option<ComparisonType>),
    ReducePrecision { exponent_bits: i64, mantissa_bits: i64 },
}

impl Rule {
    fn of(op: OpRef<'_>) -> Option<Self> {
        if !is_source(&op.dialect()) {
            return None;
        }
        let result = op.result_types().next().map(element_of)?;
        let width = |element| width_of(op.ir().at(element));
        Some(match op.name().without_dialect() {
            b"select" => Self::Select,
            b"convert" => Self::Convert(result),
            b"bitcast_convert" if width(element_of(op.operand(0).ty())) == width(result) => Self::Bitcast(result),
            b"compare" => CompareRef::like(op).map(|op| Self::Compare(op.comparison_direction(), op.compare_type()))?,
            b"reduce_precision" => {
                let op = ReducePrecisionRef::like(op)?;
                Self::ReducePrecision { exponent_bits: op.exponent_bits(), mantissa_bits: op.mantissa_bits() }
            }
            name => Function::named(name).map(Self::Function).or_else(|| Special::named(name).map(Self::Special))?,
        })
    }

    fn apply<'c>(self, operands: &[Number<'c>]) -> Number<'c> {
        let x = operands[0];
        match self {
            Self::Function(function) => function.apply(operands),
            Self::Special(function) => function.apply(operands),
            Self::Select => x.select(operands[1], operands[2]),
            Self::Convert(element) => x.convert(element),
            Self::Bitcast(element) => x.bitcast(element),
            Self::Compare(direction, Some(ComparisonType::Totalorder)) => total(direction, x, operands[1]),
            Self::Compare(direction, _) => x.compare(direction, operands[1]),
            Self::ReducePrecision { exponent_bits, mantissa_bits } => {
                floats::reduce_precision(x, exponent_bits, mantissa_bits)
            }
        }
    }
}

/// Builds what `op` does to one element of each operand, or nothing if it is not pointwise.
pub(crate) fn of_op(builder: &mut Builder<'_>, op: Op, operands: &[Value]) -> Result<Option<Value>, Decline> {
    let Some(rule) = Rule::of(builder.at(op)) else { return Ok(None) };
    let elements: SmallVec<[Type; 3]> = builder.at(op).operand_types().map(element_of).collect();
    let value = compute(builder, |code| {
        let operands = operands.iter().zip(elements).map(|(&value, element)| code.value(value, element));
        rule.apply(&operands.collect::<SmallVec<[_; 3]>>())
    });
    value.map(Some)
}

pub(crate) fn convert(builder: &mut Builder<'_>, value: Value, from: Type, to: Type) -> Result<Value, Decline> {
    compute(builder, |code| code.value(value, from).convert(to))
}

pub(crate) fn number(builder: &mut Builder<'_>, element: Type, number: f64) -> Result<Value, Decline> {
    compute(builder, |code| code.number(element, number))
}
