//! Whether a type fits a rule, and which type does where only one can.

use mirlo_core::registry::Knowledge;
use mirlo_core::{DYNAMIC, FloatKind, Ir, Payload, Signedness, Type, TypeKind, TypeRef};
use mirlo_spec::ast::{Class, Container, Kind, TypeRule};

use super::Solver;
use crate::hooks::{DeriveType, TestType};
use crate::items::mnemonic_of;
use crate::schema::Schema;

impl Solver<'_> {
    /// Whether `ty` fits `rule`. This may set variables even if it does not.
    pub fn type_fits(&mut self, rule: &TypeRule, ty: TypeRef<'_>) -> bool {
        let ir = ty.ir();
        match *rule {
            TypeRule::Variable(index) => match self.variables[index] {
                Some(known) => ty == known,
                None => {
                    self.variables[index] = Some(ty.id());
                    self.type_fits(&self.owner.variables[index].rule, ty)
                }
            },
            TypeRule::Class(class) => is_of_class(ty, class),
            TypeRule::Integer(prefix, width) => {
                ty.kind() == TypeKind::Integer { width, signedness: signedness(prefix) }
            }
            TypeRule::Float(ref name) => ty.as_float().is_some_and(|kind| kind.name() == name),
            TypeRule::Of(container, ref inner) => {
                contents(ty, container).is_some_and(|element| self.type_fits(inner, element))
            }
            TypeRule::Rank(ref range) => ty.shape().is_some_and(|shape| range.contains(&(shape.len() as i64))),
            TypeRule::Dialect(ref name, ref wanted, ref rules) => {
                let TypeKind::Dialect { dialect, payload } = ty.kind() else { return false };
                let parameters = parameters_of(ir, payload, wanted).filter(|_| ir.at(dialect) == name.as_str());
                parameters.is_some_and(|parameters| {
                    rules.iter().zip(parameters).all(|(rule, parameter)| {
                        parameter.and_then(|attr| ir.at(attr).as_type()).is_none_or(|inner| self.type_fits(rule, inner))
                    })
                })
            }
            TypeRule::WithElement(index, ref inner) => {
                self.variables[index].is_none_or(|source| differs_only_in_elements(ir.at(source), ty))
                    && self.type_fits(inner, ty.element_type().unwrap_or(ty))
            }
            // Where the hook agrees, its type exists already, so the scratch IR copies nothing.
            TypeRule::Derived(hook, index) => self.variables[index].is_none_or(|source| {
                self.schema.hook::<DeriveType>(hook).0(&mut ir.scratch(), source) == Some(ty.id())
            }),
            TypeRule::Test(hook) => self.schema.hook::<TestType>(hook).0(ty),
            TypeRule::Either(ref rules) => self.either(rules, |solver, rule| solver.type_fits(rule, ty)),
            TypeRule::All(ref rules) => rules.iter().all(|rule| self.type_fits(rule, ty)),
        }
    }

    /// The one type that fits `rule`, given what is known.
    pub fn build(&self, ir: &mut Ir, rule: &TypeRule) -> Option<Type> {
        let variable = |ir: &mut Ir, index: usize| {
            self.variables[index].or_else(|| self.build(ir, &self.owner.variables[index].rule))
        };
        match *rule {
            TypeRule::Variable(index) => variable(ir, index),
            TypeRule::WithElement(index, ref inner) => {
                let (source, element) = (variable(ir, index)?, self.build(ir, inner)?);
                ir.with_element_type(source, element).ok()
            }
            TypeRule::Derived(hook, index) => {
                variable(ir, index).and_then(|source| self.schema.hook::<DeriveType>(hook).0(ir, source))
            }
            TypeRule::Of(Container::Complex, ref inner) => {
                self.build(ir, inner).and_then(|part| ir.intern_type(TypeKind::Complex(part)).ok())
            }
            TypeRule::Dialect(ref dialect, ref mnemonic, ref rules) if is_kept(ir, dialect, mnemonic) => {
                let (dialect, payload) = (ir.name(dialect), Payload::text(mnemonic));
                ir.intern_type(TypeKind::Dialect { dialect, payload }).ok().filter(|_| rules.is_empty())
            }
            TypeRule::Dialect(ref dialect, ref mnemonic, ref rules) => {
                let parameter = |rule| self.build(ir, rule).and_then(|ty| ir.type_attr(ty).ok()).map(Some);
                let parameters = &rules.iter().map(parameter).collect::<Option<Vec<_>>>()?;
                let (dialect, mnemonic) = (ir.name(dialect), ir.name(mnemonic));
                ir.intern_type(TypeKind::Dialect { dialect, payload: Payload::Parameters { mnemonic, parameters } })
                    .ok()
            }
            TypeRule::All(ref rules) => rules.iter().find_map(|rule| self.build(ir, rule)),
            _ => scalar(ir, rule),
        }
    }
}

/// The type that a rule such as `i32` or `index` names.
#[inline]
pub fn scalar(ir: &mut Ir, rule: &TypeRule) -> Option<Type> {
    match *rule {
        TypeRule::Class(Class::Index) => Some(Type::INDEX),
        TypeRule::Class(Class::None) => Some(Type::NONE),
        TypeRule::Integer(prefix, width) => {
            ir.intern_type(TypeKind::Integer { width, signedness: signedness(prefix) }).ok()
        }
        TypeRule::Float(ref name) => {
            FloatKind::ALL.iter().find(|kind| kind.name() == name).map(|&kind| ir.float_type(kind))
        }
        _ => None,
    }
}

/// The parameters of a payload that has this mnemonic. Where its dialect is not defined, they are hidden in text.
pub(super) fn parameters_of<'a>(ir: &Ir, payload: Payload<'a>, wanted: &str) -> Option<&'a [Option<mirlo_core::Attr>]> {
    match payload {
        Payload::Parameters { mnemonic, parameters } => (ir.at(mnemonic) == wanted).then_some(parameters),
        Payload::Text { text, .. } => (mnemonic_of(text) == wanted.as_bytes()).then_some(&[]),
        _ => None,
    }
}

/// Whether a type with this name is held as text.
fn is_kept(ir: &Ir, dialect: &str, mnemonic: &str) -> bool {
    let schema = ir.registry().dialect(dialect).and_then(|dialect| dialect.extensions().get::<Schema>());
    match schema {
        Some(schema) => schema.ast().keeps(Kind::Type, mnemonic.as_bytes()),
        None => ir.registry().knowledge(dialect) != Knowledge::Defined,
    }
}

fn signedness(prefix: &str) -> Signedness {
    match prefix {
        "s" => Signedness::Signed,
        "u" => Signedness::Unsigned,
        _ => Signedness::Signless,
    }
}

#[inline]
fn is_of_class(ty: TypeRef<'_>, class: Class) -> bool {
    use TypeKind::*;
    match class {
        Class::Any => true,
        Class::Index => ty == Type::INDEX,
        Class::None => ty == Type::NONE,
        Class::Integer => matches!(ty.kind(), Integer { .. }),
        Class::Signless => matches!(ty.kind(), Integer { signedness: Signedness::Signless, .. }),
        Class::Signed => matches!(ty.kind(), Integer { signedness: Signedness::Signed, .. }),
        Class::Unsigned => matches!(ty.kind(), Integer { signedness: Signedness::Unsigned, .. }),
        Class::Float => matches!(ty.kind(), Float(_)),
        Class::Function => matches!(ty.kind(), Function { .. }),
        Class::Tuple => matches!(ty.kind(), Tuple(_)),
        Class::Ranked => ty.shape().is_some(),
        Class::Unranked => matches!(ty.kind(), UnrankedTensor { .. } | UnrankedMemRef { .. }),
        Class::Static => ty.shape().is_some_and(|shape| !shape.contains(&DYNAMIC)),
        Class::Fixed => matches!(ty.kind(), Vector { scalable, .. } if !scalable.contains(&true)),
        Class::Scalable => matches!(ty.kind(), Vector { scalable, .. } if scalable.contains(&true)),
    }
}

/// The type inside `ty`, if that is such a container.
#[inline]
fn contents(ty: TypeRef<'_>, container: Container) -> Option<TypeRef<'_>> {
    use TypeKind::*;
    let element = match (container, ty.kind()) {
        (Container::Complex, Complex(element))
        | (Container::Vector | Container::Shaped | Container::Like, Vector { element, .. })
        | (
            Container::Tensor | Container::Shaped | Container::Like,
            Tensor { element, .. } | UnrankedTensor { element },
        )
        | (Container::MemRef | Container::Shaped, MemRef { element, .. } | UnrankedMemRef { element, .. }) => element,
        (Container::Like, _) => return Some(ty),
        _ => return Option::None,
    };
    Some(ty.ir().at(element))
}

fn differs_only_in_elements(a: TypeRef<'_>, b: TypeRef<'_>) -> bool {
    let without_elements = |ty: TypeRef<'_>, mut kind| {
        use TypeKind::*;
        match &mut kind {
            Vector { element, .. }
            | Tensor { element, .. }
            | UnrankedTensor { element }
            | MemRef { element, .. }
            | UnrankedMemRef { element, .. } => *element = Type::NONE,
            _ => {}
        }
        ty.element_type().map(|_| kind)
    };
    without_elements(a, a.kind()) == without_elements(b, b.kind())
}
