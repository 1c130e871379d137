//! Whether an attribute fits a rule.

use std::ops::RangeInclusive;

use mirlo_core::{Attr, AttrKind, AttrRef};
use mirlo_spec::ast::AttrRule;

use super::Solver;
use super::types::parameters_of;
use crate::hooks::TestAttr;
use crate::properties::enum_bits;

impl Solver<'_> {
    /// Whether `attr` fits `rule`. This may set variables even if it does not.
    pub fn attr_fits(&mut self, rule: &AttrRule, attr: AttrRef<'_>) -> bool {
        use AttrKind::*;
        let ir = attr.ir();
        match (rule, attr.kind()) {
            (AttrRule::Any, _)
            | (AttrRule::Unit | AttrRule::NativeFlag, Unit)
            | (AttrRule::String | AttrRule::SymbolName, String { ty: None, .. })
            | (AttrRule::FlatSymbol, SymbolRef { nested: [], .. })
            | (AttrRule::SymbolRef, SymbolRef { .. })
            | (AttrRule::AffineMap, AffineMap(_))
            | (AttrRule::IntegerSet, IntegerSet(_))
            | (AttrRule::Dictionary, Dictionary(_))
            | (AttrRule::Location, Location(_)) => true,
            (AttrRule::NativeFlag, _) => attr == Attr::FALSE,
            (AttrRule::Bool, _) => attr.as_bool().is_some(),
            (AttrRule::Number(rule), Integer { ty, .. } | Float { ty, .. })
            | (AttrRule::Type(rule), Type(ty))
            | (AttrRule::DenseArray(rule), DenseArray { element: ty, .. })
            | (
                AttrRule::Elements(rule),
                Dense { ty, .. } | DenseStrings { ty, .. } | DenseResource { ty, .. } | Sparse { ty, .. },
            ) => self.type_fits(rule, ir.at(ty)),
            (AttrRule::Typed(rule), String { ty: None, .. }) => self.type_fits(rule, ir.at(mirlo_core::Type::NONE)),
            (AttrRule::Typed(rule), _) => attr.ty().is_some_and(|ty| self.type_fits(rule, ty)),
            (AttrRule::Range(range), _) => is_in_range(attr, range),
            (AttrRule::Array(rule) | AttrRule::List(rule), Array(elements)) => {
                elements.iter().all(|&element| self.attr_fits(rule, ir.at(element)))
            }
            (&AttrRule::Enum(index), _) => enum_bits(&self.schema.ast().enums[index], attr).is_some(),
            (AttrRule::Dialect(name, mnemonic), Dialect { dialect, payload, .. }) => {
                ir.at(dialect) == name.as_str() && parameters_of(ir, payload, mnemonic).is_some()
            }
            (&AttrRule::Test(hook), _) => self.schema.hook::<TestAttr>(hook).0(attr),
            (AttrRule::Either(rules), _) => self.either(rules, |solver, rule| solver.attr_fits(rule, attr)),
            (AttrRule::All(rules), _) => rules.iter().all(|rule| self.attr_fits(rule, attr)),
            _ => false,
        }
    }
}

fn is_in_range(attr: AttrRef<'_>, range: &RangeInclusive<i64>) -> bool {
    let contains = |value: i128| i64::try_from(value).is_ok_and(|value| range.contains(&value));
    match attr.kind() {
        AttrKind::Array(elements) => {
            elements.iter().all(|&element| attr.ir().at(element).as_i64().is_some_and(|value| range.contains(&value)))
        }
        AttrKind::DenseArray { .. } | AttrKind::Dense { .. } => attr.as_dense().is_some_and(|dense| {
            let distinct = if dense.is_splat() { 1 } else { usize::MAX };
            dense.integers().is_some_and(|values| values.take(distinct).all(contains))
        }),
        _ => attr.as_i64().is_some_and(|value| range.contains(&value)),
    }
}
