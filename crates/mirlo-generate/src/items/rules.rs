//! Types and attributes that fit the rules of a definition.
//!
//! Each kind of rule has a guess that is likely to fit it. The solver, which the verifier uses too, has the last word.

use mirlo_core::{Attr, AttrKind, Item, Signedness, Type, TypeKind};
use mirlo_define::internal::{Given, Solver};
use mirlo_spec::ast::{
    AttrRule, Class, Container, Declaration, Enum, Kind, Member, Presence, Property, PropertyKind, TypeRule,
};

use crate::catalogue::{Declared, schema};
use crate::generator::Generator;

/// What the hooks of an op are likely to expect of its properties, as far as its operands tell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// That of the first operand with a shape. Lists tend to be as long, and integers to name a dimension.
    pub(crate) rank: Option<usize>,
    /// How many operands are indices, which a map may have to take.
    pub(crate) indices: usize,
}

impl<'a> Generator<'a, '_> {
    /// A type that fits `rule`, whose variables `solver` then knows.
    pub(crate) fn fitting_type(&mut self, solver: &mut Solver<'a>, rule: &TypeRule) -> Option<Type> {
        self.insist(|g| g.guess_type(solver, rule).filter(|&ty| g.learn(solver, rule, ty)))
    }

    /// Whether `ty` fits `rule`. Only if it does, `solver` keeps what it has learnt.
    pub(crate) fn learn(&self, solver: &mut Solver<'a>, rule: &TypeRule, ty: Type) -> bool {
        let mut trial = *solver;
        trial.type_fits(rule, self.ir.at(ty)).then(|| *solver = trial).is_some()
    }

    /// The properties of an op, or the parameters of a type or an attribute. An optional one may be absent.
    pub(crate) fn fields(
        &mut self,
        of: Declared<'a>,
        solver: &mut Solver<'a>,
        hints: Hints,
    ) -> Option<Vec<Option<Attr>>> {
        let field = |(index, property): (usize, &Property)| {
            if !self.options.any_properties && is_no_attribute(of.declaration, index) {
                return property.is_optional().then_some(None);
            }
            if property.presence != Presence::Required && !self.dice.one_in(3) {
                return Some(None);
            }
            let attr = self.insist(|g| {
                let (attr, mut trial) = (g.guess_field(of, index, solver, hints)?, *solver);
                trial.attr_fits(&property.rule, g.ir.at(attr)).then(|| *solver = trial).map(|()| attr)
            });
            (attr.is_some() || property.is_optional()).then_some(attr)
        };
        of.declaration.properties.iter().enumerate().map(field).collect()
    }

    /// A dialect's type, whose first parameters are `given`.
    pub(crate) fn declared_type(&mut self, declared: Declared<'a>, given: &[Type]) -> Option<Type> {
        if let Item::Type(ty) = self.declared_item(declared, given)? { Some(ty) } else { None }
    }

    pub(crate) fn declared_attr(&mut self, declared: Declared<'a>) -> Option<Attr> {
        if let Item::Attr(attr) = self.declared_item(declared, &[])? { Some(attr) } else { None }
    }

    fn declared_item(&mut self, declared: Declared<'a>, given: &[Type]) -> Option<Item> {
        // Syntax by hand may say less than the parameters can, and then only its parser knows which are meant.
        if declared.declaration.syntax.is_some() && !declared.declaration.properties.is_empty() {
            return None;
        }
        self.nested(|g| {
            let solver = &mut declared.solver();
            let mut parameters = g.fields(declared, solver, Hints::default())?;
            for (parameter, &ty) in parameters.iter_mut().zip(given) {
                *parameter = g.ir.type_attr(ty).ok();
            }
            let ty = declared.declaration.own_type.as_ref().and_then(|rule| g.fitting_type(solver, rule));
            let Member::Declared(index, _) =
                declared.schema.member(declared.declaration.kind, declared.name.as_bytes())?
            else {
                return None;
            };
            declared.schema.intern(&mut g.ir, index, declared.name.as_bytes(), &mut parameters, ty).ok()
        })
    }

    fn guess_type(&mut self, solver: &Solver<'a>, rule: &TypeRule) -> Option<Type> {
        match rule {
            &TypeRule::Variable(index) => match solver.variable(index) {
                Ok(known) => Some(known),
                Err(rule) => self.guess_type(solver, rule),
            },
            &TypeRule::Class(class) => self.guess_of_class(class),
            TypeRule::Of(container, inner) => {
                let is_free = **inner == TypeRule::ANY;
                let element = if is_free { self.element_type() } else { self.guess_type(solver, inner) }?;
                self.guess_container(*container, element)
            }
            TypeRule::Rank(ranks) => self.guess_of_class(Class::Ranked).and_then(|ty| self.with_rank(ty, ranks)),
            TypeRule::WithElement(index, inner) => {
                let (source, element) = (solver.variable(*index).ok()?, self.guess_type(solver, inner)?);
                self.with_element(source, element)
            }
            TypeRule::Dialect(dialect, mnemonic, rules) => match self.member(dialect, Kind::Type, mnemonic) {
                Some(declared) => {
                    let given = rules.iter().map(|rule| self.guess_type(solver, rule)).collect::<Option<Vec<_>>>()?;
                    self.declared_type(declared, &given)
                }
                None => solver.build(&mut self.ir, rule),
            },
            TypeRule::Test(_) => Some(self.ty()),
            TypeRule::Either(rules) => {
                let rule = rules.get(self.dice.below(rules.len()))?;
                self.guess_type(solver, rule)
            }
            // The first tells the kind, and the others narrow it.
            TypeRule::All(rules) => rules.iter().try_fold(self.guess_type(solver, rules.first()?)?, |ty, rule| {
                if let TypeRule::Rank(ranks) = rule { self.with_rank(ty, ranks) } else { Some(ty) }
            }),
            TypeRule::Integer(..) | TypeRule::Float(_) | TypeRule::Derived(..) => solver.build(&mut self.ir, rule),
        }
    }

    fn guess_of_class(&mut self, class: Class) -> Option<Type> {
        use Signedness::*;
        match class {
            Class::Any => Some(self.ty()),
            Class::Integer => Some(self.dice.of([Signless, Unsigned, Signed])).and_then(|it| self.integer_type(it)),
            Class::Signless => self.integer_type(Signless),
            Class::Signed => self.integer_type(Signed),
            Class::Unsigned => self.integer_type(Unsigned),
            Class::Index => Some(Type::INDEX),
            Class::Float => self.float_type(),
            Class::None => Some(Type::NONE),
            Class::Function => self.function_type(),
            Class::Tuple => self.tuple_type(),
            Class::Fixed | Class::Scalable => self.number_type().and_then(|element| self.vector_of(element)),
            Class::Ranked | Class::Unranked | Class::Static => {
                self.number_type().and_then(|element| self.guess_container(Container::Shaped, element))
            }
        }
    }

    fn guess_container(&mut self, container: Container, element: Type) -> Option<Type> {
        use Container::*;
        let container = match container {
            Shaped => self.dice.of([Tensor, Vector, MemRef]),
            Like => self.dice.of([Like, Like, Vector, Tensor]),
            _ => container,
        };
        match container {
            Complex => self.intern(TypeKind::Complex(element)),
            Vector => self.vector_of(element),
            MemRef => self.memref_of(element),
            Tensor => self.tensor_of(element),
            Shaped | Like => Some(element),
        }
    }

    /// Integers are mostly sizes and dimensions, so they get small ones.
    fn guess_field(&mut self, of: Declared<'a>, index: usize, solver: &Solver<'a>, hints: Hints) -> Option<Attr> {
        let (property, mut integers) = (&of.declaration.properties[index], Vec::new());
        let given = match property.kind {
            PropertyKind::Integer(_) if !self.dice.one_in(8) => {
                Given::Integer(within(&property.rule, self.dice.of([0, 1, 2, 1, 3, 8])))
            }
            PropertyKind::Integers(_) | PropertyKind::IntegerArray(_) if !self.dice.one_in(8) => {
                let step = self.dice.of([(0, 1), (1, 0), (0, 0), (1, 1)]);
                integers.extend((0..self.guess_length(hints) as i64).map(|position| step.0 + position * step.1));
                if self.dice.one_in(4) {
                    self.dice.shuffle(&mut integers);
                }
                Given::Integers(&integers)
            }
            // Upstream takes a type that holds a NaN for unequal to itself.
            PropertyKind::Float(_) if !self.options.beyond_upstream => {
                Given::Float(self.dice.of([1.0, 0.5, -2.0, 0.1]))
            }
            PropertyKind::String if property.name == "sym_visibility" => Given::Bytes(b"private"),
            _ if property.name == "sym_name" => return Some(self.fresh_name().into()),
            _ => return self.guess_attr(of, solver, &property.rule, hints),
        };
        of.schema.attr_of(&mut self.ir, property, given).ok()?
    }

    pub(crate) fn guess_length(&mut self, hints: Hints) -> usize {
        hints.rank.filter(|_| !self.dice.one_in(3)).unwrap_or_else(|| self.dice.of([1, 0, 2, 1, 0, 3]))
    }

    fn guess_attr(&mut self, of: Declared<'a>, solver: &Solver<'a>, rule: &AttrRule, hints: Hints) -> Option<Attr> {
        match rule {
            AttrRule::Any | AttrRule::Test(_) => Some(self.attr()),
            AttrRule::Unit | AttrRule::NativeFlag => Some(Attr::UNIT),
            AttrRule::Bool => Some(self.dice.one_in(2).into()),
            AttrRule::String => Some(self.string().into()),
            AttrRule::SymbolName => Some(self.word().into()),
            AttrRule::FlatSymbol => {
                let root = self.known_name();
                self.intern_attr(AttrKind::SymbolRef { root, nested: &[] })
            }
            AttrRule::SymbolRef => self.symbol_ref(),
            AttrRule::AffineMap | AttrRule::IntegerSet => {
                let symbols = self.rarely(3, |g| Some(g.dice.below(hints.indices + 1))).unwrap_or(0);
                let make = if *rule == AttrRule::AffineMap { Self::affine_map_of } else { Self::integer_set_of };
                make(self, hints.indices - symbols, symbols)
            }
            AttrRule::Dictionary => Some(self.prefixed_dictionary().into()),
            AttrRule::Location => Some(self.location().into()),
            AttrRule::Range(_) => self.ir.integer_attr(Type::I64, within(rule, 1)).ok(),
            AttrRule::Number(ty) => self.guess_type(solver, ty).and_then(|ty| self.number_of(ty)),
            AttrRule::Type(ty) => self.guess_type(solver, ty).and_then(|ty| self.ir.type_attr(ty).ok()),
            AttrRule::Typed(ty) => self.guess_type(solver, ty).and_then(|ty| self.constant_of(ty)),
            AttrRule::Elements(ty) => self.guess_type(solver, ty).and_then(|ty| self.elements_of(ty)),
            AttrRule::DenseArray(ty) => self.guess_type(solver, ty).and_then(|ty| self.dense_array(ty)),
            AttrRule::Array(inner) | AttrRule::List(inner) => self.nested(|g| {
                let elements = (0..g.guess_length(hints)).map(|_| g.guess_attr(of, solver, inner, hints));
                let elements = elements.collect::<Option<Vec<_>>>()?;
                g.ir.array_attr(&elements).ok()
            }),
            &AttrRule::Enum(index) => {
                let known = &of.schema.ast().enums[index];
                let bits = self.case_of(known)?;
                of.schema.enum_attr(&mut self.ir, known, bits).ok()
            }
            AttrRule::Dialect(dialect, mnemonic) => {
                self.member(dialect, Kind::Attr, mnemonic).and_then(|declared| self.declared_attr(declared))
            }
            AttrRule::Either(rules) => {
                let rule = rules.get(self.dice.below(rules.len()))?;
                self.guess_attr(of, solver, rule, hints)
            }
            AttrRule::All(rules) => self.guess_attr(of, solver, rules.first()?, hints),
        }
    }

    /// One case, or for flags the union of a few.
    fn case_of(&mut self, known: &Enum) -> Option<u64> {
        let more = if known.separator.is_some() { self.dice.below(3) } else { 0 };
        (0..=more).try_fold(0, |bits, _| Some(bits | known.cases.get(self.dice.below(known.cases.len()))?.1))
    }

    fn member(&self, dialect: &str, kind: Kind, mnemonic: &str) -> Option<Declared<'a>> {
        Declared::items(schema(self.registry, dialect)?)
            .find(|item| item.declaration.kind == kind && item.name == mnemonic)
    }
}

/// Whether MLIR would not find this property among an op's attributes.
fn is_no_attribute(op: &Declaration, index: usize) -> bool {
    op.properties[index].kind == PropertyKind::NativeFlag
        || op.native.iter().any(|&(native, _)| native == index)
        || op.later.contains(&(index, true))
}

/// The number nearest to `number` in the ranges that `rule` asks for.
fn within(rule: &AttrRule, number: i64) -> i64 {
    match rule {
        AttrRule::Range(range) => number.max(*range.start()).min(*range.end()),
        AttrRule::All(rules) => rules.iter().fold(number, |number, rule| within(rule, number)),
        _ => number,
    }
}
