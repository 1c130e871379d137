//! The encoding of MLIR 22: a code, and then each field.

use mirlo_bytecode::{Decoder, DialectCodec, Encoder, ReadError, ReadErrorKind, WriteError};
use mirlo_core::{Attr, AttrRef, ErrorKind};

use super::kinds::{Field, Form, Kind};
use super::{Values, elements, intern, number, number_attr, parts};

pub(super) struct Codec;

impl DialectCodec for Codec {
    fn read_attr(&self, input: &mut Decoder<'_>) -> Result<Attr, ReadError> {
        if !has_these_fields(input.producer()) {
            return Err(unknown("the encodings of the dialect 'llvm' are known only for MLIR 22"));
        }
        let code = input.varint()?;
        let kind =
            Kind::with_code(code).ok_or_else(|| unknown(format!("no attribute of 'llvm' has the code {code}")))?;
        let mut values = Values::new();
        for field in kind.fields {
            values.push(read_field(input, field)?);
        }
        let refusal =
            |error: mirlo_core::Error| if error.kind() == ErrorKind::Limit { error.into() } else { unknown(error) };
        intern(input.ir(), kind, &mut values).map_err(refusal)
    }

    fn write_attr(&self, out: &mut Encoder<'_>, attr: AttrRef<'_>) -> Result<(), WriteError> {
        let Some((kind, values)) = parts(attr).filter(|_| has_these_fields(out.producer())) else { return Ok(()) };
        let fields = kind.fields.iter().zip(values.iter().map(|value| value.map(|value| attr.ir().at(value))));
        let is_stored = fields.clone().all(|(field, value)| value.is_none() || !matches!(field.form, Form::Unstored));
        if let Some(code) = kind.code.filter(|_| is_stored) {
            out.varint(code);
            fields.for_each(|(field, value)| write_field(out, field, value));
        }
        Ok(())
    }
}

/// Fields come and go between releases, and even between snapshots, while the codes stay.
fn has_these_fields(producer: &[u8]) -> bool {
    producer.starts_with(b"MLIR22") && !producer.ends_with(b"git")
}

fn unknown(message: impl std::fmt::Display) -> ReadError {
    ReadError::new(ReadErrorKind::Unsupported, message)
}

fn read_field(input: &mut Decoder<'_>, field: &Field) -> Result<Option<Attr>, ReadError> {
    let number = |input: &mut Decoder<'_>| input.varint().map(|number| number_attr(input.ir(), number));
    Ok(Some(match field.form {
        Form::Bool => input.bool()?.into(),
        Form::U32 | Form::U64 | Form::Case(_) | Form::Flags(_) => number(input)?,
        Form::OptionalU32 => {
            return input.varint().map(|both| (both & 1 == 1).then(|| number_attr(input.ir(), both >> 1)));
        }
        Form::String => input.string()?.into(),
        Form::Any | Form::Own(_) if field.is_required => input.attr()?,
        Form::Any | Form::Own(_) => return input.optional_attr(),
        Form::Numbers => read_list(input, number)?,
        Form::List(_) => read_list(input, |input| input.optional_attr()?.ok_or_else(|| unknown("a list has a gap")))?,
        Form::Members | Form::Unstored => return Ok(None),
    }))
}

fn read_list<'a>(
    input: &mut Decoder<'a>,
    element: impl Fn(&mut Decoder<'a>) -> Result<Attr, ReadError>,
) -> Result<Attr, ReadError> {
    let mut list = Vec::new();
    for _ in 0..if input.bool()? { input.count()? } else { 0 } {
        list.push(element(input)?);
    }
    Ok(input.ir().array_attr(&list)?)
}

fn write_field(out: &mut Encoder<'_>, field: &Field, value: Option<AttrRef<'_>>) {
    match (field.form, value) {
        (Form::Bool, _) => out.bool(value.is_some_and(|value| value == Attr::TRUE)),
        (Form::U32 | Form::U64 | Form::Case(_) | Form::Flags(_), _) => out.varint(value.and_then(number).unwrap_or(0)),
        (Form::OptionalU32, _) => out.varint(value.and_then(number).map_or(0, |number| number << 1 | 1)),
        (Form::String, _) => out.string(value.and_then(AttrRef::as_bytes).unwrap_or_default()),
        (Form::Any | Form::Own(_), Some(value)) if field.is_required => out.attr(value),
        (Form::Any | Form::Own(_), _) => out.optional_attr(value.map(Attr::from)),
        (Form::Numbers | Form::List(_), None) => out.bool(false),
        (Form::Numbers | Form::List(_), Some(list)) => {
            out.bool(true);
            out.count(elements(list).count());
            for element in elements(list) {
                match field.form {
                    Form::Numbers => out.varint(number(element).unwrap_or(0)),
                    _ => out.optional_attr(Some(element.id())),
                }
            }
        }
        (Form::Members | Form::Unstored, _) => {}
    }
}
