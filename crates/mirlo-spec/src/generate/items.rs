//! Views and builders of types and attributes.

use super::properties::Typed;
use super::{doc, emit, identifier, type_name};
use crate::ast::{Dialect, Kind};

pub(super) fn item(out: &mut String, dialect: &Dialect, index: usize, name: &str) {
    let item = &dialect.declarations[index];
    let (sigil, handle, suffix) = if item.kind == Kind::Type { ('!', "Type", "type") } else { ('#', "Attr", "attr") };
    let (view, builder) = (type_name(name) + handle, identifier(&format!("{name}_{suffix}")));
    let full = format!("`{sigil}{}.{name}`", dialect.name);
    let (mut getters, mut parameters, mut given) = (String::new(), String::new(), String::new());
    for (position, property) in item.properties.iter().enumerate() {
        let (typed, field) = (Typed::of(dialect, property), identifier(&property.name));
        let (ty, body) = (typed.optional(&typed.borrowed), typed.getter(&format!("self.0.slot({position})")));
        emit!(getters, "/// The parameter `{}`.\npub fn {field}(self) -> {ty} {{ {body} }}", property.name);
        emit!(parameters, "{field}: {},", typed.optional(&typed.given));
        match typed.is_optional {
            true => emit!(given, "{field}.map({}),", typed.wrapped("").trim_end_matches("()")),
            false => emit!(given, "Some({}),", typed.wrapped(&field)),
        }
    }
    let own_type = match (item.kind, &item.own_type) {
        (Kind::Type, _) => "",
        (_, None) => ", None",
        (_, Some(_)) => ", Some(own_type)",
    };
    parameters.extend(item.own_type.as_ref().map(|_| "own_type: rt::Type"));
    emit!(
        out,
        "{doc} #[derive(Clone, Copy, Debug)]
        pub struct {view}<'a>(rt::Parameters<'a>);
        impl<'a> {view}<'a> {{
            /// The view of `item`, if it is a {full}.
            pub fn of(item: rt::{handle}Ref<'a>) -> ::std::option::Option<Self> {{
                schema().parameters({index}, {name:?}, item.ir(), item.id().into()).map(Self)
            }}
            /// As [`of`](Self::of), but `item` may also be of a dialect that inherits it.
            pub fn like(item: rt::{handle}Ref<'a>) -> ::std::option::Option<Self> {{
                schema().parameters_like({index}, {name:?}, item.ir(), item.id().into()).map(Self)
            }}
            {getters}
        }}
        impl<'a> ::std::ops::Deref for {view}<'a> {{ type Target = rt::Parameters<'a>; fn deref(&self) -> &Self::Target {{ &self.0 }} }}
        impl<'a> rt::FromUnchecked<rt::Parameters<'a>> for {view}<'a> {{ fn from_unchecked(item: rt::Parameters<'a>) -> Self {{ Self(item) }} }}
        /// Interns a {full}. See [`{view}`].
        ///
        /// # Errors
        /// If the parameters break its rules.
        #[allow(clippy::too_many_arguments)]
        pub fn {builder}(ir: &mut rt::Ir, {parameters}) -> ::std::result::Result<rt::{handle}, rt::Error> {{
            schema().build_{suffix}(ir, {index}, {name:?}, &[{given}]{own_type})
        }}",
        doc = doc(&item.doc, &format!("A view of a {full}.")),
    );
}
