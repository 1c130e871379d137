//! Views and builders of ops.

use super::properties::Typed;
use super::{doc, emit, identifier, type_name};
use crate::ast::{Arity, Declaration, Dialect, Field};

pub(super) fn op(out: &mut String, dialect: &Dialect, op: &Declaration, name: &str) {
    let (view, full) = (type_name(name), format!("{}.{name}", dialect.name));
    let (mut borrowed, mut owned) = (String::new(), String::new());
    for (name, field) in op.fields() {
        match field {
            Field::Property(index) => property(&mut borrowed, &mut owned, dialect, op, index),
            _ => handles(&mut borrowed, &mut owned, op, name, field),
        }
    }
    emit!(
        out,
        "rt::op_views! {{ {doc} {view}, {doc_ref} {view}Ref, {full:?} }}
        impl {view} {{ {owned} }}
        impl<'a> {view}Ref<'a> {{ {borrowed} }}",
        doc = doc(
            &op.doc,
            &format!("A handle to a `{full}`, which [`{0}`]({0}()) builds.", identifier(name).trim_start_matches("r#"))
        ),
        doc_ref = doc("", &format!("A [`{view}`] with a borrow of its IR.")),
    );
    if let [only] = &op.results[..]
        && only.arity == Arity::One
    {
        emit!(
            out,
            "impl rt::IntoValue for {view} {{ fn into_value(self, ir: &rt::Ir) -> rt::Value {{ ir.at(self.0).result(0).id() }} }}"
        );
    }
    builder(out, dialect, op, name);
}

/// The getters of operands, results, regions or successors.
fn handles(borrowed: &mut String, owned: &mut String, op: &Declaration, name: &str, field: Field) {
    let (noun, handle, index) = match field {
        Field::Operand(index) => ("operand", "Value", index),
        Field::Result(index) => ("result", "Value", index),
        Field::Region(index) => ("region", "Region", index),
        Field::Successor(index) | Field::Property(index) => ("successor", "Block", index),
    };
    let same_kind = |other: &Field| std::mem::discriminant(other) == std::mem::discriminant(&field);
    let mut up_to_it = op.fields().map(|(_, other)| other).filter(same_kind).take(index + 1);
    let all = format!("rt::{noun}s(self.0, {index})");
    let (reference, body, ty, to_owned) = match op.arity(field) {
        Arity::One => {
            let is_fixed = up_to_it.all(|other| op.arity(other) == Arity::One) && noun != "successor";
            let body = if is_fixed { format!("self.0.{noun}({index})") } else { format!("rt::only({all})") };
            (format!("rt::{handle}Ref<'a>"), body, format!("rt::{handle}"), "id()")
        }
        Arity::Optional => {
            let option = "::std::option::Option";
            (
                format!("{option}<rt::{handle}Ref<'a>>"),
                format!("{all}.next()"),
                format!("{option}<rt::{handle}>"),
                "map(Into::into)",
            )
        }
        Arity::Variadic => {
            let iterator = format!(
                "impl ExactSizeIterator<Item = rt::{handle}Ref<'a>> + DoubleEndedIterator + ::std::clone::Clone"
            );
            (iterator, all, format!("::std::vec::Vec<rt::{handle}>"), "map(Into::into).collect()")
        }
    };
    let (method, plural) = (identifier(name), if op.arity(field) == Arity::Variadic { "s" } else { "" });
    let head = format!("/// The {noun}{plural} `{name}`.\n#[inline] pub fn {method}");
    emit!(borrowed, "{head}(self) -> {reference} {{ {body} }}");
    emit!(owned, "{head}(self, ir: &rt::Ir) -> {ty} {{ self.at(ir).{method}().{to_owned} }}");
}

fn property(borrowed: &mut String, owned: &mut String, dialect: &Dialect, op: &Declaration, index: usize) {
    let (name, typed) = (&op.properties[index].name, Typed::of(dialect, &op.properties[index]));
    let method = identifier(name);
    let head = format!("/// The property `{name}`.\n#[inline] pub fn {method}");
    let body = typed.getter(&format!("rt::property(self.0, {index})"));
    emit!(borrowed, "{head}(self) -> {} {{ {body} }}", typed.optional(&typed.borrowed));
    let to_owned = match typed.owned {
        None => "",
        Some(_) if typed.is_optional => ".map(Into::into)",
        Some(_) => ".id()",
    };
    emit!(
        owned,
        "{head}(self, ir: &rt::Ir) -> {ty} {{ self.at(ir).{method}(){to_owned} }}
        /// Sets the property `{name}`.
        ///
        /// # Errors
        /// If the value breaks its rule.
        #[inline] pub fn set_{setter}(self, ir: &mut rt::Ir, value: {given}) -> ::std::result::Result<Self, rt::Error> {{
            rt::set_property(ir, self.0, {index}, {wrapped}).map(|()| self)
        }}",
        ty = typed.optional(typed.owned.unwrap_or(&typed.borrowed)),
        setter = method.trim_start_matches("r#"),
        given = typed.given,
        wrapped = typed.wrapped("value"),
    );
}

fn builder(out: &mut String, dialect: &Dialect, op: &Declaration, name: &str) {
    let (mut parameters, mut conversions) = (String::new(), String::new());
    let [mut operands, mut results, mut properties, mut successors] = [const { String::new() }; 4];
    let mut extra_regions = "0".to_owned();
    for (name, field) in op.fields() {
        let name = identifier(name);
        let mut group = |list: &mut String, handle: &str| {
            let (ty, slice) = match op.arity(field) {
                Arity::One => (handle.to_owned(), format!("&[{name}]")),
                Arity::Optional => (format!("::std::option::Option<{handle}>"), format!("{name}.as_slice()")),
                Arity::Variadic => (format!("&[{handle}]"), name.clone()),
            };
            emit!(parameters, "{name}: {ty},");
            emit!(list, "{slice},");
        };
        match field {
            Field::Operand(_) if op.arity(field) == Arity::One => {
                group(&mut operands, "impl rt::IntoValue");
                emit!(conversions, "let {name} = {name}.into_value(builder);");
            }
            Field::Operand(_) => group(&mut operands, "rt::Value"),
            Field::Result(index) if op.infers_result(index) => emit!(results, "&[],"),
            Field::Result(_) => group(&mut results, "rt::Type"),
            Field::Successor(_) => group(&mut successors, "rt::Block"),
            Field::Property(index) if op.arity(field) == Arity::One => {
                let typed = Typed::of(dialect, &op.properties[index]);
                emit!(parameters, "{name}: {},", typed.given);
                emit!(properties, "({index}, {}),", typed.wrapped(&name));
            }
            Field::Region(_) if op.arity(field) == Arity::Variadic => {
                emit!(parameters, "{name}: usize,");
                extra_regions = name;
            }
            Field::Property(_) | Field::Region(_) => {}
        }
    }
    let (view, full) = (type_name(name), format!("{}.{name}", dialect.name));
    emit!(
        out,
        "/// Builds a `{full}`. See [`{view}`](struct@{view}), which has setters for what is optional.
        /// Regions start empty.
        ///
        /// # Errors
        /// If a type or a property breaks the op's declared rules.
        #[allow(clippy::too_many_arguments)] #[inline]
        pub fn {function}(builder: &mut rt::Builder<'_>, {parameters}) -> ::std::result::Result<{view}, rt::Error> {{
            {conversions}
            rt::build(builder, {full:?}, &rt::Parts {{
                operands: &[{operands}], results: &[{results}], properties: &[{properties}], successors: &[{successors}],
                extra_regions: {extra_regions},
            }}).map({view})
        }}",
        function = identifier(name),
    );
}
