//! Views and builders of types and attributes.

use super::properties::Typed;
use super::{doc, emit, identifier, type_name};
use crate::ast::{Dialect, Kind, Presence};

pub(super) fn item(out: &mut String, dialect: &Dialect, index: usize, name: &str) {
    let item = &dialect.items[index];
    let (sigil, handle) = if item.kind == Kind::Type { ('!', "Type") } else { ('#', "Attr") };
    let (view, full) = (type_name(name) + handle, format!("`{sigil}{}.{name}`", dialect.name));
    let mut getters = String::new();
    for (position, property) in item.properties.iter().enumerate() {
        let (typed, field) = (Typed::of(dialect, property), identifier(&property.name));
        let (ty, body) = (typed.optional(&typed.borrowed), typed.getter(&format!("self.0.slot({position})")));
        emit!(getters, "/// The parameter `{}`.\npub fn {field}(self) -> {ty} {{ {body} }}", property.name);
    }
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
        #[doc(hidden)]
        impl<'a> rt::FromUnchecked<rt::Parameters<'a>> for {view}<'a> {{ fn from_unchecked(item: rt::Parameters<'a>) -> Self {{ Self(item) }} }}",
        doc = doc(&item.doc, &format!("A view of a {full}.")),
    );
    builders(out, dialect, index, name, [handle, &view, &full]);
}

/// A function that takes what is required, and a builder if anything is not. So a new optional parameter breaks no caller.
fn builders(out: &mut String, dialect: &Dialect, index: usize, name: &str, [handle, view, full]: [&str; 3]) {
    let item = &dialect.items[index];
    let [mut parameters, mut given, mut setters] = [const { String::new() }; 3];
    for (position, property) in item.properties.iter().enumerate() {
        let (typed, field) = (Typed::of(dialect, property), identifier(&property.name));
        let ty = typed.optional(&typed.given).replace('&', "&'a ");
        if matches!(property.presence, Presence::Required) {
            emit!(parameters, "{field}: {ty},");
            emit!(given, "Some({}),", typed.wrapped(&field));
            continue;
        }
        let value = match typed.is_optional {
            true => format!("value.map({})", typed.wrapped("").trim_end_matches("()")),
            false => format!("Some({})", typed.wrapped("value")),
        };
        emit!(given, "None,");
        emit!(
            setters,
            "/// Sets the parameter `{}`.
            pub fn {setter}(mut self, value: {ty}) -> Self {{ self.0[{position}] = {value}; self }}",
            property.name,
            setter = if field == "build" { "build_" } else { &field },
        );
    }
    parameters.extend(item.own_type.as_ref().map(|_| "own_type: rt::Type"));
    let own_type = if item.own_type.is_some() { "Some(own_type)" } else { "None" };
    let suffix = handle.to_lowercase();
    let result = format!("::std::result::Result<rt::{handle}, rt::Error>");
    let errors = "///\n/// # Errors\n/// If the parameters break its rules.";
    let see = if setters.is_empty() { "" } else { ", whose `builder` has setters for what is optional" };
    emit!(
        out,
        "/// Interns a {full}. See [`{view}`]{see}.
        {errors}
        #[allow(clippy::too_many_arguments)]
        pub fn {function}(ir: &mut rt::Ir, {parameters}) -> {result} {{
            schema().build(ir, {index}, {name:?}, &[{given}], {own_type}).map(rt::as_{suffix})
        }}",
        function = identifier(&format!("{name}_{suffix}")),
        parameters = parameters.replace("&'a ", "&"),
    );
    if setters.is_empty() {
        return;
    }
    emit!(
        out,
        "/// The parameters of a {full} that is not interned yet. [`{view}::builder`] makes one.
        #[derive(Clone, Copy, Debug)] #[must_use]
        pub struct {view}Builder<'a>([::std::option::Option<rt::Given<'a>>; {count}], ::std::option::Option<rt::Type>);
        impl<'a> {view}<'a> {{
            /// Starts a {full} with what is required. The other parameters are absent, or have their defaults.
            #[allow(clippy::too_many_arguments)]
            pub fn builder({parameters}) -> {view}Builder<'a> {{ {view}Builder([{given}], {own_type}) }}
        }}
        #[allow(clippy::needless_lifetimes, clippy::wrong_self_convention)]
        impl<'a> {view}Builder<'a> {{
            {setters}
            /// Interns it.
            {errors}
            pub fn build(self, ir: &mut rt::Ir) -> {result} {{
                schema().build(ir, {index}, {name:?}, &self.0, self.1).map(rt::as_{suffix})
            }}
        }}",
        count = item.properties.len(),
    );
}
