//! Ops. Each is declared with as much as the language takes: first all, then without its format, then without its ties.

mod fields;
mod ties;
mod traits;

use mirlo_spec::ast::Declaration;

use self::fields::{Field, Role};
use self::ties::Ties;
pub(crate) use self::traits::omit as omit_trait;
use crate::importer::{Importer, Losses, Section, is_word, quoted, with_commas, wrapped};
use crate::items::Stripped;
use crate::records::cpp::plain;
use crate::records::{self, Record};
use crate::{OmissionKind, format, limits, rules};

const HOOKS: &[&str] = &["hasVerifier", "hasRegionVerifier", "hasFolder", "hasCanonicalizer", "hasCanonicalizeMethod"];

/// All of an op that does not depend on its format.
struct Draft<'a> {
    record: Record<'a>,
    /// As the definition writes it.
    name: String,
    /// Its traits, with all that they bring along.
    traits: Vec<Record<'a>>,
    fields: Vec<Field<'a>>,
    /// The clauses between the properties and the format.
    clauses: Vec<String>,
}

impl<'a> Importer<'a> {
    pub(crate) fn op(&mut self, op: Record<'a>) {
        let name = op.text("opName").unwrap_or_default();
        let mut losses = Losses::of(&format!("{}.{name}", self.ast.name));
        let mut all_losses = losses.clone();
        match self.draft(op, name, &mut all_losses).and_then(|draft| self.settle(&draft, &mut all_losses)) {
            Ok(text) => self.write(Section::Ops, Some(op), &text, all_losses),
            Err(cause) => {
                losses.add(OmissionKind::Op, cause);
                self.write_comment(Section::Ops, losses);
            }
        }
    }

    fn draft(&mut self, record: Record<'a>, name: &str, losses: &mut Losses) -> Result<Draft<'a>, String> {
        let is_bare = is_word(name) && !name.starts_with('_');
        let name = if is_bare { name.to_owned() } else { quoted(name).ok_or("its name cannot be written")? };
        let (traits, fields) = (records::traits::flatten(record), self.fields(record, losses)?);
        limits::check(traits.len(), limits::PARTS, "traits")?;
        let mut draft = Draft { record, name, traits, fields, clauses: fields::blocks(record, losses)? };
        draft.clauses.extend(self.trait_clauses(&draft, losses));
        draft.clauses.extend(draft.result_names());
        losses.add_hooks(record, HOOKS);
        Ok(draft)
    }

    /// Declares the op, and gives its text.
    fn settle(&mut self, draft: &Draft<'a>, losses: &mut Losses) -> Result<String, String> {
        let lets = self.lets_of(&draft.fields);
        let text = self.formatted(draft, &lets, losses).unwrap_or_else(|cause| {
            losses.add(OmissionKind::Syntax, format_args!("only generic syntax: {cause}"));
            None
        });
        let text = text.map_or_else(|| self.generic(draft, &lets, losses), Ok)?;
        self.declare(&(lets + &text)).map(|()| text)
    }

    /// The text of the op with its format, if it has one.
    fn formatted(&mut self, draft: &Draft<'a>, lets: &str, losses: &mut Losses) -> Result<Option<String>, String> {
        let mut format_losses = losses.clone();
        let Some(format) = self.format(draft, &mut format_losses)? else { return Ok(None) };
        let mut attempt = |ties| {
            let mut losses = format_losses.clone();
            let text = format!("{}\n{format}", draft.text(&self.ties(draft, ties, &mut losses)));
            self.check(draft, lets, &text).map(|()| (text, losses))
        };
        let (text, all_losses) = attempt(Ties::Exact).or_else(|_| attempt(Ties::All)).map_err(|complaint| {
            let untold = complaint.strip_prefix("the type of '").and_then(|rest| rest.split_once("' does not follow"));
            untold.map_or(complaint.clone(), |(field, _)| format!("C++ tells the type of ${field}"))
        })?;
        *losses = all_losses;
        Ok(Some(text))
    }

    fn generic(&mut self, draft: &Draft<'a>, lets: &str, losses: &mut Losses) -> Result<String, String> {
        let mut attempt = |ties| {
            let mut losses = losses.clone();
            let text = draft.text(&self.ties(draft, ties, &mut losses));
            self.check(draft, lets, &text).map(|()| (text, losses))
        };
        let (text, all_losses) = attempt(Ties::Exact).or_else(|_| attempt(Ties::None))?;
        *losses = all_losses;
        Ok(text)
    }

    fn check(&mut self, draft: &Draft<'a>, lets: &str, text: &str) -> Result<(), String> {
        let Declaration { has_segments, .. } = self.probe(&format!("{lets}{text}"))?;
        let is_right = has_segments == draft.has_segments();
        if is_right { Ok(()) } else { Err("no trait says how the sizes of its groups are stored".to_owned()) }
    }

    /// The `format` clause, if the op has custom syntax.
    fn format(&self, draft: &Draft<'a>, losses: &mut Losses) -> Result<Option<String>, String> {
        if draft.record.bit("hasCustomAssemblyFormat") {
            return Err("hasCustomAssemblyFormat".to_owned());
        }
        let Some(text) = draft.record.text("assemblyFormat") else { return Ok(None) };
        let variables = |dag| Vec::from_iter(draft.record.dag(dag).map(|(name, _)| format!("${name}")));
        let [regions, successors] = ["regions", "successors"].map(variables);
        let mut tokens = format::tokens(text)?;
        format::spell_out(&mut tokens, "regions", &regions);
        format::spell_out(&mut tokens, "successors", &successors);
        for field in &draft.fields {
            if let Some(at) = format::position(&tokens, &field.name) {
                if let Some(cause) = field.unspellable {
                    return Err(format!("${} {cause}", field.name));
                } else if field.lacks_default && tokens.get(at + 1) != Some(&"^") {
                    return Err(format!("it shows the default of ${}", field.name));
                }
            }
            self.match_prefix(field, &mut tokens, losses);
        }
        Ok(Some(format::clause(&tokens)))
    }

    /// Has the format show the prefix of a dialect's type or attribute where MLIR does. That goes by the C++ class,
    /// and a definition by the rule.
    fn match_prefix(&self, field: &Field<'a>, tokens: &mut Vec<&str>, losses: &mut Losses) {
        let at = match field.role {
            Role::Property => format::position(tokens, &field.name),
            _ => format::position_of_type(tokens, &field.name).filter(|_| field.suffix.is_empty()),
        };
        let Some(at) = at.filter(|&at| !format::is_qualified(tokens, at)) else { return };
        let class = rules::class_of(field.constraint).unwrap_or_default();
        let is_lost = match self.item_of(field.constraint).map(|item| self.stripped(item)) {
            Some(Stripped::Spaced) => return format::add_space(tokens, at),
            Some(stripped) => stripped == Stripped::Never,
            None if field.rule.names_one_type() => return format::qualify_type(tokens, at),
            None => plain(class).contains("::") && self.classes.find(class).is_none(),
        };
        if is_lost {
            losses.add_at(&field.name, OmissionKind::Syntax, format_args!("a {class} without its prefix"));
        }
    }
}

impl Draft<'_> {
    fn has(&self, name: &str) -> bool {
        records::traits::contains(&self.traits, name)
    }

    /// Whether a property holds the sizes of the operand groups, and of the result groups.
    fn has_segments(&self) -> [bool; 2] {
        ["AttrSizedOperandSegments", "AttrSizedResultSegments"].map(|name| self.has(name))
    }

    fn of_role(&self, role: Role) -> impl Iterator<Item = &Field<'_>> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    /// MLIR names the results after their groups if there are several, unless C++ names them.
    fn result_names(&self) -> Option<String> {
        let names: Vec<_> = self.record.dag("results").map(|(name, _)| name).collect();
        let are_used = names.len() > 1 && names.iter().any(|it| !it.is_empty()) && !self.has("OpAsmOpInterface::Trait");
        are_used.then(|| list_clause("names", &Vec::from_iter(names.into_iter().filter_map(quoted))))?
    }

    /// All but the format.
    fn text(&self, tied: &ties::Tied) -> String {
        let list = |role| {
            let fields = self.fields.iter().zip(&tied.rules).filter(|(field, _)| field.role == role);
            Vec::from_iter(fields.map(|(field, rule)| field.text(rule)))
        };
        let mut words = Vec::new();
        for (role, open) in [(Role::Operand, "("), (Role::Result, "-> (")] {
            let mut groups = list(role);
            groups.first_mut().into_iter().for_each(|first| first.insert_str(0, open));
            groups.last_mut().into_iter().for_each(|last| last.push(')'));
            words.extend(with_commas(&groups));
        }
        words.extend((!tied.bounds.is_empty()).then(|| format!("where {}", tied.bounds.join(", "))));
        let natives = Vec::from_iter(self.fields.iter().filter_map(Field::native_entry));
        let properties = [list_clause("props", &list(Role::Property)), list_clause("native", &natives)];
        let head = wrapped(&format!("op {}", self.name), words, 4);
        Vec::from_iter([head].into_iter().chain(properties.into_iter().flatten()).chain(self.clauses.clone()))
            .join("\n")
    }
}

/// A clause with commas between its items, unless there are none.
fn list_clause(keyword: &str, items: &[String]) -> Option<String> {
    clause(keyword, Vec::from_iter(with_commas(items)))
}

fn clause(keyword: &str, words: Vec<String>) -> Option<String> {
    (!words.is_empty()).then(|| wrapped(&format!("  {keyword:7}"), words, 10))
}
