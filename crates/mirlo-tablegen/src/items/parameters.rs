//! The parameters of a type or an attribute. One that cannot be spelled as MLIR does is an error, with the cause.

use super::{Stripped, has_body};
use crate::defaults::is_blank;
use crate::importer::{Importer, Losses, is_word};
use crate::records::cpp::{capture, plain};
use crate::records::{Argument, Record};
use crate::rules::{self, Rule, Subject};
use crate::{OmissionKind, enums, format};

/// The C++ types that are no attribute, type or enum.
const SCALARS: &[(&str, &str)] = &[
    ("bool", "bool"),
    ("int", "i32"),
    ("int16_t", "i16"),
    ("int32_t", "i32"),
    ("int64_t", "i64"),
    ("unsigned", "ui32"),
    ("unsignedint", "ui32"),
    ("uint16_t", "ui16"),
    ("uint32_t", "ui32"),
    ("uint64_t", "ui64"),
    ("size_t", "ui64"),
    ("float", "f32"),
    ("double", "f64"),
];

pub(super) struct Parameter<'a> {
    pub(super) name: &'a str,
    container: Container,
    /// The C++ type, or that of the elements.
    pub(super) class: &'a str,
    record: Option<Record<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    None,
    Optional,
    List,
}

pub(super) fn of(item: Record) -> impl Iterator<Item = Parameter> {
    item.arguments("parameters").map(|(name, argument)| {
        let (whole, record) = match argument {
            Argument::Text(class) => (class.trim(), None),
            Argument::Record(record) => {
                (record.text("cppType").or(rules::class_of(record)).unwrap_or(""), Some(record))
            }
        };
        let split = capture("@>", whole).and_then(|class| class.split_once('<'));
        let (container, class) = match split.map(|(outer, inner)| (plain(outer), inner.trim())) {
            Some((outer, inner)) if outer == "std::optional" => (Container::Optional, inner),
            Some((outer, inner)) if outer == "ArrayRef" || outer == "SmallVector" => (Container::List, inner),
            _ => (Container::None, whole),
        };
        Parameter { name, container, class, record }
    })
}

impl Parameter<'_> {
    pub(super) fn is_a(&self, class: &str) -> bool {
        self.record.is_some_and(|record| record.is_a(class))
    }

    fn text(&self, field: &str) -> Option<&str> {
        self.record?.text(field)
    }

    fn has_own_syntax(&self) -> bool {
        self.text("parser").or(self.text("printer")).is_some()
    }

    /// The rule `wider`, in the place of a class that no rule stands for.
    pub(super) fn widened(&self, wider: &str, losses: &mut Losses) -> Rule {
        losses.add_at(self.name, OmissionKind::Constraint, format_args!("that it is a {}", self.class));
        Rule::from_table(wider)
    }

    fn scalar(&self) -> Option<Rule> {
        let (class, string) = (plain(self.class), self.is_a("StringRefParameter").then_some("string"));
        SCALARS.iter().find(|(scalar, _)| *scalar == class).map(|(_, rule)| *rule).or(string).map(Rule::word)
    }
}

impl<'a> Importer<'a> {
    /// The declaration of `parameter`. `tokens` is the format, which may gain a space for it.
    pub(super) fn parameter(
        &mut self,
        parameter: &Parameter<'a>,
        tokens: &mut Vec<&str>,
        losses: &mut Losses,
    ) -> Result<String, String> {
        let &Parameter { name, class, .. } = parameter;
        let is_standard = parameter.is_a("StringRefParameter") || parameter.is_a("EnumParameter");
        if !is_word(name) || parameter.has_own_syntax() && !is_standard {
            return Err(format!("${name} has a parser or a printer of its own"));
        }
        let definition = self.classes.find(class);
        let at = format::position(tokens, name);
        if let Some(item) = definition.filter(|item| item.is_a("AttrOrTypeDef") && has_body(*item))
            && at.is_none_or(|at| !format::is_qualified(tokens, at))
        {
            let is_single = parameter.container != Container::List && !tokens.contains(&"struct");
            match (item.is_a("AttrDef").then(|| self.stripped(item)), at) {
                (Some(Stripped::Always), _) => {}
                (Some(Stripped::Spaced), Some(at)) if is_single => format::add_space(tokens, at),
                (Some(Stripped::Spaced), _) => losses.add_at(name, OmissionKind::Syntax, "a second space before it"),
                _ => return Err(format!("${name} is a {class} without its prefix")),
            }
        }
        let rule = self.parameter_rule(parameter, losses).ok_or_else(|| format!("${name} is a {class}"))?;

        let is_value = parameter.scalar().is_some() || definition.is_some_and(Record::is_enum);
        let can_be_absent = parameter.container == Container::Optional || !is_value;
        Ok(match (parameter.container, parameter.text("defaultValue")) {
            (Container::List, default) if default.is_none_or(is_blank) => format!("{name}: list({rule})"),
            (_, None) => format!("{name}: {rule}"),
            (_, Some(default)) if is_blank(default) && can_be_absent => format!("{name}: {}?", rule.grouped()),
            (container, Some(default)) => {
                let info = definition.and_then(|item| item.chain("enum").find(|record| record.is_enum()));
                let literal = self.default(&rule, info, if is_blank(default) { "{}" } else { default });
                let literal = literal.filter(|_| container != Container::List);
                format!("{name}: {rule} = {}", literal.ok_or_else(|| format!("the default of ${name} is {default}"))?)
            }
        })
    }

    fn parameter_rule(&mut self, parameter: &Parameter<'a>, losses: &mut Losses) -> Option<Rule> {
        let &Parameter { name, class, record, .. } = parameter;
        let rule = match self.classes.find(class) {
            // An integer attribute is spelled as that, though it holds an enum.
            Some(info) if info.is_enum() && class.ends_with("Attr") => parameter.widened("number", losses),
            Some(info) if info.is_enum() => {
                let is_streamed = !parameter.has_own_syntax() && enums::streams_as_declared(info);
                self.plain_enum(info).filter(|_| is_streamed || enums::separator(info).is_none())?
            }
            Some(interface) if interface.is_a("AttrInterface") => parameter.widened("any", losses),
            Some(interface) if interface.is_a("TypeInterface") => parameter.widened("type", losses),
            _ => (parameter.scalar().or_else(|| self.class_rule(Subject::Attr, class)))
                .or_else(|| Some(Rule::of("type", self.class_rule(Subject::Type, class)?)))?,
        };
        let constraint = match record {
            Some(record) if record.is_a("TypeConstraint") => Rule::of("type", self.type_rule(record, name, losses)),
            Some(record) if record.is_a("Attr") => self.attr_rule(record, name, losses),
            _ => Rule::Any,
        };
        Some(Rule::all([rule, constraint]))
    }
}
