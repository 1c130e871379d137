//! Traits that tie the types of an op's fields to each other. Each tie becomes a type variable.

use super::Draft;
use super::fields::{Field, Role};
use crate::dialect::owner;
use crate::importer::{Importer, Losses};
use crate::records::Record;
use crate::records::cpp::{capture, plain};
use crate::rules::{Rule, without_casts};
use crate::{OmissionKind, items};

const VARIABLES: [&str; mirlo_spec::ast::MOST_VARIABLES] = ["T", "U", "V", "W", "X", "Y", "Z", "S"];

/// Which ties to keep.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ties {
    None,
    /// Those that refuse nothing that MLIR accepts.
    Exact,
    /// Also `SameOperandsAndResultType`, which in MLIR lets a dynamic size stand for a static one.
    All,
}

/// Where the variable stands in the type of a field.
#[derive(Clone, PartialEq)]
enum Place {
    Whole,
    /// The element, or the type itself if it has none.
    Element,
    /// The type is the variable with `i1` for its elements.
    Mask,
    /// The rule, with an `@` for the variable.
    Within(String),
}

/// Fields by their positions, with the place in each that has one type.
type Tie = Vec<(usize, Place)>;

/// The rule of each field once the variables are in, and the entries of `where`.
pub(super) struct Tied {
    pub(super) rules: Vec<Rule>,
    pub(super) bounds: Vec<String>,
}

/// Whether this module sees to `record`, a trait.
pub(super) fn is_tie(record: Record) -> bool {
    record.is_a("PredOpTrait") || Sameness::of(record).is_some()
}

/// The traits that are about all operands at once.
#[derive(Clone, Copy)]
enum Sameness {
    OperandTypes,
    OperandElements,
    Types,
    Elements,
    FirstAttribute,
}

impl Sameness {
    fn of(record: Record) -> Option<Self> {
        Some(match record.text("trait")? {
            "SameTypeOperands" => Self::OperandTypes,
            "SameOperandsElementType" => Self::OperandElements,
            "SameOperandsAndResultType" => Self::Types,
            "SameOperandsAndResultElementType" => Self::Elements,
            "::mlir::OpTrait::FirstAttrDerivedResultType" => Self::FirstAttribute,
            _ => return None,
        })
    }
}

impl<'a> Importer<'a> {
    pub(super) fn ties(&self, draft: &Draft<'a>, wanted: Ties, losses: &mut Losses) -> Tied {
        let mut ties = Vec::<Tie>::new();
        for &record in draft.traits.iter().filter(|&&record| is_tie(record)) {
            let tie = match Sameness::of(record) {
                _ if wanted == Ties::None => None,
                Some(sameness) => same(&draft.fields, sameness, wanted, losses),
                None => self.matching(&draft.fields, record),
            };
            // No rule sees the elements of a dialect's type.
            let is_seen = |(index, place): &(usize, Place)| {
                *place == Place::Whole
                    || self.classes.shaped.is_empty()
                    || is_builtin(&draft.fields[*index].rule, place)
            };
            match tie.filter(|tie| tie.iter().all(is_seen) && ties.len() < VARIABLES.len()) {
                Some(tie) => join(&mut ties, tie),
                None => losses.add(OmissionKind::Constraint, super::traits::name(record)),
            }
        }
        ties.retain(|tie| tie.len() > 1 || tie.iter().any(|&(index, _)| draft.fields[index].suffix == "*"));
        apply(&draft.fields, &ties)
    }

    /// The tie that a `PredOpTrait` stands for.
    fn matching(&self, fields: &[Field<'a>], record: Record) -> Option<Tie> {
        let single = |name: &str| fields.iter().position(|field| field.name == name && field.suffix != "*");
        let each = |place: Place| record.texts("values").map(|name| Some((single(name)?, place.clone()))).collect();
        if record.is_a("AllTypesMatch") {
            return each(Place::Whole);
        } else if record.is_a("AllElementTypesMatch") {
            return each(Place::Element);
        }
        let (source, target) = (single(record.text("lhs")?)?, single(record.text("rhs")?)?);
        record.record("predicate")?.text("predExpr").filter(|code| code.contains("std::equal_to<>()"))?;
        let places = match &*without_casts(&plain(record.text("transformer")?)) {
            "$_self" => [Place::Whole, Place::Whole],
            "$_self.getElementType()" | "getElementTypeOrSelf($_self)" => [Place::Element, Place::Whole],
            "cast<ComplexType>($_self).getElementType()" => [Place::Within("complex(@)".to_owned()), Place::Whole],
            "getI1SameShape($_self)" | "$_self.cloneWith(std::nullopt,IntegerType::get($_self.getContext(),1))" => {
                [Place::Whole, Place::Mask]
            }
            getter => [self.parameter_place(getter)?, Place::Whole],
        };
        Some([source, target].into_iter().zip(places).collect())
    }

    /// The place that `cast<Type>($_self).getParameter()` reads.
    fn parameter_place(&self, getter: &str) -> Option<Place> {
        let (class, name) = capture("cast<@()", getter)?.split_once(">($_self).get")?;
        let item = self.classes.find(class).filter(|&item| owner(item) == Some(self.dialect))?;
        let mut parameters = item.arguments("parameters").map(|(parameter, _)| parameter.replace('_', ""));
        let before = parameters.position(|parameter| parameter.eq_ignore_ascii_case(name))?;
        let rule = format!("{}({}@)", items::path(item)?, "any, ".repeat(before));
        (!self.is_kept(item)).then_some(Place::Within(rule))
    }
}

fn same(fields: &[Field], sameness: Sameness, wanted: Ties, losses: &mut Losses) -> Option<Tie> {
    let all = |roles: &[Role], place: Place| -> Tie {
        (0..fields.len()).filter(|&index| roles.contains(&fields[index].role)).map(|it| (it, place.clone())).collect()
    };
    let values = [Role::Operand, Role::Result];
    Some(match sameness {
        Sameness::OperandTypes => all(&[Role::Operand], Place::Whole),
        Sameness::OperandElements => all(&[Role::Operand], Place::Element),
        Sameness::Elements => all(&values, Place::Element),
        Sameness::Types if !fields.iter().any(|it| it.role != Role::Property && it.rule.admits_dynamic()) => {
            all(&values, Place::Whole)
        }
        Sameness::Types if wanted == Ties::All => {
            let what = "that a dynamic size may stand for a static one in SameOperandsAndResultType";
            losses.add(OmissionKind::Constraint, what);
            all(&values, Place::Whole)
        }
        Sameness::Types => {
            losses.add(OmissionKind::Constraint, "the shapes in SameOperandsAndResultType");
            all(&values, Place::Element)
        }
        // MLIR builds the result so, but does not check it.
        Sameness::FirstAttribute if wanted != Ties::All => Vec::new(),
        Sameness::FirstAttribute => {
            let first = all(&[Role::Property], Place::Whole).into_iter().next()?;
            all(&[Role::Result], Place::Whole).into_iter().chain([first]).collect()
        }
    })
}

/// Whether the elements that `place` is about can only be those of a builtin type.
fn is_builtin(rule: &Rule, place: &Place) -> bool {
    matches!(place, Place::Within(_)) || rule.implies(&Rule::from_table("shaped | integer | index | float"))
}

/// Adds `new` to `ties`, as one with all that share a place with it.
fn join(ties: &mut Vec<Tie>, new: Tie) {
    let shares = |tie: &mut Tie| tie.iter().any(|member| member.1 != Place::Mask && new.contains(member));
    let mut joined = Tie::new();
    for member in Vec::from_iter(ties.extract_if(.., shares).flatten()).into_iter().chain(new) {
        joined.extend((!joined.contains(&member)).then_some(member));
    }
    ties.push(joined);
}

fn apply(fields: &[Field], ties: &[Tie]) -> Tied {
    let mut rules: Vec<_> = fields.iter().map(|field| vec![field.short_rule.clone()]).collect();
    let mut bounds = Vec::new();
    for (tie, name) in ties.iter().zip(VARIABLES) {
        let wholes =
            tie.iter().filter(|(index, place)| *place == Place::Whole && fields[*index].role != Role::Property);
        let wholes: Vec<_> = wholes.map(|&(index, _)| index).collect();
        if let [first, others @ ..] = &wholes[..]
            && others.iter().all(|&other| fields[other].rule == fields[*first].rule)
        {
            let bound = &fields[*first].short_rule;
            bounds.extend((*bound != Rule::Any).then(|| format!("{name}: {bound}")));
            wholes.iter().for_each(|&index| rules[index][0] = Rule::Any);
        }
        for (index, place) in tie {
            rules[*index].push(placed(&fields[*index], place, name));
        }
    }
    Tied { rules: rules.into_iter().map(Rule::all).collect(), bounds }
}

/// The rule that puts the variable `name` in its `place`.
fn placed(field: &Field, place: &Place, name: &str) -> Rule {
    let (variable, is) = (Rule::word(name), |class| field.rule.implies(&Rule::from_table(class)));
    let of_type = match place {
        Place::Whole => variable,
        Place::Element if is("shaped") || is("elements") => Rule::of("shaped", variable),
        Place::Element if is("integer | index | float") => variable,
        Place::Element => Rule::Either(vec![Rule::of("shaped", variable.clone()), variable]),
        Place::Mask => Rule::word(format!("with_element({name}, i1)")),
        Place::Within(rule) => Rule::Word(rule.replace('@', name)),
    };
    match field.role {
        // As one word, it does not merge with the property's own rule, which decides the syntax.
        Role::Property => Rule::word(Rule::of(if is("type") { "type" } else { "typed" }, of_type)),
        Role::Operand | Role::Result => of_type,
    }
}
