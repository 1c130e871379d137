//! From builtin and stablehlo types and attributes to [records](super::encode).

use mirlo_core::{Attr, AttrKind, Blob, Ir, Item, Payload, ResourceValue, SideTable, Type, TypeKind};
use mirlo_dialects::{quant, shape};

use super::codes::{self, Code, Slot};
use super::encode::{attr_record, type_record};
use super::fault::{Cause, Fault, Outcome};
use super::own_parameters;
use crate::artifact::Version;

type Fields = Vec<Option<Attr>>;

/// What is written as it is, though it is not StableHLO's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Others {
    Refused,
    /// Only a `dense_resource` without data, which is what a skeleton has in place of a weight.
    References,
    Allowed,
}

/// The copy of the module, and what each type and attribute has become in it.
pub(super) struct Items {
    pub(super) ir: Ir,
    target: Version,
    others: Others,
    /// The latest version that anything so far needs, or the target.
    needed: Version,
    new_need: Option<Fault>,
    types: SideTable<Type, Option<Type>>,
    attrs: SideTable<Attr, Option<Attr>>,
}

impl Items {
    pub(super) fn new(ir: Ir, target: Version, others: Others) -> Self {
        let (new_need, types, attrs) = Default::default();
        Self { ir, target, others, needed: target, new_need, types, attrs }
    }

    /// Notes that the current op, or the `part` of it, came with version `needs`.
    pub(super) fn require(&mut self, needs: Version, part: impl FnOnce(&Ir) -> Option<String>) {
        if needs > self.needed {
            self.needed = needs;
            self.new_need = Some(Fault { part: part(&self.ir), cause: Cause::TooYoung { needs, target: self.target } });
        }
    }

    /// What has needed a later version than all before it, since the last call.
    pub(super) fn take_need(&mut self) -> Option<Fault> {
        self.new_need.take()
    }

    pub(super) fn allow_other(&self, part: impl FnOnce(&Ir) -> Option<String>) -> Outcome<()> {
        if self.others == Others::Allowed {
            return Ok(());
        }
        Err(Box::new(Fault { part: part(&self.ir), cause: Cause::OtherDialect }))
    }

    pub(super) fn ty(&mut self, ty: Type) -> Outcome<Type> {
        if let Some(known) = self.types[ty] {
            return Ok(known);
        }
        let lowered = match self.type_fields(ty)? {
            Some((number, fields)) => {
                let fields = self.lower_fields(ty.into(), codes::find(codes::TYPES, number), fields)?;
                type_record(&mut self.ir, number, &fields)?
            }
            None => self.other(ty.into()).map(|()| ty)?,
        };
        Ok(*self.types[ty].insert(lowered))
    }

    pub(super) fn attr(&mut self, attr: Attr) -> Outcome<Attr> {
        if let Some(known) = self.attrs[attr] {
            return Ok(known);
        }
        let lowered = match self.attr_fields(attr)? {
            Some((number, fields)) => {
                let fields = self.lower_fields(attr.into(), codes::find(codes::ATTRS, number), fields)?;
                attr_record(&mut self.ir, number, &fields)?
            }
            None => self.other(attr.into()).map(|()| attr)?,
        };
        Ok(*self.attrs[attr].insert(lowered))
    }

    /// Lowers those fields that are types or attributes of their own.
    fn lower_fields(&mut self, item: Item, code: Option<&Code>, mut fields: Fields) -> Outcome<Fields> {
        let Some(code) = code else { return Ok(fields) };
        self.require(code.since, |ir| describe(ir, item));
        for (&slot, field) in code.slots.iter().zip(&mut fields) {
            if let Some(field) = field {
                *field = self.field(slot, *field)?;
            }
        }
        Ok(fields)
    }

    fn field(&mut self, slot: Slot, field: Attr) -> Outcome<Attr> {
        match (slot, self.ir.at(field).kind()) {
            (Slot::Attr | Slot::SymbolOrAttr | Slot::OptionalAttr | Slot::FlaggedAttr, _) => self.attr(field),
            (Slot::Type, AttrKind::Type(ty)) => self.ty(ty).and_then(|ty| Ok(self.ir.type_attr(ty)?)),
            (Slot::Types | Slot::Attrs | Slot::Entries, AttrKind::Array(elements)) => {
                let mut elements = elements.to_vec();
                for element in &mut elements {
                    *element = self.field(if slot == Slot::Types { Slot::Type } else { Slot::Attr }, *element)?;
                }
                Ok(self.ir.array_attr(&elements)?)
            }
            _ => Ok(field),
        }
    }

    /// Lets something pass that has no code, if a reader will take it for another dialect's.
    #[inline(never)]
    fn other(&self, item: Item) -> Outcome<()> {
        match (self.ir.payload(item).map(|(dialect, _)| dialect.as_bytes()), item) {
            (Some(b"stablehlo" | b"vhlo"), _) | (None, Item::Type(_)) => {
                Err(Fault::unportable(describe(&self.ir, item), "VHLO has nothing that stands for it"))
            }
            (None, Item::Attr(attr))
                if let AttrKind::DenseResource { resource, .. } = self.ir.at(attr).kind()
                    && self.others == Others::References
                    && *self.ir.at(resource).value() == ResourceValue::Declared =>
            {
                Ok(())
            }
            _ => self.allow_other(|ir| describe(ir, item)),
        }
    }

    /// The code of a type and its fields, which are not lowered yet.
    #[inline(never)]
    fn type_fields(&mut self, ty: Type) -> Outcome<Option<(u64, Fields)>> {
        enum Part {
            Attr(Attr),
            Type(Type),
            Types(Vec<Type>),
            Sizes(Vec<i64>),
            Integer(i64),
            Double(f64),
        }
        let found = self.ir.at(ty);
        if let Some(&(number, since, _)) = codes::SCALARS.iter().find(|scalar| scalar.2 == found.kind()) {
            self.require(since, |ir| describe(ir, ty.into()));
            return Ok(Some((number, Fields::new())));
        }
        let (number, parts) = match found.kind() {
            TypeKind::Complex(part) => (codes::COMPLEX, vec![Part::Type(part)]),
            TypeKind::Tuple(members) => (codes::TUPLE, vec![Part::Types(members.into())]),
            TypeKind::Function { inputs, results } => {
                (codes::FUNCTION, vec![Part::Types(inputs.into()), Part::Types(results.into())])
            }
            TypeKind::Tensor { shape, element, encoding: None } => {
                (codes::TENSOR, vec![Part::Sizes(shape.into()), Part::Type(element)])
            }
            TypeKind::Tensor { shape, element, encoding: Some(bounds) }
                if own_parameters(self.ir.at(bounds), codes::BOUNDS).is_some() =>
            {
                (codes::ENCODED_TENSOR, vec![Part::Attr(bounds), Part::Sizes(shape.into()), Part::Type(element)])
            }
            TypeKind::UnrankedTensor { element } => (codes::UNRANKED_TENSOR, vec![Part::Type(element)]),
            TypeKind::MemRef { shape, element, layout: None, memory_space: None } => {
                (codes::BUFFER, vec![Part::Sizes(shape.into()), Part::Type(element)])
            }
            _ if shape::WitnessType::of(found).is_some() => (codes::WITNESS, Vec::new()),
            _ if let Some(it) = quant::UniformType::of(found).filter(|it| it.block_sizes().is_none()) => {
                let (scales, zero_points, range) = (it.scales(), it.zero_points(), [it.min(), it.max()]);
                let mut parts = vec![Part::Attr(it.is_signed().into())];
                parts.extend([it.storage(), it.expressed()].map(|ty| Part::Type(ty.id())));
                if let Some(axes) = it.axes() {
                    parts.extend(axes.into_iter().chain(range).map(Part::Integer));
                    parts.extend([scales, zero_points].map(|all| Part::Attr(all.id())));
                    (codes::QUANTIZED_PER_AXIS, parts)
                } else {
                    parts.extend(scales.as_dense_array().into_iter().flatten().map(Part::Double));
                    parts.extend(zero_points.as_dense_array().into_iter().flatten().chain(range).map(Part::Integer));
                    (codes::QUANTIZED, parts)
                }
            }
            _ => return Ok(self.own_fields(ty.into(), codes::TYPES)),
        };
        let ir = &mut self.ir;
        let fields = parts.into_iter().map(|part| match part {
            Part::Attr(attr) => Ok(attr),
            Part::Type(ty) => ir.type_attr(ty),
            Part::Types(types) => {
                let types = types.into_iter().map(|ty| ir.type_attr(ty)).collect::<Result<Vec<_>, _>>()?;
                ir.array_attr(&types)
            }
            Part::Sizes(sizes) => Ok(ir.dense_array_attr(&sizes)),
            Part::Integer(number) => ir.integer_attr(Type::I64, number),
            Part::Double(number) => ir.float_attr(Type::F64, number),
        });
        Ok(Some((number, fields.map(|field| field.map(Some)).collect::<Result<_, _>>()?)))
    }

    /// The code of an attribute and its fields, which are not lowered yet.
    #[inline(never)]
    fn attr_fields(&mut self, attr: Attr) -> Outcome<Option<(u64, Fields)>> {
        let ir = &mut self.ir;
        let (number, ty, last) = match ir.at(attr).kind() {
            AttrKind::Integer { ty: Type::I1, .. } => (codes::BOOLEAN, None, attr),
            AttrKind::Integer { ty, .. } => (codes::INTEGER, Some(ty), attr),
            AttrKind::Float { ty, .. } => (codes::FLOAT, Some(ty), attr),
            AttrKind::String { ty: None, .. } => (codes::STRING, None, attr),
            AttrKind::SymbolRef { root, nested: [] } => (codes::STRING, None, root.into()),
            AttrKind::Type(_) => (codes::TYPE, None, attr),
            AttrKind::Array(_) => (codes::ARRAY, None, attr),
            AttrKind::Dictionary(entries) => {
                let in_turn: Vec<_> = entries.iter().flat_map(|entry| [entry.name.into(), entry.value]).collect();
                (codes::DICTIONARY, None, ir.array_attr(&in_turn)?)
            }
            AttrKind::Dense { ty, .. } => (codes::ELEMENTS, Some(ty), attr),
            AttrKind::DenseArray { element: Type::I1, data } => {
                let flags: Vec<_> = data.iter().map(|&byte| byte != 0).collect();
                let ty = ir.tensor_type(&[flags.len() as i64], Type::I1)?;
                (codes::ELEMENTS, Some(ty), ir.dense_attr(ty, &flags)?)
            }
            AttrKind::DenseArray { element: Type::I64, data } => {
                let data = &Blob::from(data.to_vec());
                let ty = ir.tensor_type(&[data.len() as i64 / 8], Type::I64)?;
                (codes::ELEMENTS, Some(ty), ir.intern_attr(AttrKind::Dense { ty, data })?)
            }
            _ => return Ok(self.own_fields(attr.into(), codes::ATTRS)),
        };
        let ty = ty.map(|ty| ir.type_attr(ty)).transpose()?;
        Ok(Some((number, ty.into_iter().chain([last]).map(Some).collect())))
    }

    fn own_fields(&self, item: Item, table: &[Code]) -> Option<(u64, Fields)> {
        let (dialect, Payload::Parameters { mnemonic, parameters }) = self.ir.payload(item)? else { return None };
        let code = table.iter().find(|code| code.own.is_some_and(|own| self.ir.at(mnemonic) == own))?;
        (dialect == "stablehlo").then(|| (code.number, parameters.to_vec()))
    }
}

fn describe(ir: &Ir, item: Item) -> Option<String> {
    Some(match item {
        Item::Type(ty) => format!("the type {}", ir.at(ty)),
        Item::Attr(attr) => format!("the attribute {}", ir.at(attr)),
    })
}
