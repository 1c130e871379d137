//! The bodies of named ops. One is planned first, which checks the types and changes nothing, and then built.

use std::cmp::Ordering;

use mirlo_core::{
    AttrRef, BlockPosition, Ir, Location, Position, Region, Signedness, Type, TypeKind, TypeRef, Value, ValueRef,
};
use mirlo_define::{Enumeration, Error};
use smallvec::SmallVec;

use super::ElementwiseKind::{self, *};
use super::TypeFn::{self, CastSigned, CastUnsigned};
use super::structured::scalar_of;
use super::table::Body;
use crate::shared::element_or_self;

/// The ops of a body.
pub(super) struct Plan {
    arguments: SmallVec<[Type; 5]>,
    steps: SmallVec<[Step; 4]>,
    yielded: Scalar,
}

/// A value of a plan. The arguments are numbered first, and then the results of the steps.
#[derive(Clone, Copy)]
struct Scalar {
    number: usize,
    ty: Type,
}

struct Step {
    name: &'static str,
    operands: SmallVec<[Scalar; 3]>,
    property: Option<(&'static str, Number)>,
    ty: Type,
}

#[derive(Clone, Copy)]
enum Number {
    I64(i64),
    /// One of the type of the step's result.
    Float(f64),
}

/// The columns of [`scalar_ops`].
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Float,
    Integer,
    Bool,
    Complex,
}

/// The op that computes a function for each class of types, if there is one.
#[rustfmt::skip]
fn scalar_ops(function: ElementwiseKind) -> [&'static str; 4] {
    match function {
        Abs         => ["math.absf",      "",            "",            ""],
        Ceil        => ["math.ceil",      "",            "",            ""],
        Erf         => ["math.erf",       "",            "",            ""],
        Exp         => ["math.exp",       "",            "",            ""],
        Floor       => ["math.floor",     "",            "",            ""],
        Log         => ["math.log",       "",            "",            ""],
        Negf        => ["arith.negf",     "",            "",            ""],
        Reciprocal  => ["arith.divf",     "",            "",            ""],
        Round       => ["math.round",     "",            "",            ""],
        Rsqrt       => ["math.rsqrt",     "",            "",            ""],
        Sqrt        => ["math.sqrt",      "",            "",            ""],
        Square      => ["arith.mulf",     "",            "",            ""],
        Tanh        => ["math.tanh",      "",            "",            ""],
        Add         => ["arith.addf",     "arith.addi",  "arith.ori",   "complex.add"],
        Sub         => ["arith.subf",     "arith.subi",  "",            "complex.sub"],
        Mul         => ["arith.mulf",     "arith.muli",  "arith.andi",  "complex.mul"],
        Div         => ["arith.divf",     "arith.divsi", "",            "complex.div"],
        DivUnsigned => ["",               "arith.divui", "",            ""],
        MaxSigned   => ["arith.maximumf", "arith.maxsi", "arith.maxsi", ""],
        MinSigned   => ["arith.minimumf", "arith.minsi", "arith.minsi", ""],
        MaxUnsigned => ["",               "arith.maxui", "",            ""],
        MinUnsigned => ["",               "arith.minui", "",            ""],
        Powf        => ["math.powf",      "",            "",            ""],
        Select      => ["arith.select"; 4],
    }
}

impl Body {
    /// Replaces [`Body::ApplyKind`] with what the property `kind` says.
    pub(super) fn with_kind(self, kind: impl FnOnce() -> Option<ElementwiseKind>) -> Self {
        if self == Self::ApplyKind { kind().map_or(self, Self::Apply) } else { self }
    }

    /// How many inputs it takes, unless that is open.
    pub(super) fn input_count(self) -> Option<usize> {
        Some(match self {
            Self::Written | Self::ApplyKind => return None,
            Self::Input | Self::Convert => 1,
            Self::Apply(function) if function.bits() < Add.bits() => 1,
            Self::Apply(Select) | Self::Random => 3,
            Self::Apply(_) | Self::Products | Self::CastProducts | Self::Pool(_) => 2,
            Self::QuantizedProducts => 4,
        })
    }
}

impl Plan {
    /// Plans the body of an op with these operands, of which `outputs` are outputs, and with these properties.
    pub(super) fn new<'a>(
        ir: &'a Ir,
        body: Body,
        operands: impl Iterator<Item = ValueRef<'a>>,
        outputs: usize,
        property: impl Fn(&str) -> Option<AttrRef<'a>>,
    ) -> Result<Self, Error> {
        let body = body.with_kind(|| ElementwiseKind::of(property("kind")?));
        let count = body.input_count().ok_or_else(|| Error::new("has no implicit body"))?;
        let arguments: SmallVec<[Type; 5]> = operands.map(|operand| scalar_of(operand.ty()).id()).collect();
        if (arguments.len(), outputs) != (count + 1, 1) {
            let inputs = arguments.len() - outputs;
            return Err(Error::new(format_args!("needs {count} ins and 1 outs, but has {inputs} and {outputs}")));
        }
        let scalars: SmallVec<[_; 5]> =
            arguments.iter().enumerate().map(|(number, &ty)| Scalar { number, ty }).collect();
        let cast = match body {
            Body::Convert | Body::CastProducts => property("cast").and_then(TypeFn::of).unwrap_or(CastSigned),
            Body::Pool(MaxUnsigned | MinUnsigned) => CastUnsigned,
            _ => CastSigned,
        };
        let mut planner = Planner { ir, cast, first: scalars.len(), steps: SmallVec::new() };
        let (yielded, out) = (planner.body(body, &scalars[..count], scalars[count])?, scalars[count]);
        if yielded.ty != out.ty {
            let (found, wanted) = (ir.at(yielded.ty), ir.at(out.ty));
            return Err(Error::new(format_args!("computes {found}, but its output holds {wanted}")));
        }
        Ok(Self { arguments, steps: planner.steps, yielded })
    }

    /// Adds the block to `region`.
    pub(super) fn build(&self, ir: &mut Ir, region: Region, location: Location) -> Result<(), mirlo_core::Error> {
        let block = ir.create_block();
        ir.move_block(block, BlockPosition::End(region));
        let mut values: SmallVec<[Value; 8]> =
            self.arguments.iter().map(|&ty| ir.add_argument(block, ty, location)).collect();
        let mut builder = ir.builder(Position::End(block));
        builder.locate_at(location);
        for step in &self.steps {
            let property = match step.property {
                Some((name, Number::I64(value))) => Some((name, builder.integer_attr(Type::I64, value)?)),
                Some((name, Number::Float(value))) => Some((name, builder.float_attr(step.ty, value)?)),
                None => None,
            };
            let op = builder.op(step.name).operands(step.operands.iter().map(|operand| values[operand.number]));
            let op = if let Some((name, value)) = property { op.property(name, value) } else { op };
            values.push(op.results([step.ty]).value());
        }
        builder.op("linalg.yield").operands([values[self.yielded.number]]).build();
        Ok(())
    }
}

struct Planner<'a> {
    ir: &'a Ir,
    cast: TypeFn,
    /// The number of the first step's result.
    first: usize,
    steps: SmallVec<[Step; 4]>,
}

type Planned = Result<Scalar, Error>;

impl Planner<'_> {
    fn body(&mut self, body: Body, inputs: &[Scalar], out: Scalar) -> Planned {
        match body {
            Body::Written | Body::ApplyKind | Body::Input => Ok(inputs[0]),
            Body::Convert => self.convert(inputs[0], out.ty),
            Body::Apply(function) => self.apply(function, inputs),
            Body::Random => self.random(inputs[0], inputs[1], inputs[2], out.ty),
            Body::Pool(function) => {
                let element = self.convert(inputs[0], out.ty)?;
                self.apply(function, &[out, element])
            }
            Body::Products | Body::CastProducts | Body::QuantizedProducts => {
                let mut factor = |side: usize| {
                    let element = self.convert(inputs[side], out.ty)?;
                    let Some(&zero_point) = inputs.get(side + 2) else { return Ok(element) };
                    let zero_point = self.convert(zero_point, out.ty)?;
                    self.apply(Sub, &[element, zero_point])
                };
                let factors = [factor(0)?, factor(1)?];
                let product = self.apply(Mul, &factors)?;
                self.apply(Add, &[out, product])
            }
        }
    }

    /// Two rounds of a linear congruential generator, one for each loop, scaled from all of `i32` to the range.
    fn random(&mut self, least: Scalar, greatest: Scalar, seed: Scalar, ty: Type) -> Planned {
        let offset = self.integer(i32::MAX.into(), Type::F64)?;
        let [column, row] = [1, 0].map(|dim| {
            let index = self.leaf("linalg.index", ("dim", Number::I64(dim)), Type::INDEX);
            self.convert(index, Type::I32)
        });
        let mut state = seed;
        for index in [row?, column?] {
            state = self.apply(Add, &[index, state])?;
            for (function, constant) in [(Mul, 1_103_515_245), (Add, 12_345)] {
                let constant = self.integer(constant, Type::I32)?;
                state = self.apply(function, &[state, constant])?;
            }
        }
        let state = self.convert(state, Type::F64)?;
        let (positive, range) = (self.apply(Add, &[offset, state])?, self.apply(Sub, &[greatest, least])?);
        let unit = self.float(2.328_306_4e-10, Type::F64);
        let scale = self.apply(Mul, &[range, unit])?;
        let scaled = self.apply(Mul, &[positive, scale])?;
        let number = self.apply(Add, &[scaled, least])?;
        self.convert(number, ty)
    }

    fn apply(&mut self, function: ElementwiseKind, operands: &[Scalar]) -> Planned {
        let (ir, last) = (self.ir, operands[operands.len() - 1]);
        let name = match operands {
            [condition, first, _] if element_or_self(ir.at(condition.ty)) == Type::I1 && first.ty == last.ty => {
                scalar_ops(function)[0]
            }
            [first] | [first, _] if first.ty == last.ty => {
                class(ir.at(last.ty)).map_or("", |class| scalar_ops(function)[class as usize])
            }
            _ => "",
        };
        if name.is_empty() {
            let types: Vec<String> = operands.iter().map(|operand| ir.at(operand.ty).to_string()).collect();
            let (function, types) = (function.names().collect::<String>(), types.join(" and "));
            return Err(Error::new(format_args!("cannot apply '{function}' to {types}")));
        }
        Ok(match function {
            Square => self.step(name, &[last, last], last.ty),
            Reciprocal => {
                let one = self.float(1.0, last.ty);
                self.step(name, &[one, last], last.ty)
            }
            _ => self.step(name, operands, last.ty),
        })
    }

    fn convert(&mut self, value: Scalar, ty: Type) -> Planned {
        use Class::{Bool, Complex, Float, Integer};
        if value.ty == ty {
            return Ok(value);
        }
        let (from, to) = (self.ir.at(value.ty), self.ir.at(ty));
        let by_sign = |signed, unsigned| if self.cast == CastSigned { signed } else { unsigned };
        let name = match (class(from), class(to), to.bit_width().cmp(&from.bit_width())) {
            (None, Some(Integer | Bool), _) if from == Type::INDEX => "arith.index_cast",
            (Some(Integer | Bool), Some(Integer | Bool), Ordering::Greater) => by_sign("arith.extsi", "arith.extui"),
            (Some(Integer | Bool), Some(Integer | Bool), _) => "arith.trunci",
            (Some(Integer | Bool), Some(Float), _) => by_sign("arith.sitofp", "arith.uitofp"),
            (Some(Float), Some(Integer | Bool), _) => by_sign("arith.fptosi", "arith.fptoui"),
            (Some(Float), Some(Float), Ordering::Greater) => "arith.extf",
            (Some(Float), Some(Float), Ordering::Less) => "arith.truncf",
            (Some(_), Some(Complex), _) => return self.make_complex(value, ty),
            _ => return Err(Error::new(format_args!("cannot convert {from} to {to}"))),
        };
        Ok(self.step(name, &[value], ty))
    }

    fn make_complex(&mut self, value: Scalar, ty: Type) -> Planned {
        let part = part_of(self.ir.at(ty)).map_or(ty, Type::from);
        let parts = match part_of(self.ir.at(value.ty)) {
            Some(given) => {
                let [real, imaginary] = ["complex.re", "complex.im"].map(|name| self.step(name, &[value], given.id()));
                [self.convert(real, part)?, self.convert(imaginary, part)?]
            }
            None => [self.convert(value, part)?, self.float(0.0, part)],
        };
        Ok(self.step("complex.create", &parts, ty))
    }

    fn integer(&mut self, value: i64, ty: Type) -> Planned {
        let constant = self.leaf("arith.constant", ("value", Number::I64(value)), Type::I64);
        self.convert(constant, ty)
    }

    fn float(&mut self, value: f64, ty: Type) -> Scalar {
        self.leaf("arith.constant", ("value", Number::Float(value)), ty)
    }

    fn leaf(&mut self, name: &'static str, property: (&'static str, Number), ty: Type) -> Scalar {
        self.push(Step { name, operands: SmallVec::new(), property: Some(property), ty })
    }

    fn step(&mut self, name: &'static str, operands: &[Scalar], ty: Type) -> Scalar {
        self.push(Step { name, operands: operands.into(), property: None, ty })
    }

    fn push(&mut self, step: Step) -> Scalar {
        let result = Scalar { number: self.first + self.steps.len(), ty: step.ty };
        self.steps.push(step);
        result
    }
}

fn class(ty: TypeRef<'_>) -> Option<Class> {
    match ty.kind() {
        _ if ty == Type::I1 => Some(Class::Bool),
        TypeKind::Integer { signedness: Signedness::Signless, .. } => Some(Class::Integer),
        _ if ty.as_float().is_some() => Some(Class::Float),
        _ => part_of(ty)?.as_float().map(|_| Class::Complex),
    }
}

/// The type of the two parts of a complex number.
fn part_of(ty: TypeRef<'_>) -> Option<TypeRef<'_>> {
    if let TypeKind::Complex(part) = ty.kind() { Some(ty.ir().at(part)) } else { None }
}
