//! The operands, results, properties, regions and successors of an op.

use super::list_clause;
use crate::defaults::is_blank;
use crate::importer::{Importer, Losses, Section, is_word, wrapped};
use crate::records::cpp::plain;
use crate::records::{Argument, Record};
use crate::rules::Rule;
use crate::{OmissionKind, enums, limits};

/// A rule that is longer than this gets a `let`, if its constraint has a name.
const LONGEST_INLINE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Operand,
    Result,
    Property,
}

/// An operand or result group, or a property.
pub(super) struct Field<'a> {
    pub(super) name: String,
    pub(super) role: Role,
    /// What the op lists, which may be an `Arg<..>` around the constraint.
    pub(super) argument: Record<'a>,
    pub(super) constraint: Record<'a>,
    pub(super) rule: Rule,
    /// The rule, or the name of the `let` for it.
    pub(super) short_rule: Rule,
    /// `?`, `*` or a default.
    pub(super) suffix: String,
    /// What follows its name in the `native` clause, if it is in that.
    native: Option<&'static str>,
    /// Why no format can show it.
    pub(super) unspellable: Option<&'static str>,
    pub(super) lacks_default: bool,
}

impl Field<'_> {
    /// Its declaration, with `rule` in the place of its own.
    pub(super) fn text(&self, rule: &Rule) -> String {
        let rule = if matches!(&*self.suffix, "?" | "*") { rule.grouped() } else { rule.to_string() };
        format!("{}: {rule}{}", self.name, self.suffix)
    }

    pub(super) fn native_entry(&self) -> Option<String> {
        self.native.map(|encoding| format!("{}{encoding}", self.name))
    }
}

impl<'a> Importer<'a> {
    pub(super) fn fields(&mut self, op: Record<'a>, losses: &mut Losses) -> Result<Vec<Field<'a>>, String> {
        let mut fields = Vec::new();
        for (dag, values, stem) in [("arguments", Role::Operand, "operand"), ("results", Role::Result, "result")] {
            for (index, (name, argument)) in op.arguments(dag).enumerate() {
                let (name, argument) = named(name, argument, stem, index)?;
                let constraint = argument.constraint();
                let role = if constraint.is_a("TypeConstraint") { values } else { Role::Property };
                let mut field = Field {
                    name,
                    role,
                    argument,
                    constraint,
                    rule: Rule::Any,
                    short_rule: Rule::Any,
                    suffix: String::new(),
                    native: None,
                    unspellable: None,
                    lacks_default: false,
                };
                match role {
                    Role::Operand | Role::Result => self.group(&mut field, losses),
                    Role::Property if constraint.is_a("Property") => self.native(&mut field, losses),
                    Role::Property if self.dialect.bit("usePropertiesForAttributes") => {
                        self.attribute(&mut field, losses)
                    }
                    Role::Property => {
                        losses.add_at(&field.name, OmissionKind::Constraint, "an attribute that is no property");
                        continue;
                    }
                }
                if role == Role::Property && op.bit("useCustomPropertiesEncoding") {
                    losses.add(OmissionKind::Storage, "useCustomPropertiesEncoding");
                    field.native = Some("");
                }
                field.short_rule = self.abbreviation(&field).map_or_else(|| field.rule.clone(), Rule::Word);
                fields.push(field);
            }
        }
        Ok(fields)
    }

    /// The declarations of the `let`s that `fields` use.
    pub(super) fn lets_of(&self, fields: &[Field]) -> String {
        let named = fields.iter().filter(|field| field.short_rule != field.rule);
        let mut lines = Vec::from_iter(named.map(|field| format!("let {} = {}\n", field.short_rule, field.rule)));
        lines.sort();
        lines.dedup();
        lines.concat()
    }

    fn abbreviation(&mut self, field: &Field<'a>) -> Option<String> {
        let (constraint, text) = (field.constraint, field.rule.to_string());
        let is_group = constraint.is_a("Variadic") || constraint.is_a("Optional");
        let source = constraint.record("baseType").filter(|_| is_group).unwrap_or(constraint);
        if field.role == Role::Property || text.len() <= LONGEST_INLINE || source.bit("!anonymous") {
            return None;
        }
        let key = (source.name(), text);
        if !self.lets.contains_key(&key) {
            let name = self.fresh_name(source.name());
            let line = wrapped(&format!("let {name} ="), key.1.split(' '), 2);
            self.declare(&line).ok()?;
            self.write_line(Section::Rules, &line);
            self.lets.insert(key.clone(), name);
        }
        self.lets.get(&key).cloned()
    }

    fn group(&mut self, field: &mut Field<'a>, losses: &mut Losses) {
        let constraint = field.constraint;
        field.rule = self.type_rule(constraint, &field.name, losses);
        let mark = [("Variadic", "*"), ("Optional", "?")].into_iter().find(|(class, _)| constraint.is_a(class));
        field.suffix.extend(mark.map(|(_, mark)| mark));
        if constraint.is_a("VariadicOfVariadic") {
            losses.add_at(&field.name, OmissionKind::Constraint, "that the sizes of its lists add up");
            field.unspellable = Some("is a list of lists");
        }
        if let Some(least) = constraint.int("minSize").filter(|&least| least > 0) {
            losses.add_at(&field.name, OmissionKind::Constraint, format_args!("that it has {least} values or more"));
        }
    }

    fn attribute(&mut self, field: &mut Field<'a>, losses: &mut Losses) {
        let constraint = field.constraint;
        field.rule = self.attr_rule(constraint, &field.name, losses);
        let bases = constraint.chain("baseAttr").chain(self.item_of(constraint));
        let info = bases.flat_map(|attr| attr.chain("enum")).find(|record| record.is_enum());
        let plain_info = constraint.chain("baseAttr").find(|attr| attr.is_enum());
        if plain_info.is_some_and(|info| self.plain_enum(info).is_none()) {
            field.unspellable = Some("is an enum whose cases are not known");
        }
        let (is_optional, default) = (constraint.bit("isOptional"), constraint.text("defaultValue"));
        field.suffix = match default.map(|default| (default, self.default(&field.rule, info, default))) {
            _ if field.rule.implies(&Rule::word("unit")) => String::new(),
            // MLIR stores a default only where the attribute is not declared optional as well.
            Some((_, Some(literal))) => format!(" {} {literal}", if is_optional { "else" } else { "=" }),
            Some((default, None)) if !(is_optional && is_blank(default)) => {
                losses.add_at(&field.name, OmissionKind::Storage, format_args!("the default {default}"));
                field.lacks_default = true;
                "?".to_owned()
            }
            _ if is_optional => "?".to_owned(),
            _ => String::new(),
        };
    }

    /// A property that is no attribute in MLIR.
    fn native(&mut self, field: &mut Field<'a>, losses: &mut Losses) {
        let is_wrapper = |record: &Record| record.is_a("DefaultValuedProp") || record.is_a("ConfinedProp");
        let base = field.constraint.chain("baseProperty").find(|it| !is_wrapper(it)).unwrap_or(field.constraint);
        if field.constraint.chain("baseProperty").any(|record| record.is_a("ConfinedProp")) {
            let summary = field.constraint.text("summary").unwrap_or("its predicate");
            losses.add_at(&field.name, OmissionKind::Constraint, summary);
        }
        let (class, default) = (base.text("storageType").unwrap_or_default(), field.constraint.text("defaultValue"));
        let info = base.record("enum").filter(|_| !base.bit("storeInCustomAttribute"));
        let (rule, is_spellable) = match class {
            "bool" if base.is_a("_cls_UnitProp") && default == Some("false") => {
                field.rule = Rule::word("native_flag");
                return;
            }
            "int32_t" | "int64_t" if base.is_a("IntProp") => (Some(Rule::word(format!("i{}", &class[3..5]))), true),
            "std::optional<int64_t>" if base.is_a("OptionalProp") => (Some(Rule::from_table("array(i64)")), false),
            _ => {
                let has_keyword = base.text("mnemonic").is_some();
                (info.and_then(|it| self.plain_enum(it)), !has_keyword && info.is_some_and(enums::streams_as_declared))
            }
        };
        field.unspellable = (rule.is_none() || !is_spellable).then_some("has a syntax of its own");
        let Some(rule) = rule else {
            losses.add_at(&field.name, OmissionKind::Storage, format_args!("how a {class} is stored in bytecode"));
            (field.native, field.suffix) = (Some(""), "?".to_owned());
            return;
        };
        // What C++ is not given a default for starts as zero.
        let default = default.filter(|default| !is_blank(default));
        match (self.default(&rule, info, default.unwrap_or("{}")), default) {
            (Some(literal), _) => field.suffix = format!(" = {literal}"),
            (None, Some(lost)) => losses.add_at(&field.name, OmissionKind::Storage, format_args!("the default {lost}")),
            (None, None) => {}
        }
        (field.rule, field.native) = (rule, Some(" as varint"));
    }
}

/// The `regions` and `successors` clauses.
pub(super) fn blocks(op: Record, losses: &mut Losses) -> Result<Vec<String>, String> {
    let mut clauses = Vec::new();
    for (dag, stem, variadic) in
        [("regions", "region", "VariadicRegion"), ("successors", "successor", "VariadicSuccessor")]
    {
        let mut items = Vec::new();
        for (index, (name, argument)) in op.arguments(dag).enumerate() {
            let (name, constraint) = named(name, argument, stem, index)?;
            let condition = constraint.record("predicate").map(|it| plain(it.text("predExpr").unwrap_or_default()));
            let rule = match condition.as_deref() {
                Some("hasNItems($_self,1)") => "block",
                Some("hasNItemsOrLess($_self,1)") => "block?",
                None | Some("true") => "region",
                Some(_) => {
                    losses.add_at(
                        &name,
                        OmissionKind::Constraint,
                        constraint.text("summary").unwrap_or("its predicate"),
                    );
                    "region"
                }
            };
            let mark = if constraint.is_a(variadic) { "*" } else { "" };
            items.push(if dag == "regions" { format!("{name}: {rule}{mark}") } else { format!("{name}{mark}") });
        }
        clauses.extend(list_clause(dag, &items));
    }
    Ok(clauses)
}

/// A field with its name. One that has none is called after its `stem` and position.
fn named<'a>(name: &str, argument: Argument<'a>, stem: &str, index: usize) -> Result<(String, Record<'a>), String> {
    limits::check(index + 1, limits::PARTS, "fields of one kind")?;
    match argument {
        Argument::Text(_) => Err(format!("its {stem} #{index} is no record")),
        Argument::Record(record) if name.is_empty() => Ok((format!("{stem}_{index}"), record)),
        Argument::Record(record) if is_word(name) => Ok((name.to_owned(), record)),
        Argument::Record(_) => Err(format!("'{name}' cannot be a field's name")),
    }
}
