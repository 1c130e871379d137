//! Formats. Definitions have upstream's language, so this only finds what needs C++ and lays the rest out.

use crate::importer::wrapped;
use crate::omission::is_control;
use crate::records::cpp::is_in_name;

/// The tokens of a format, or why it cannot be carried over.
pub(crate) fn tokens(format: &str) -> Result<Vec<&str>, String> {
    let (mut tokens, mut rest) = (Vec::new(), format.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '`' | '"' => rest[1..].find(first).ok_or("a quote in it is not closed")? + 2,
            '(' | ')' | '<' | '>' | ',' | ':' | '?' | '^' | '|' => 1,
            _ if first == '$' || is_in_name(first) => {
                rest[1..].find(|next| !is_in_name(next) && next != '-').map_or(rest.len(), |end| end + 1)
            }
            _ => return Err(format!("it has a {first:?}")),
        };
        let token = if rest.starts_with("`\n`") { r"`\n`" } else { &rest[..length] };
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    let directives = tokens.windows(3).filter(|run| run[..2] == ["custom", "<"] && run[2] != "DynamicIndexList");
    let mut directives: Vec<_> = directives.map(|run| format!("custom<{}>", run[2])).collect();
    directives.dedup();
    match () {
        () if !directives.is_empty() => Err(format!("it calls {}", directives.join(" and "))),
        () if tokens.iter().any(|token| token.contains(is_control)) => Err("it has a control character".into()),
        () => Ok(tokens),
    }
}

/// Where `$field` stands.
pub(crate) fn position(tokens: &[&str], field: &str) -> Option<usize> {
    tokens.iter().position(|token| token.strip_prefix('$') == Some(field))
}

/// Where `type($field)` starts.
pub(crate) fn position_of_type(tokens: &[&str], field: &str) -> Option<usize> {
    tokens.windows(3).position(|run| run[..2] == ["type", "("] && run[2].strip_prefix('$') == Some(field))
}

/// Whether the element at `at` is the argument of `qualified`.
pub(crate) fn is_qualified(tokens: &[&str], at: usize) -> bool {
    tokens[..at].ends_with(&["qualified", "("])
}

/// Makes the `type($field)` at `at` keep its prefix.
pub(crate) fn qualify_type(tokens: &mut Vec<&str>, at: usize) {
    tokens.insert(at + 3, ")");
    tokens.splice(at..at, ["qualified", "("]);
}

/// Whether a space follows the mnemonic of a type or an attribute that has this format.
pub(crate) fn starts_with_space(tokens: &[&str]) -> bool {
    let first = tokens.iter().find(|token| **token != "(");
    first.is_some_and(|first| !matches!(*first, "``" | "`<`" | "`(`" | "`[`" | "`{`"))
}

/// Whether it has only `<...>` after its mnemonic.
pub(crate) fn is_bracketed(tokens: &[&str]) -> bool {
    tokens.iter().find(|token| !matches!(**token, "``" | "(")).is_none_or(|first| *first == "`<`")
}

/// Adds a space before the element at `at`. MLIR keeps the one after a mnemonic that it leaves out, and mirlo does not.
pub(crate) fn add_space(tokens: &mut Vec<&str>, at: usize) {
    let previous = tokens[..at].iter().rfind(|token| **token != "(");
    let has_none = previous.is_some_and(|previous| matches!(*previous, "``" | "`<`" | "`(`" | "`[`" | "`{`"));
    tokens.splice(at..at, if has_none { &["` `", "``"][..] } else { &["` `", "` `", "``"] }.iter().copied());
}

/// Puts `variables`, with commas between them, in the place of `directive`, which a definition has only for a single field.
pub(crate) fn spell_out<'a>(tokens: &mut Vec<&'a str>, directive: &str, variables: &'a [String]) {
    if let Some(at) = tokens.iter().position(|token| *token == directive).filter(|_| variables.len() > 1) {
        tokens.splice(at..=at, variables.iter().flat_map(|variable| ["`,`", variable]).skip(1));
    }
}

/// The `format` clause.
pub(crate) fn clause(tokens: &[&str]) -> String {
    let (mut words, mut previous) = (Vec::<String>::new(), "");
    for &token in tokens {
        let follows_directive = previous == ">" || previous.starts_with(is_in_name);
        let clings = matches!(token, ")" | "<" | ">" | "," | "?" | "^") || token == "(" && follows_directive;
        match words.last_mut() {
            Some(word) if clings || matches!(previous, "(" | "<") => word.push_str(token),
            _ => words.push(token.to_owned()),
        }
        previous = token;
    }
    wrapped("  format ", words, 10)
}
