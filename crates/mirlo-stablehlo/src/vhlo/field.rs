//! The properties of VHLO's ops. None is optional and none is a struct, so what StableHLO leaves out has a value
//! that stands for that, and what it groups is spread over several.

use mirlo_core::{Attr, AttrKind, AttrRef, Dictionary, DictionaryRef, Error, Ir, Type};

use super::{own_attr, own_parameters};

/// One property.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) form: Form,
    pub(super) absent: Option<Absent>,
    /// The first and the last revision of the op that store it.
    pub(super) first: usize,
    last: usize,
}

/// What StableHLO holds a field as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// What VHLO's attribute stands for anywhere.
    Plain,
    /// An `array<i64>` or an `array<i1>`, for a tensor.
    List,
    /// A unit attribute, for `true`.
    Flag,
    /// A symbol, for a string.
    Symbol,
    /// An array of those.
    Symbols,
    /// An `i32`, for an enum of its own.
    ApiVersion,
    /// Nothing: it never had a meaning.
    Dropped,
}

/// An attribute of stablehlo whose parameters are fields, in this order. It is left out if all of them are.
pub(super) struct Group {
    pub(super) property: &'static str,
    pub(super) mnemonic: &'static str,
    pub(super) fields: &'static [Field],
}

impl Field {
    pub(super) const fn new(name: &'static str, form: Form) -> Self {
        Self { name, form, absent: None, first: 1, last: usize::MAX }
    }

    /// Lets StableHLO leave it out.
    pub(super) const fn or(self, absent: Absent) -> Self {
        Self { absent: Some(absent), ..self }
    }

    pub(super) const fn since_revision(self, first: usize) -> Self {
        Self { first, ..self }
    }

    pub(super) const fn up_to_revision(self, last: usize) -> Self {
        Self { last, ..self }
    }

    pub(super) fn is_in(&self, revision: usize) -> bool {
        (self.first..=self.last).contains(&revision)
    }

    /// Whether `value` says no more than its absence would. `all` has the op's fields.
    pub(super) fn is_implied(&self, value: AttrRef<'_>, all: DictionaryRef<'_>) -> bool {
        self.absent.is_some_and(|absent| absent.matches(value, all))
    }
}

/// The value that stands for a property that is left out.
#[derive(Clone, Copy)]
pub(super) enum Absent {
    False,
    Integer(i64),
    EmptyString,
    EmptyArray,
    EmptyDictionary,
    EmptyTensor,
    /// The type `none`.
    NoneType,
    /// The first case of the enum with this mnemonic.
    FirstCase(&'static str),
    /// A 1 for each dimension of the window.
    Ones,
    /// A `false` for each dimension of the window.
    Falses,
    /// Two zeros for each dimension of the window.
    NoPadding,
    /// `DEFAULT` for both operands.
    DefaultPrecision,
    DefaultAccuracy,
    /// An empty dictionary for a call through the typed interface, and else an empty string.
    NoConfig,
    /// An empty array, if the operands and the results both have one.
    NoLayouts,
}

/// The `api_version` of a call through XLA's typed interface.
pub(super) const TYPED_FFI: i64 = 4;

impl Absent {
    fn matches(self, value: AttrRef<'_>, all: DictionaryRef<'_>) -> bool {
        let is_empty_array = |value: AttrRef<'_>| value.as_array().is_some_and(|elements| elements.len() == 0);
        let is_first = |case, mnemonic| own_parameters(case, mnemonic).is_some_and(|it| are_zero(value.ir(), it));
        let is_list = matches!(value.kind(), AttrKind::DenseArray { .. });
        let is_splat_of = |number| match value.as_dense().and_then(|all| Some((all.is_splat(), all.integers()?))) {
            Some((true, mut all)) => all.next() == Some(number),
            Some((false, mut all)) => is_list && all.all(|each| each == number),
            None => false,
        };
        match self {
            Self::False => value == Attr::FALSE,
            Self::Integer(number) => value.as_i64() == Some(number),
            Self::EmptyString => value.as_bytes().is_some_and(<[u8]>::is_empty),
            Self::EmptyArray => is_empty_array(value),
            Self::EmptyDictionary => value == Attr::from(Dictionary::EMPTY),
            Self::EmptyTensor => value.as_dense().is_some_and(|dense| dense.is_empty()),
            Self::NoneType => value.as_type().is_some_and(|ty| ty == Type::NONE),
            Self::FirstCase(mnemonic) => is_first(value, mnemonic),
            Self::Ones => is_splat_of(1),
            Self::Falses | Self::NoPadding => is_splat_of(0),
            Self::DefaultPrecision => value.as_array().is_some_and(|mut all| all.all(|it| is_first(it, "precision"))),
            Self::DefaultAccuracy => match own_parameters(value, "result_accuracy") {
                Some([bounds @ .., Some(mode)]) => {
                    are_zero(value.ir(), bounds) && is_first(value.ir().at(*mode), "result_accuracy_mode")
                }
                _ => false,
            },
            Self::NoConfig => Self::EmptyString.matches(value, all) || Self::EmptyDictionary.matches(value, all),
            Self::NoLayouts => {
                ["operand_layouts", "result_layouts"].iter().all(|it| all.get(it).is_none_or(is_empty_array))
            }
        }
    }

    /// The value itself. `all` has those of the op's fields that are not left out.
    pub(super) fn value(self, ir: &mut Ir, all: Dictionary) -> Result<Attr, Error> {
        let all = ir.at(all);
        let window = all.get("input_spatial_dimensions").or_else(|| all.get("window_dimensions"));
        let rank = window.and_then(AttrRef::as_dense).map_or(0, |window| window.len().cast_signed());
        let is_typed = all.get("api_version").and_then(AttrRef::as_i64) == Some(TYPED_FFI);
        let first_case = |ir: &mut Ir, mnemonic| {
            let zero = ir.integer_attr(Type::I64, 0)?;
            own_attr(ir, mnemonic, &[Some(zero)])
        };
        match self {
            Self::False => Ok(Attr::FALSE),
            Self::Integer(number) => ir.integer_attr(Type::I64, number),
            Self::NoConfig if is_typed => Ok(Dictionary::EMPTY.into()),
            Self::EmptyString | Self::NoConfig => Ok(ir.string_attr("")),
            Self::EmptyArray | Self::NoLayouts => ir.array_attr(&[]),
            Self::EmptyDictionary => Ok(Dictionary::EMPTY.into()),
            Self::EmptyTensor => filled(ir, &[0], Type::I64, 0i64),
            Self::NoneType => ir.type_attr(Type::NONE),
            Self::FirstCase(mnemonic) => first_case(ir, mnemonic),
            Self::Ones => filled(ir, &[rank], Type::I64, 1i64),
            Self::Falses => filled(ir, &[rank], Type::I1, false),
            Self::NoPadding => filled(ir, &[rank, 2], Type::I64, 0i64),
            Self::DefaultPrecision => first_case(ir, "precision").and_then(|each| ir.array_attr(&[each; 2])),
            Self::DefaultAccuracy => {
                let (tolerance, ulps) = (ir.float_attr(Type::F64, 0.0)?, ir.integer_attr(Type::I64, 0)?);
                let mode = first_case(ir, "result_accuracy_mode")?;
                own_attr(ir, "result_accuracy", &[tolerance, tolerance, ulps, mode].map(Some))
            }
        }
    }
}

fn are_zero(ir: &Ir, numbers: &[Option<Attr>]) -> bool {
    numbers.iter().flatten().all(|&it| ir.at(it).as_i64() == Some(0) || ir.at(it).as_f64() == Some(0.0))
}

fn filled<T: mirlo_core::Element>(ir: &mut Ir, shape: &[i64], element: Type, value: T) -> Result<Attr, Error> {
    let ty = ir.tensor_type(shape, element)?;
    ir.dense_attr(ty, Some(value).filter(|_| !shape.contains(&0)).as_slice())
}
