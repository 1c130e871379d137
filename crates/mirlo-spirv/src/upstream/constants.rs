//! Constants as upstream has them. One that no attribute of upstream's can say is constructed in the function.

use mirlo_core::{Attr, AttrKind, AttrRef, Block, Op, OpRef, Position, Type, TypeKind, Value, limits};
use rustc_hash::FxHashMap;

use super::{Fate, Pass, fate, has_decorations};
use crate::dialect::items::{self, Attrs};
use crate::dialect::types::{self, Declared};
use crate::dialect::{OpKind, composites, encode};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{self, Count, EnumKind, opcode};

/// The instructions that upstream lets a specialisation constant compute.
const COMPUTED: [&str; 37] = [
    "BitwiseAnd",
    "BitwiseOr",
    "BitwiseXor",
    "CompositeExtract",
    "CompositeInsert",
    "FConvert",
    "IAdd",
    "IEqual",
    "IMul",
    "INotEqual",
    "ISub",
    "LogicalAnd",
    "LogicalEqual",
    "LogicalNot",
    "LogicalNotEqual",
    "LogicalOr",
    "Not",
    "SConvert",
    "SDiv",
    "SGreaterThan",
    "SGreaterThanEqual",
    "SLessThan",
    "SLessThanEqual",
    "SMod",
    "SNegate",
    "SRem",
    "Select",
    "ShiftLeftLogical",
    "ShiftRightArithmetic",
    "ShiftRightLogical",
    "UConvert",
    "UDiv",
    "UGreaterThan",
    "UGreaterThanEqual",
    "ULessThan",
    "ULessThanEqual",
    "UMod",
];

/// A constant of the faithful form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Attr(Attr),
    /// A part of `#spirv.null`.
    Zero,
}

/// The ops at the start of a function that this pass has added.
pub(super) struct Prologue {
    entry: Block,
    last: Option<Op>,
    values: FxHashMap<(Source, Type), Value>,
    attrs: FxHashMap<(Source, Type), Option<Attr>>,
    depth: usize,
}

impl Prologue {
    pub(super) fn new(entry: Block) -> Self {
        Self { entry, last: None, values: FxHashMap::default(), attrs: FxHashMap::default(), depth: 0 }
    }

    fn position(&self) -> Position {
        self.last.map_or(Position::Start(self.entry), Position::After)
    }
}

impl Pass<'_> {
    /// The value of the `spirv.GlobalConstant` that an attribute refers to, if it does.
    pub(super) fn inlined(&self, attr: Attr) -> Option<Attr> {
        Some(self.global_op(attr)?.property("value")?.id())
    }

    /// The op that an attribute refers to, if upstream repeats that in each function.
    pub(super) fn global_op(&self, attr: Attr) -> Option<OpRef<'_>> {
        let op = self.ir.at(*self.symbols.get(&self.ir.at(attr).as_flat_symbol()?.id())?);
        (fate(op) == Fate::Inlined).then_some(op)
    }

    fn add(
        &mut self,
        prologue: &mut Prologue,
        name: &str,
        property: Option<(&str, Attr)>,
        operands: &[Value],
        ty: Type,
    ) -> Value {
        let mut builder = self.ir.builder(prologue.position());
        let op = builder.op(name).operands(operands.iter().copied()).results([ty]);
        let op = property.into_iter().fold(op, |op, (name, value)| op.property(name, value)).build();
        prologue.last = Some(op);
        self.ir.at(op).result(0).id()
    }

    /// A new variable of the function.
    pub(super) fn variable(&mut self, prologue: &mut Prologue, ty: Type) -> Result<Value> {
        const FUNCTION: u32 = 7;
        let storage_class = items::enum_attr(self.ir, EnumKind::named("StorageClass"), FUNCTION)?;
        let pointer = types::pointer(self.ir, storage_class, ty).and_then(|pointer| self.ty(pointer))?;
        Ok(self.add(prologue, "spirv.Variable", Some(("storage_class", storage_class)), &[], pointer))
    }

    pub(super) fn undef(&mut self, prologue: &mut Prologue, ty: Type) -> Result<Value> {
        let undef = items::intern(self.ir, items::mnemonic(opcode::UNDEF), &[], Some(ty))?;
        self.value(prologue, Source::Attr(undef), ty)
    }

    /// The value of a constant or a symbol whose type, in upstream's form, is `ty`.
    pub(super) fn value(&mut self, prologue: &mut Prologue, source: Source, ty: Type) -> Result<Value> {
        if let Some(&known) = prologue.values.get(&(source, ty)) {
            return Ok(known);
        }
        ensure!(
            prologue.depth < limits::NESTING,
            "uses constants that nest more deeply than the limit NESTING, {}",
            limits::NESTING
        );
        prologue.depth += 1;
        let value = self.new_value(prologue, source, ty)?;
        prologue.depth -= 1;
        prologue.values.insert((source, ty), value);
        Ok(value)
    }

    fn new_value(&mut self, prologue: &mut Prologue, source: Source, ty: Type) -> Result<Value> {
        if let Source::Attr(attr) = source {
            let given = self.ir.at(attr);
            if let Some(global) = self.global_op(attr) {
                ensure!(
                    !has_decorations(global) || global.attribute("built_in").is_some(),
                    "uses {given}, which is a constant with a decoration"
                );
                return match self.inlined(attr) {
                    Some(value) => self.value(prologue, Source::Attr(value), ty),
                    None => self.computation(prologue, global.id(), ty),
                };
            } else if given.as_flat_symbol().is_some() {
                return Ok(self.add(prologue, "spirv.mlir.referenceof", Some(("spec_const", attr)), &[], ty));
            } else if items::listed(given, opcode::UNDEF).is_some() {
                return Ok(self.add(prologue, "spirv.Undef", None, &[], ty));
            } else if let Some(id) =
                items::listed(given, opcode::GRAPH_CONSTANT).and_then(|mut all| all.next()).map(Attr::from)
            {
                return Ok(self.add(prologue, "spirv.ARM.GraphConstant", Some(("graph_constant_id", id)), &[], ty));
            }
        }
        if let Some(attr) = self.attr(prologue, source, ty)? {
            return Ok(self.add(prologue, "spirv.Constant", Some(("value", attr)), &[], ty));
        }
        let Some(parts) = self.constituents(source, ty).filter(|parts| !parts.is_empty()) else {
            let spelled =
                if let Source::Attr(attr) = source { self.ir.at(attr).to_string() } else { "null".to_owned() };
            bail!("uses the constant {spelled}, of the type {}", self.ir.at(ty));
        };
        let parts = parts.into_iter().map(|(part, ty)| self.value(prologue, part, ty)).collect::<Result<Vec<_>>>()?;
        Ok(self.add(prologue, "spirv.CompositeConstruct", None, &parts, ty))
    }

    /// The members of a composite constant, with their types.
    fn constituents(&self, source: Source, ty: Type) -> Option<Vec<(Source, Type)>> {
        let ty = self.ir.at(ty);
        let length = composites::length(ty).filter(|&length| length <= limits::SPELLED_SPLAT)? as usize;
        let parts: Vec<Source> = match source {
            Source::Zero => vec![Source::Zero; length],
            Source::Attr(attr) => {
                let (attr, source) = (self.ir.at(attr), |own: AttrRef<'_>| Source::Attr(own.id()));
                match (
                    attr.as_array(),
                    items::listed(attr, opcode::CONSTANT_COMPOSITE),
                    items::listed(attr, opcode::CONSTANT_REPLICATE),
                ) {
                    (Some(all), ..) => all.map(source).collect(),
                    (_, Some(all), _) => all.map(source).collect(),
                    (.., Some(mut only)) => vec![source(only.next()?); length],
                    _ => items::listed(attr, opcode::CONSTANT_NULL).map(|_| vec![Source::Zero; length])?,
                }
            }
        };
        let typed = parts.iter().enumerate().map(|(index, &part)| Some((part, composites::member(ty, index)?.id())));
        typed.collect::<Option<_>>().filter(|_| parts.len() == length)
    }

    /// The attribute that upstream has for a constant, if it has one.
    pub(super) fn attr(&mut self, prologue: &mut Prologue, source: Source, ty: Type) -> Result<Option<Attr>> {
        let is_zero = match source {
            Source::Zero => true,
            Source::Attr(attr) => match self.ir.at(attr).kind() {
                AttrKind::Integer { .. } | AttrKind::Float { .. } | AttrKind::Dense { .. } => return Ok(Some(attr)),
                _ => items::listed(self.ir.at(attr), opcode::CONSTANT_NULL).is_some(),
            },
        };
        if let Some(&known) = prologue.attrs.get(&(source, ty)) {
            return Ok(known);
        }
        let attr = match self.ir.at(ty).kind() {
            TypeKind::Integer { .. } => is_zero.then(|| self.ir.integer_attr(ty, 0)).transpose()?,
            TypeKind::Float(_) => is_zero.then(|| self.ir.float_attr(ty, 0.0)).transpose()?,
            _ => self.composite_attr(prologue, source, ty)?,
        };
        Ok(*prologue.attrs.entry((source, ty)).or_insert(attr))
    }

    fn composite_attr(&mut self, prologue: &mut Prologue, source: Source, ty: Type) -> Result<Option<Attr>> {
        if let (Source::Attr(attr), Some(_)) = (source, Declared::with(self.ir.at(ty), opcode::TYPE_TENSOR)) {
            return Ok(self.scalars(attr).and_then(|scalars| composites::dense(self.ir, ty, &scalars)));
        }
        let (is_array, mut parts) = (Declared::with(self.ir.at(ty), opcode::TYPE_ARRAY).is_some(), Attrs::new());
        let Some(constituents) = self.constituents(source, ty) else { return Ok(None) };
        for (part, ty) in constituents {
            let part =
                if let Source::Attr(attr) = part { Source::Attr(self.inlined(attr).unwrap_or(attr)) } else { part };
            let Some(attr) = self.attr(prologue, part, ty)? else { return Ok(None) };
            parts.push(attr);
        }
        Ok(if is_array { Some(self.ir.array_attr(&parts)?) } else { composites::dense(self.ir, ty, &parts) })
    }

    /// The numbers in a constant tensor, whose constituents are tensors of one rank less.
    fn scalars(&mut self, tensor: Attr) -> Option<Vec<Attr>> {
        let (mut scalars, mut pending) = (Vec::new(), vec![tensor]);
        while let Some(attr) = pending.pop().filter(|_| scalars.len() + pending.len() <= limits::SPELLED_SPLAT as usize)
        {
            let given = self.ir.at(attr);
            let parts =
                items::listed(given, opcode::CONSTANT_COMPOSITE).map(|all| all.map(Attr::from).collect::<Vec<_>>());
            match (parts.or_else(|| Some(given.as_array()?.map(Attr::from).collect())), given.as_dense()) {
                (Some(parts), _) => pending.extend(parts.into_iter().rev()),
                (_, Some(row)) => {
                    let word =
                        |index| row.element_bytes(index).iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                    let (ty, words) = (row.element_type().id(), (0..row.len()).map(word).collect::<Vec<_>>());
                    words.into_iter().try_for_each(|word| {
                        composites::number(self.ir, ty, &[word]).ok().map(|own| scalars.push(own))
                    })?;
                }
                _ => scalars.push(attr),
            }
        }
        pending.is_empty().then_some(scalars)
    }

    /// The `spirv.SpecConstantOperation` for a `spirv.SpecConstantOp`.
    fn computation(&mut self, prologue: &mut Prologue, global: Op, ty: Type) -> Result<Value> {
        let global = self.ir.at(global);
        let definition = global.property("opcode").and_then(AttrRef::as_bytes).and_then(grammar::computed_named);
        let definition = definition.ok_or_else(|| fault!("uses a specialisation constant that computes nothing"))?;
        ensure!(
            COMPUTED.contains(&definition.name),
            "uses a specialisation constant that computes {}",
            definition.specified_name()
        );
        let given: Attrs = global
            .property(encode::OPERANDS)
            .and_then(AttrRef::as_array)
            .into_iter()
            .flatten()
            .map(Attr::from)
            .collect();
        let literals =
            definition.operands.iter().find_map(|operand| operand.property.filter(|_| operand.count == Count::Any));
        let (ids, indices) =
            given.split_at((definition.operands.len() - usize::from(literals.is_some())).min(given.len()));
        let mut operands = Vec::new();
        for &id in ids {
            let symbol =
                self.ir.at(id).as_flat_symbol().and_then(|name| self.symbols.get(&name.id())).map(|&op| self.ir.at(op));
            let own = symbol.map_or(self.ir.at(id).ty(), |op| {
                op.property("type").and_then(AttrRef::as_type).or_else(|| op.property("default_value")?.ty())
            });
            let own = own
                .map(Type::from)
                .ok_or_else(|| fault!("uses a specialisation constant that computes with {}", self.ir.at(id)))?;
            let operand = self.ty(own).and_then(|own| self.value(prologue, Source::Attr(id), own))?;
            let kind = self.ir.at(operand).defining_op().and_then(OpKind::of);
            let is_constant =
                matches!(kind, Some(OpKind::Constant | OpKind::Reference | OpKind::SpecConstantOperation));
            ensure!(is_constant, "uses a specialisation constant that computes with {}", self.ir.at(id));
            operands.push(operand);
        }
        let (indices, region) = (self.ir.array_attr(indices)?, self.ir.create_region());
        let mut builder = self.ir.builder(prologue.position());
        prologue.last = Some(builder.op("spirv.SpecConstantOperation").regions([region]).results([ty]).build());
        let block = builder.block(region, []);
        let inner = builder
            .move_to(Position::End(block))
            .op(format!("spirv.{}", definition.name))
            .operands(operands)
            .results([ty]);
        let result = literals.into_iter().fold(inner, |op, name| op.property(name, indices)).value();
        builder.op("spirv.mlir.yield").operands([result]).build();
        Ok(self.ir.at(region).parent().map_or(result, |wrapper| wrapper.result(0).id()))
    }
}
