//! The scraps of C++ that records hold. They are recognised by their text, never parsed.

use super::Record;

/// The last name of a path.
pub fn unqualified(path: &str) -> &str {
    path.rsplit_once("::").map_or(path, |(_, name)| name)
}

/// The value of an integer or a boolean expression.
pub fn integer(expression: &str) -> Option<i64> {
    let operand = capture("static_cast<@)", expression).and_then(|cast| Some(cast.split_once(">(")?.1));
    match operand.unwrap_or(expression) {
        "{}" | "false" => Some(0),
        "true" => Some(1),
        number => {
            let digits = number.trim_end_matches(['u', 'U', 'l', 'L']);
            digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i64::from_str_radix(hex, 16)).ok()
        }
    }
}

/// The case of the enum `info` that `expression` names.
pub fn enum_case<'a>(info: Record<'a>, expression: &str) -> Option<Record<'a>> {
    info.list("enumerants").find(|case| match expression {
        "{}" => case.int("value") == Some(0),
        _ => !expression.contains('|') && case.text("symbol") == Some(unqualified(expression)),
    })
}

/// `code` without what its authors are free to leave out: spaces, LLVM's namespaces, and parentheses around the whole.
pub(crate) fn plain(code: &str) -> String {
    let mut plain = String::with_capacity(code.len());
    let mut rest = code;
    while let Some(letter) = rest.chars().next() {
        let starts_path = !code[..code.len() - rest.len()].ends_with(|last| is_in_name(last) || last == '>');
        let skipped = ["::", "mlir::", "llvm::"].into_iter().find_map(|prefix| rest.strip_prefix(prefix));
        match skipped.filter(|_| starts_path && !plain.ends_with("::")) {
            Some(after) => rest = after,
            None => {
                plain.extend(Some(letter).filter(|letter| !letter.is_whitespace()));
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    let layers = layers_of_parentheses(&plain);
    plain[layers..plain.len() - layers].to_owned()
}

/// How many pairs of parentheses enclose all of `code`.
fn layers_of_parentheses(code: &str) -> usize {
    let inner = code.trim_start_matches('(');
    let (mut depth, inner) = (code.len() - inner.len(), inner.trim_end_matches(')'));
    let mut least = depth.min(code.len() - depth - inner.len());
    for letter in inner.chars() {
        depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        least = least.min(depth);
    }
    least
}

/// What stands for the `@` of `template` in `text`. Without an `@`, the two must be equal.
pub(crate) fn capture<'a>(template: &str, text: &'a str) -> Option<&'a str> {
    match template.split_once('@') {
        Some((before, after)) => text.strip_prefix(before)?.strip_suffix(after),
        None => (template == text).then_some(""),
    }
}

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

#[test]
fn spellings_of_one_expression_are_made_equal() {
    assert_eq!(plain("((::llvm::isa<::mlir::toy::Box>( $_self )))"), "isa<toy::Box>($_self)");
    assert_eq!(plain("(a) && (my::llvm::b(c))"), "(a)&&(my::llvm::b(c))");
    assert_eq!(plain("(Kind<mlir::A>::B)"), "Kind<A>::B");
    assert_eq!(plain("(()"), "(");
}
