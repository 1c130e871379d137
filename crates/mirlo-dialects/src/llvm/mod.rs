//! The attributes of the llvm dialect for debug info, loops and aliasing. All else of that dialect is outlined.
//!
//! They refer to each other and share `distinct` attributes, which bytecode can only hold if they are taken apart. As
//! befits an outline, nothing is refused: text that does not fit MLIR 22's fields stays text, and bytecode undecoded.

mod bytecode;
mod kinds;
mod names;
mod syntax;

use mirlo_core::registry::{Dialect, PayloadRole, PayloadRules};
use mirlo_core::{Attr, AttrKind, AttrRef, Error, Ir, Payload, Type};
use mirlo_text::syntax::DialectHook;
use smallvec::SmallVec;

use self::kinds::{Field, Form, Kind};

type Values = SmallVec<[Option<Attr>; 8]>;

pub(crate) fn add_attributes(dialect: &mut Dialect) {
    let extensions = dialect.extensions_mut();
    extensions.insert(PayloadRules::new(check));
    extensions.insert(DialectHook::new(syntax::Syntax));
    extensions.insert(mirlo_bytecode::CodecHook::new(bytecode::Codec));
}

/// The kind of one of these attributes, and the value of each of its fields.
fn parts(attr: AttrRef<'_>) -> Option<(&'static Kind, &[Option<Attr>])> {
    let (dialect, Payload::Parameters { mnemonic, parameters }) = attr.ir().payload(attr.id())? else { return None };
    Some((Kind::named(&attr.ir().at(mnemonic)).filter(|_| dialect == "llvm")?, parameters))
}

fn is_of_kind(attr: AttrRef<'_>, mnemonic: &str) -> bool {
    parts(attr).is_some_and(|(kind, _)| kind.mnemonic == mnemonic)
}

fn intern(ir: &mut Ir, kind: &Kind, values: &mut [Option<Attr>]) -> Result<Attr, Error> {
    for (field, value) in kind.fields.iter().zip(&mut *values) {
        value.take_if(|value| is_implied(field, ir.at(*value)));
    }
    let payload = Payload::Parameters { mnemonic: ir.name(kind.mnemonic), parameters: values };
    let dialect = ir.name("llvm");
    ir.intern_attr(AttrKind::Dialect { dialect, payload, ty: None })
}

fn number_attr(ir: &mut Ir, number: u64) -> Attr {
    ir.integer_attr(Type::UI64, number).expect("it fits its type")
}

fn number(attr: AttrRef<'_>) -> Option<u64> {
    attr.as_integer().filter(|_| attr.ty().is_some_and(|ty| ty == Type::UI64)).map(|value| value.word(0))
}

fn elements(list: AttrRef<'_>) -> impl Iterator<Item = AttrRef<'_>> + Clone {
    list.as_array().into_iter().flatten()
}

/// Whether `value` is what the absence of `field` means.
fn is_implied(field: &Field, value: AttrRef<'_>) -> bool {
    match field.form {
        _ if field.is_required => false,
        Form::Bool => value == Attr::FALSE,
        Form::U32 | Form::U64 | Form::Case(_) | Form::Flags(_) => number(value) == Some(0),
        Form::Numbers | Form::List(_) => elements(value).next().is_none(),
        _ => false,
    }
}

/// Lets in only what can be printed and written.
fn check(ir: &Ir, payload: Payload<'_>, role: PayloadRole) -> Result<(), String> {
    let Payload::Parameters { mnemonic, parameters } = payload else { return Ok(()) };
    let kind = Kind::named(&ir.at(mnemonic)).filter(|_| role == PayloadRole::Attr(None));
    let Some(kind) = kind.filter(|kind| kind.fields.len() == parameters.len()) else {
        return Err(format!("'llvm.{}' with {} parameters is not known", ir.at(mnemonic), parameters.len()));
    };
    kind.fields.iter().zip(parameters).try_for_each(|(field, value)| match value.map(|value| ir.at(value)) {
        None if field.is_required => Err(format!("'llvm.{}' needs its '{}'", kind.mnemonic, field.name)),
        Some(value) if is_implied(field, value) || !fits(field.form, value) => {
            Err(format!("'llvm.{}' cannot have {value} as its '{}'", kind.mnemonic, field.name))
        }
        _ => Ok(()),
    })
}

fn fits(form: Form, value: AttrRef<'_>) -> bool {
    let is_list_of = |fits: &dyn Fn(AttrRef<'_>) -> bool| value.as_array().is_some_and(|mut all| all.all(fits));
    match form {
        Form::Bool => value.as_bool().is_some(),
        Form::U32 | Form::OptionalU32 => number(value).is_some_and(|number| number <= u32::MAX.into()),
        Form::U64 => number(value).is_some(),
        Form::Case(names) => number(value).is_some_and(|number| names.name(number).is_some()),
        Form::Flags(names) => {
            number(value).is_some_and(|bits| names.flags(bits).fold(0, |all, flag| all | flag.1) == bits)
        }
        Form::Numbers => is_list_of(&|element| number(element).is_some()),
        Form::String => value.as_name().is_some(),
        Form::List(Some(own @ "di_expression_elem")) => is_list_of(&|element| is_of_kind(element, own)),
        Form::List(_) | Form::Members => value.as_array().is_some(),
        Form::Any | Form::Own(_) | Form::Unstored => true,
    }
}
