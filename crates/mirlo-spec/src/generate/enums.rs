//! Enums and sets of flags.

use heck::ToShoutySnakeCase;

use super::{doc, emit, type_name};
use crate::ast::Enum;

pub(super) fn enumeration(out: &mut String, own: &Enum) {
    let Enum { name, cases, .. } = own;
    let form = match &own.mnemonic {
        Some(mnemonic) => format!("In MLIR this is the attribute `#{}.{mnemonic}`.", own.dialect),
        None => format!("In MLIR this is an `i{}` attribute.", own.width),
    };
    let each =
        |line: &dyn Fn(&str, u64) -> String| cases.iter().map(|(case, value)| line(case, *value)).collect::<String>();
    emit!(out, "{} #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]", doc(&own.doc, &form));
    let (to_bits, from_bits) = if own.separator.is_some() {
        let constant = |case: &str| type_name(case).to_shouty_snake_case();
        emit!(
            out,
            "pub struct {name}(u64);
            impl {name} {{
                {constants}
                /// Whether all flags of `other` are set.
                pub const fn contains(self, other: Self) -> bool {{ self.0 & other.0 == other.0 }}
            }}
            impl ::std::ops::BitOr for {name} {{ type Output = Self; fn bitor(self, other: Self) -> Self {{ Self(self.0 | other.0) }} }}
            impl ::std::ops::BitAnd for {name} {{ type Output = Self; fn bitand(self, other: Self) -> Self {{ Self(self.0 & other.0) }} }}",
            constants = each(&|case, value| format!("#[doc = {:?}] pub const {}: Self = Self({value});\n", format!("`{case}`"), constant(case))),
        );
        let all = cases.iter().fold(0, |all, (_, bits)| all | bits);
        ("self.0", format!("(bits & !{all} == 0).then_some(Self(bits))"))
    } else {
        let variants =
            each(&|case, value| format!("#[doc = {:?}] {} = {value},\n", format!("`{case}`"), type_name(case)));
        emit!(out, "#[non_exhaustive] #[repr(u64)] pub enum {name} {{ {variants} }}");
        let list = each(&|case, _| format!("Self::{},", type_name(case)));
        ("self as u64", format!("[{list}].into_iter().find(|&case| case as u64 == bits)"))
    };
    emit!(
        out,
        "impl rt::Enumeration for {name} {{
            fn bits(self) -> u64 {{ {to_bits} }}
            fn from_bits(bits: u64) -> ::std::option::Option<Self> {{ {from_bits} }}
            fn origin() -> (&'static rt::Schema, &'static str) {{ (schema(), {name:?}) }}
        }}"
    );
}
