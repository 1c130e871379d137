//! The `traits` and `effects` of an op.

use super::fields::{Field, Role};
use super::{Draft, clause, ties};
use crate::OmissionKind;
use crate::dialect::{name_of, owner};
use crate::importer::{Importer, Losses, is_word};
use crate::records::Record;
use crate::records::cpp::{capture, plain, unqualified};
use crate::records::traits::{self, MEMORY_EFFECTS};
use crate::rules::Rule;

/// The C++ traits that the rest of a declaration says all of.
const IMPLIED: &[&str] = &[
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "::mlir::OpTrait::SameVariadicOperandSize",
    "::mlir::OpTrait::SameVariadicResultSize",
    "HasOnlyGraphRegion",
];

/// The interfaces whose methods a C++ trait supplies, and that trait.
const SUPPLIED: &[(&str, &str)] = &[
    ("ConditionallySpeculatable::Trait", "AlwaysSpeculatableImplTrait"),
    ("RegionKindInterface::Trait", "HasOnlyGraphRegion"),
];

const EFFECTS: &[(&str, &str)] = &[("Read", "read"), ("Write", "write"), ("Allocate", "allocate"), ("Free", "free")];

impl<'a> Importer<'a> {
    pub(super) fn trait_clauses(&self, draft: &Draft<'a>, losses: &mut Losses) -> Vec<String> {
        let (mut words, effects) = (core_words(draft, losses), self.effects(draft));
        for &record in draft.traits.iter().filter(|&&record| !ties::is_tie(record)) {
            let name = record.text("trait").unwrap_or_default();
            let is_supplied = SUPPLIED.iter().any(|&(interface, supplier)| interface == name && draft.has(supplier));
            let is_said =
                traits::is_core(name) || IMPLIED.contains(&name) || name == MEMORY_EFFECTS && effects.is_some();
            match self.structural(name) {
                Some(word) => words.push(word),
                None if is_said || is_supplied => {}
                None => omit(record, losses),
            }
        }
        if words.iter().any(|word| word.starts_with("implicit_terminator")) {
            words.retain(|word| word != "single_block");
        }
        words.extend(default_dialect(draft.record).map(|dialect| format!("default_dialect({dialect})")));
        words.extend(segment_words(draft));
        [clause("traits", words), clause("effects", effects.unwrap_or_default())].into_iter().flatten().collect()
    }

    /// The word for a C++ trait that names other ops, if those are known.
    fn structural(&self, name: &str) -> Option<String> {
        let templates =
            [("HasParent<@>::Impl", "parent"), ("SingleBlockImplicitTerminator<@>::Impl", "implicit_terminator")];
        let (classes, word) =
            templates.into_iter().find_map(|(template, word)| Some((capture(template, name)?, word)))?;
        let names: Option<Vec<_>> = classes.split(',').map(|class| self.op_name(class.trim())).collect();
        Some(format!("{word}({})", names?.join(", ")))
    }

    fn op_name(&self, class: &str) -> Option<String> {
        let name = match (self.classes.find(class), &*plain(class)) {
            (Some(op), _) => format!("{}.{}", name_of(owner(op)?), op.text("opName")?),
            (None, "ModuleOp") => "builtin.module".to_owned(),
            (None, "func::FuncOp") => "func.func".to_owned(),
            (None, _) => return None,
        };
        is_word(&name).then_some(name)
    }

    /// The words of `effects`, unless C++ has a say in them.
    fn effects(&self, draft: &Draft<'a>) -> Option<Vec<String>> {
        let word = |effect: Record| {
            let name = unqualified(effect.text("effect")?);
            EFFECTS.iter().find(|(known, _)| *known == name).map(|(_, word)| *word)
        };
        let mut words = Vec::new();
        for source in draft.traits.iter().filter(|record| record.text("trait") == Some(MEMORY_EFFECTS)) {
            for effect in source.is_a("MemoryEffects").then(|| source.list("effects"))? {
                words.push(word(effect)?.to_owned());
            }
        }
        for field in &draft.fields {
            for effect in field.argument.list("decorators").filter(|decorator| decorator.is_a("MemoryEffect")) {
                let word = word(effect)?;
                words.push(if is_memory(field) { format!("{word}({})", field.name) } else { word.to_owned() });
            }
        }
        words.dedup();
        Some(words)
    }
}

/// To a definition, an effect on any other value is none at all.
fn is_memory(field: &Field) -> bool {
    field.role != Role::Property && (field.rule.names_one_type() || field.rule.implies(&Rule::from_table("memref")))
}

fn core_words(draft: &Draft, losses: &mut Losses) -> Vec<String> {
    let mut words: Vec<_> = traits::of(draft.record).into_iter().map(|known| known.word).collect();
    if words.contains(&"no_effects") && words.contains(&"speculatable") {
        words.retain(|word| !matches!(*word, "no_effects" | "speculatable"));
        words.insert(0, "pure");
    }
    let may_lack_name = draft.of_role(Role::Property).any(|field| field.name == "sym_name" && field.suffix == "?");
    if words.contains(&"symbol") && may_lack_name {
        words.retain(|word| *word != "symbol");
        losses.add(OmissionKind::Hook, "that it is a symbol if it has a name");
    }
    words.into_iter().map(str::to_owned).collect()
}

/// A definition stores the sizes of groups if two or more vary, unless it is told otherwise.
fn segment_words(draft: &Draft) -> impl Iterator<Item = String> {
    let vary =
        [Role::Operand, Role::Result].map(|role| draft.of_role(role).filter(|it| !it.suffix.is_empty()).count() > 1);
    let stored = draft.has_segments();
    let are_same = (0..2).any(|side| vary[side] && !stored[side]);
    let words = [("same_sizes", are_same), ("segments", stored[0] && (are_same || !vary[0]))];
    words.into_iter().filter(|(_, is_needed)| *is_needed).map(|(word, _)| word.to_owned())
}

/// The dialect that the op's C++ lets go without its prefix, if that is a plain string.
fn default_dialect<'a>(op: Record<'a>) -> Option<&'a str> {
    let (_, after) = op.text("extraClassDeclaration")?.split_once("getDefaultDialect()")?;
    let body = after.trim_start().strip_prefix('{')?.split_once('}')?.0;
    capture("return \"@\";", body.trim()).filter(|name| is_word(name))
}

/// Lists a trait of an op, a type or an attribute as not carried over.
pub(crate) fn omit(record: Record, losses: &mut Losses) {
    if !record.is_a("TraitList") {
        let is_about_types = record.text("trait").is_some_and(|it| it.starts_with("Same") || it.starts_with("Results"));
        let is_constraint = is_about_types || record.is_a("PredTrait");
        losses.add(if is_constraint { OmissionKind::Constraint } else { OmissionKind::Hook }, name(record));
    }
}

/// What the list of omissions calls a trait.
pub(super) fn name(record: Record) -> String {
    match (record.text("trait"), record.text("summary")) {
        (Some(name), _) => match name.strip_suffix("::Trait") {
            Some(interface) => format!("the interface {interface}"),
            None => format!("the trait {}", name.trim_end_matches("::Impl")),
        },
        (None, summary) => format!("the trait \"{}\"", summary.unwrap_or(record.name())),
    }
}
