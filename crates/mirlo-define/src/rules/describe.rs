//! Rules in words, for error messages.

use std::ops::RangeInclusive;

use mirlo_core::Ir;
use mirlo_spec::ast::{AttrRule, Class, Container, HookId, TypeRule};

use super::Solver;

impl Solver<'_> {
    pub(super) fn describe_type(&self, ir: &Ir, rule: &TypeRule) -> String {
        let each = |rules: &[TypeRule]| rules.iter().map(|rule| self.describe_type(ir, rule)).collect::<Vec<_>>();
        let variable = |index: usize| match self.variables[index] {
            Some(ty) => ir.at(ty).to_string(),
            None => self.describe_type(ir, &self.owner.variables[index].rule),
        };
        match *rule {
            TypeRule::Class(class) => class_words(class).to_owned(),
            TypeRule::Integer(prefix, width) => format!("{prefix}i{width}"),
            TypeRule::Float(ref name) => name.clone(),
            TypeRule::Of(Container::Like, ref inner) => {
                format!("{}, or a vector or tensor of that", self.describe_type(ir, inner))
            }
            TypeRule::Of(container, ref inner) => self.of(ir, container_words(container), inner),
            TypeRule::Rank(ref range) => format!("of rank {}", range_words(range)),
            TypeRule::Dialect(ref dialect, ref mnemonic, ref rules) => {
                self.of(ir, &format!("a !{dialect}.{mnemonic}"), rules.first().unwrap_or(&TypeRule::ANY))
            }
            TypeRule::Variable(index) => variable(index),
            TypeRule::WithElement(index, ref inner) => {
                format!("{} in the shape of {}", self.describe_type(ir, inner), variable(index))
            }
            TypeRule::Derived(hook, index) => format!("the {} {}", self.hook_words(hook), variable(index)),
            TypeRule::Test(hook) => self.hook_words(hook),
            TypeRule::Either(ref rules) => each(rules).join(" or "),
            TypeRule::All(ref rules) => each(rules).join(", "),
        }
    }

    pub(super) fn describe_attr(&self, ir: &Ir, rule: &AttrRule) -> String {
        let each = |rules: &[AttrRule]| rules.iter().map(|rule| self.describe_attr(ir, rule)).collect::<Vec<_>>();
        let words = match *rule {
            AttrRule::Any => "any attribute",
            AttrRule::Unit => "a unit",
            AttrRule::NativeFlag => "a unit or false",
            AttrRule::Bool => "true or false",
            AttrRule::String | AttrRule::SymbolName => "a string",
            AttrRule::FlatSymbol => "a symbol such as @name",
            AttrRule::SymbolRef => "a symbol reference",
            AttrRule::AffineMap => "an affine map",
            AttrRule::IntegerSet => "an integer set",
            AttrRule::Dictionary => "a dictionary",
            AttrRule::Location => "a location",
            AttrRule::Number(ref ty) => &self.of(ir, "a number", ty),
            AttrRule::Type(ref ty) => &format!("a type ({})", self.describe_type(ir, ty)),
            AttrRule::Typed(ref ty) => &self.of(ir, "a typed attribute", ty),
            AttrRule::Elements(ref ty) => &self.of(ir, "elements", ty),
            AttrRule::DenseArray(ref ty) => &self.of(ir, "a dense array", ty),
            AttrRule::Range(ref range) => &range_words(range),
            AttrRule::Array(ref inner) if **inner == AttrRule::Any => "an array",
            AttrRule::Array(ref inner) | AttrRule::List(ref inner) => {
                &format!("an array of which each is {}", self.describe_attr(ir, inner))
            }
            AttrRule::Enum(index) => {
                let known = &self.schema.ast().enums[index];
                let cases = known.cases.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ");
                match &known.mnemonic {
                    Some(mnemonic) => &format!("a #{}.{mnemonic} ({cases})", known.dialect),
                    None => &format!("the i{} of a {} ({cases})", known.width, known.name),
                }
            }
            AttrRule::Dialect(ref dialect, ref mnemonic) => &format!("a #{dialect}.{mnemonic}"),
            AttrRule::Test(hook) => &self.hook_words(hook),
            AttrRule::Either(ref rules) => &each(rules).join(" or "),
            AttrRule::All(ref rules) => &each(rules).join(", "),
        };
        words.to_owned()
    }

    fn of(&self, ir: &Ir, outer: &str, inner: &TypeRule) -> String {
        match self.describe_type(ir, inner) {
            inner if inner == class_words(Class::Any) => outer.to_owned(),
            inner if inner.contains(" or ") => format!("{outer} of ({inner})"),
            inner => format!("{outer} of {inner}"),
        }
    }

    /// A hook's name is all that is known of it: `is_strided` reads "strided", and `mask_of` "mask of".
    fn hook_words(&self, hook: HookId) -> String {
        let name = self.schema.hook_path(hook).rsplit("::").next().unwrap_or_default();
        name.trim_start_matches("is_").replace('_', " ")
    }
}

fn class_words(class: Class) -> &'static str {
    match class {
        Class::Any => "any type",
        Class::Integer => "an integer",
        Class::Signless => "a signless integer",
        Class::Signed => "a signed integer",
        Class::Unsigned => "an unsigned integer",
        Class::Index => "index",
        Class::Float => "a float",
        Class::None => "none",
        Class::Function => "a function",
        Class::Tuple => "a tuple",
        Class::Ranked => "ranked",
        Class::Unranked => "unranked",
        Class::Static => "of static shape",
        Class::Fixed => "of fixed length",
        Class::Scalable => "scalable",
    }
}

fn container_words(container: Container) -> &'static str {
    match container {
        Container::Complex => "a complex number",
        Container::Vector => "a vector",
        Container::Tensor => "a tensor",
        Container::MemRef => "a memref",
        Container::Shaped | Container::Like => "a vector, tensor or memref",
    }
}

fn range_words(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (start, end) if start == end => start.to_string(),
        (i64::MIN, end) => format!("{end} or less"),
        (start, i64::MAX) => format!("{start} or more"),
        (start, end) => format!("{start} to {end}"),
    }
}
