//! Defaults, which the records hold as C++ expressions.

use crate::enums::spelling;
use crate::importer::{Importer, quoted};
use crate::records::Record;
use crate::records::cpp::{self, capture};
use crate::rules::Rule;

impl Importer<'_> {
    /// How a definition writes `expression` as a value of `rule`, whose cases are those of `info` if it is an enum.
    pub(crate) fn default(&mut self, rule: &Rule, info: Option<Record>, expression: &str) -> Option<String> {
        let expression = unwrapped(expression);
        let candidates = match info {
            Some(info) => Vec::from_iter(spelling(cpp::enum_case(info, expression)?.verbatim("str")?)),
            None => literals(rule, expression),
        };
        candidates.into_iter().find(|literal| self.admits(rule, &format!(" = {literal}")))
    }
}

/// Whether `expression` is a call of a constructor with no arguments.
pub(crate) fn is_blank(expression: &str) -> bool {
    let is_class = |path: &str| !path.contains(['(', '.', '$']);
    matches!(expression, "{}" | "nullptr" | "std::nullopt") || expression.strip_suffix("()").is_some_and(is_class)
}

/// The value in `SomeAttr::get(context or type, value)`, or else `expression` itself.
fn unwrapped(expression: &str) -> &str {
    let value =
        capture("@)", expression).filter(|call| call.contains("Attr::get(")).and_then(|call| call.rsplit_once(','));
    value.map_or(expression, |(_, value)| value.trim())
}

/// What `expression` may mean. The parser knows which of these suits the property.
fn literals(rule: &Rule, expression: &str) -> Vec<String> {
    let is_array = ["array", "dense_array"].into_iter().any(|head| rule.implies(&Rule::Of(head, Rule::Any.into())));
    if let Some(elements) = capture("{@}", expression).filter(|_| is_array) {
        let elements = elements.split(',').map(str::trim).filter(|element| !element.is_empty());
        let numbers: Option<Vec<_>> = elements.map(cpp::integer).collect();
        return Vec::from_iter(numbers.map(|numbers| format!("{numbers:?}")));
    }
    if let Some(text) = capture("\"@\"", expression).filter(|text| !text.contains('\\')) {
        return Vec::from_iter(quoted(text));
    }
    match (expression, cpp::integer(expression)) {
        ("{}", _) if rule.implies(&Rule::word("dictionary")) => vec!["{}".to_owned()],
        ("{}", _) => ["0", "false", "\"\""].map(str::to_owned).into(),
        (_, Some(number)) => vec![number.to_string(), (number != 0).to_string()],
        (_, None) => {
            Vec::from_iter(expression.trim_end_matches('f').parse::<f64>().map(|number| format!("{number:?}")))
        }
    }
}
