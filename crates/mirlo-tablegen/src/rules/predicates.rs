//! The walk over a tree of predicates.

use super::classes::WIDER_ATTRS;
use super::{Rule, Subject, Translation, leaves};
use crate::importer::Importer;
use crate::limits;
use crate::omission::one_line;
use crate::records::Record;
use crate::records::cpp::{capture, is_in_name, plain};

pub(super) fn translate<'a>(importer: &mut Importer<'a>, subject: Subject, predicate: Record<'a>) -> Translation {
    let mut walk = Walk { importer, lost: Vec::new(), visited: 0, depth: 0 };
    let rule = walk.predicate(subject, predicate);
    let as_property = if subject == Subject::Type { Rule::of("type", rule.clone()) } else { rule.clone() };
    if walk.visited > limits::PREDICATES || walk.lost.len() > limits::PARTS || !walk.importer.admits(&as_property, "") {
        return Translation { rule: Rule::Any, lost: vec!["a condition that passes the limits of a rule".to_owned()] };
    }
    Translation { rule, lost: walk.lost }
}

struct Walk<'i, 'a> {
    importer: &'i mut Importer<'a>,
    lost: Vec<String>,
    visited: usize,
    depth: usize,
}

impl<'a> Walk<'_, 'a> {
    fn predicate(&mut self, subject: Subject, predicate: Record<'a>) -> Rule {
        self.visited += if self.depth < limits::NESTING { 1 } else { limits::PREDICATES };
        if self.visited > limits::PREDICATES {
            return Rule::Any;
        }
        self.depth += 1;
        let rule = match predicate.text("predExpr") {
            Some(code) => self.leaf(subject, &plain(code)),
            None => self.combined(subject, predicate),
        };
        self.depth -= 1;
        rule.unwrap_or_else(|| {
            self.lose(describe(predicate, 0));
            Rule::Any
        })
    }

    fn combined(&mut self, subject: Subject, predicate: Record<'a>) -> Option<Rule> {
        let children = || predicate.list("children").take(limits::PREDICATES);
        match predicate.record("kind")?.name() {
            "PredCombinerAnd" => {
                let rule = Rule::all(children().map(|child| self.predicate(subject, child)));
                Some(self.without_shapes_of_dialects(rule))
            }
            "PredCombinerOr" if children().next().is_some() => {
                Some(Rule::either(children().map(|child| self.predicate(subject, child))))
            }
            "PredCombinerSubstLeaves" if predicate.text("pattern") == Some("$_self") => {
                let (head, _) = leaves::part(subject, &plain(predicate.text("replacement")?)).filter(is_whole)?;
                Some(Rule::of(head, self.predicate(Subject::Type, children().next()?)))
            }
            // A lambda, whose parameter takes the place of `$_self` in its body.
            "PredCombinerConcat" => {
                let (prefix, suffix) = (plain(predicate.text("prefix")?), plain(predicate.text("suffix")?));
                let names_parameter =
                    |body: &Record| body.text("replacement").is_some_and(|it| it.chars().all(is_in_name));
                let body = children().next().filter(names_parameter)?.list("children").next()?;
                if prefix.starts_with("all_of(cast<ArrayAttr>($_self),") {
                    return Some(Rule::of("array", self.predicate(Subject::Attr, body)));
                }
                let (head, _) = leaves::part(subject, capture(";}(@)", &suffix)?).filter(is_whole)?;
                Some(Rule::of(head, self.predicate(Subject::Type, body)))
            }
            _ => None,
        }
    }

    fn leaf(&mut self, subject: Subject, code: &str) -> Option<Rule> {
        let mut heads = Vec::new();
        let (mut subject, mut code) = (subject, code.to_owned());
        while let Some((head, inner)) = leaves::part(subject, &code).filter(|_| heads.len() < limits::NESTING) {
            heads.push(head);
            (subject, code) = (Subject::Type, inner);
        }
        let rule = match capture("isa<@>($_self)", &code) {
            Some(classes) => {
                Rule::either(classes.split(',').map(|it| self.class(subject, it)).collect::<Option<Vec<_>>>()?)
            }
            None if code == "true" => Rule::Any,
            None => leaves::rule(subject, &code)?,
        };
        Some(heads.into_iter().rfold(rule, |rule, head| Rule::of(head, rule)))
    }

    /// The code has lost its namespaces, and what is generated has none to spare, so builtin comes first.
    fn class(&mut self, subject: Subject, class: &str) -> Option<Rule> {
        if WIDER_ATTRS.iter().any(|(name, _)| *name == class) {
            self.lose("that the elements are dense".to_owned());
        }
        self.importer.builtin_rule(subject, class).or_else(|| self.importer.class_rule(subject, class))
    }

    /// A dialect's type can have a shape and elements in C++, but no rule sees them.
    fn without_shapes_of_dialects(&mut self, rule: Rule) -> Rule {
        if !rule.names_some_type() {
            return rule;
        }
        let is_about_shape = |part: &Rule| ["shaped", "ranked"].iter().any(|it| part.implies(&Rule::from_table(it)));
        let (lost, kept): (Vec<_>, Vec<_>) = rule.into_conjuncts().into_iter().partition(is_about_shape);
        lost.iter().for_each(|part| self.lose(format!("{part}, of what may be a dialect's type")));
        Rule::all(kept)
    }

    fn lose(&mut self, condition: String) {
        if !self.lost.contains(&condition) {
            self.lost.push(condition);
        }
    }
}

fn is_whole((_, rest): &(&str, String)) -> bool {
    rest == "$_self"
}

/// The start of the C++ that a predicate stands for.
fn describe(predicate: Record, depth: usize) -> String {
    const SHOWN: usize = 3;
    let text = |field| one_line(predicate.text(field).unwrap_or_default());
    let children = |joiner| {
        let shown = predicate.list("children").take(SHOWN + 1).enumerate();
        let each = |(index, child): (usize, _)| {
            if index.max(depth) < SHOWN { describe(child, depth + 1) } else { "...".to_owned() }
        };
        Vec::from_iter(shown.map(each)).join(joiner)
    };
    let code = match predicate.record("kind").map(Record::name) {
        None => capture("(@)", &text("predExpr")).map_or_else(|| text("predExpr"), str::to_owned),
        Some("PredCombinerAnd") => format!("({})", children(" && ")),
        Some("PredCombinerOr") => format!("({})", children(" || ")),
        Some("PredCombinerNot") => format!("!({})", children("")),
        Some("PredCombinerSubstLeaves") => children("").replace("$_self", &text("replacement")),
        Some(_) => format!("{}{}{}", text("prefix"), children(""), text("suffix")),
    };
    one_line(&code.replace("::mlir::", "").replace("::llvm::", ""))
}
