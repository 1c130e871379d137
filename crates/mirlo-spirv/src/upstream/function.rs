//! The ops of a function, one by one.

use mirlo_core::registry::Trait;
use mirlo_core::{Attr, AttrRef, Dictionary, NamedAttr, Op, OpRef, Position, Type, TypeKind, TypeRef, Value};
use mirlo_define::internal::OpSchema;
use smallvec::SmallVec;

use super::constants::{Prologue, Source};
use super::{Pass, has_decorations};
use crate::dialect::annotations::{self, LINE, NAME, ON_ARGUMENT};
use crate::dialect::encode::{self, Piece, Pieces};
use crate::dialect::items::{self, Attrs};
use crate::dialect::{OpKind, PRECEDED_BY, composites};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Definition, Kind, opcode};

impl Pass<'_> {
    pub(super) fn function(&mut self, function: Op) -> Result {
        self.strip(function);
        self.convert_type_property(function, "function_type")?;
        self.parameters(function)?;
        let Some(entry) = self.ir.at(function).body().map(Into::into) else { return Ok(()) };
        let (mut remarks, mut ops) = (Vec::new(), Vec::new());
        for op in self.ir.at(function).walk().skip(1) {
            if OpKind::instruction(op).is_some_and(Definition::is_remark) { &mut remarks } else { &mut ops }
                .push(op.id());
        }
        self.erase_remarks(remarks)?;

        // Last to first, so that a constant is dropped if its users did without it.
        let mut prologue = Prologue::new(entry);
        for &op in ops.iter().rev() {
            self.culprit = op;
            self.op(op, &mut prologue)?;
        }
        self.culprit = function;
        self.convert_arguments(function)?;
        match OpKind::of(self.ir.at(function)) {
            Some(OpKind::Graph) => self.graph(function),
            _ => self.structurize(self.ir.at(function).region(0).id(), &mut prologue),
        }
    }

    /// Upstream has one decoration for a parameter, under another name.
    fn parameters(&mut self, function: Op) -> Result {
        let Some(all) = self.ir.at(function).property("arg_attrs").and_then(AttrRef::as_array) else { return Ok(()) };
        let all: Vec<Vec<NamedAttr>> =
            all.filter_map(AttrRef::as_dictionary).map(|own| own.entries().to_vec()).collect();
        let all = all.into_iter().map(|own| self.parameter(own)).collect::<Result<Attrs>>()?;
        if all.iter().all(|&own| own == Dictionary::EMPTY.into()) {
            self.ir.remove_attribute(function, "arg_attrs");
            return Ok(());
        }
        let all = self.ir.array_attr(&all)?;
        Ok(self.ir.set_property(function, "arg_attrs", all)?)
    }

    fn parameter(&mut self, mut entries: Vec<NamedAttr>) -> Result<Attr> {
        const SAID: [&str; 5] = ["Aliased", "AliasedPointer", "RelaxedPrecision", "Restrict", "RestrictPointer"];
        entries.retain(|entry| self.ir.at(entry.name) != NAME);
        for entry in &mut entries {
            let key = self.ir.at(entry.name);
            if !key.contains(&b'.') {
                let case = annotations::case_of(&key).filter(|case| SAID.contains(&case.name()));
                let number = case.ok_or_else(|| fault!("has a parameter with '{key}'"))?.value;
                *entry = NamedAttr {
                    name: self.ir.name(ON_ARGUMENT),
                    value: annotations::decoration(self.ir, number, &[])?,
                };
            }
        }
        Ok(self.ir.dictionary(&entries).map_err(|_| fault!("has a parameter with more than one decoration"))?.into())
    }

    fn erase_remarks(&mut self, remarks: Vec<Op>) -> Result {
        remarks.iter().for_each(|&remark| self.ir.set_operands(remark, &[]));
        for remark in remarks {
            self.culprit = remark;
            self.ir.erase_op(remark).map_err(|_| fault!("has a result that an instruction with semantics uses"))?;
        }
        Ok(())
    }

    #[inline]
    fn op(&mut self, id: Op, prologue: &mut Prologue) -> Result {
        let op = self.ir.at(id);
        let result = op.results().next().map(|result| (result.id(), result.ty().id(), result.is_used()));
        let count = op.results().len();
        match (OpKind::of(op), result) {
            (
                Some(OpKind::Constant | OpKind::Replicate | OpKind::Reference | OpKind::Operand),
                Some((result, ty, is_used)),
            ) => {
                return if is_used { self.global_value(id, result, ty, prologue) } else { Ok(self.ir.erase_op(id)?) };
            }
            (Some(OpKind::Label), _) => {
                let phis = op
                    .property("arguments")
                    .and_then(AttrRef::as_array)
                    .into_iter()
                    .flatten()
                    .filter_map(AttrRef::as_dictionary);
                let mut keys = phis
                    .flat_map(|own| own.iter())
                    .filter(|(key, _)| ![NAME, LINE, PRECEDED_BY].iter().any(|known| key == known));
                keys.next().map_or(Ok(()), |(key, _)| Err(fault!("has a phi with '{key}'")))?;
                ensure!(!has_decorations(op), "has a decoration");
                return Ok(());
            }
            (Some(OpKind::Instruction(definition)), _) if op.properties().is_some() => {
                self.properties(id, definition)?
            }
            _ => {}
        }
        self.strip(id);
        if let Some((result, Type::NONE, false)) = result {
            self.ir.erase_value(result)?;
        }
        for index in 0..count {
            let result = self.ir.at(id).result(index).id();
            self.convert_value(result)?;
        }
        self.unify_signs(id);
        if self.ir.at(id).regions().len() > 0 { self.convert_arguments(id) } else { Ok(()) }
    }

    /// SPIR-V's arithmetic takes signed and unsigned operands alike. Where upstream's does not, they are cast.
    #[inline]
    fn unify_signs(&mut self, id: Op) {
        let op = self.ir.at(id);
        // Most ops have one type throughout.
        let first = op.result_types().chain(op.operand_types()).next();
        if op.operand_types().all(|ty| Some(ty) == first) || !op.has_trait(Trait::NoMemoryEffect) {
            return;
        }
        let is_integer = |ty: &TypeRef<'_>| integer_shape(*ty).is_some();
        let Some(wanted) = op.result_types().chain(op.operand_types()).find(is_integer) else { return };
        let is_twin = |ty: TypeRef<'_>| ty != wanted && integer_shape(ty) == integer_shape(wanted);
        let twins = op.operands().enumerate().filter(|(_, operand)| is_twin(operand.ty()));
        let twins: SmallVec<[(usize, Value); 2]> = twins.map(|(index, operand)| (index, operand.id())).collect();
        let is_refused = || OpSchema::of(op).is_some_and(|declared| !declared.admits(op));
        if twins.is_empty() || !is_refused() {
            return;
        }
        let (wanted, location) = (wanted.id(), op.location().id());
        for (index, operand) in twins {
            let mut builder = self.ir.builder(Position::Before(id));
            let cast = builder.locate_at(location).op("spirv.Bitcast").operands([operand]).results([wanted]).value();
            self.ir.set_operand(id, index, cast);
        }
    }

    #[inline]
    fn convert_value(&mut self, value: Value) -> Result {
        let old = self.ir.at(value).ty().id();
        self.ty(old).map(|new| {
            if new != old {
                self.ir.set_type(value, new)
            }
        })
    }

    fn convert_arguments(&mut self, op: Op) -> Result {
        let blocks = self.ir.at(op).regions().flat_map(|region| region.blocks());
        let arguments: Vec<Value> = blocks.flat_map(|block| block.arguments()).map(Value::from).collect();
        arguments.into_iter().try_for_each(|argument| self.convert_value(argument))
    }

    /// Replaces an op that brings something global into the function, unless upstream has it as it is.
    fn global_value(&mut self, id: Op, result: Value, ty: Type, prologue: &mut Prologue) -> Result {
        let op = self.ir.at(id);
        let (kind, Some((_, attr))) =
            (OpKind::of(op), op.properties().and_then(|all| all.as_dictionary()?.iter().next()))
        else {
            return Ok(());
        };
        ensure!(!matches!(kind, Some(OpKind::Operand)), "is a type or a string as the operand of an instruction");
        if let Some(target) = attr.as_flat_symbol().and_then(|name| self.symbols.get(&name.id())) {
            ensure!(
                !matches!(OpKind::of(self.ir.at(*target)), Some(OpKind::Function)),
                "is a function as the operand of an instruction"
            );
        }
        let (attr, ty) = (attr.id(), self.ty(ty)?);
        let (source, said) = match kind {
            Some(OpKind::Reference) => (attr, self.global_op(attr).is_none().then_some(attr)),
            Some(OpKind::Replicate) => {
                let member = composites::member(self.ir.at(ty), 0).map_or(ty, Type::from);
                let whole = items::intern(self.ir, items::mnemonic(opcode::CONSTANT_REPLICATE), &[attr], Some(ty))?;
                (whole, self.attr(prologue, Source::Attr(attr), member)?)
            }
            _ => (attr, self.attr(prologue, Source::Attr(attr), ty)?),
        };
        let Some(said) = said else {
            let value = self.value(prologue, Source::Attr(source), ty)?;
            self.ir.set_type(result, ty);
            return Ok(self.ir.replace_op(id, &[value])?);
        };
        self.ir.set_type(result, ty);
        if said == attr { Ok(()) } else { Ok(self.ir.set_property(id, "value", said)?) }
    }

    /// Makes a property of each scope or the like that is a constant, whatever its type and its name.
    fn properties(&mut self, id: Op, definition: &'static Definition) -> Result {
        let is_marked = |op: OpRef<'_>, name| op.property(name).is_some_and(items::is_operand_mark);
        for (position, operand) in definition.operands.iter().enumerate().rev() {
            let op = self.ir.at(id);
            match (operand.property, operand.kind) {
                (Some(name), Kind::Id) => self.convert_type_property(id, name)?,
                (Some(name), Kind::EnumId(kind)) if is_marked(op, name) => {
                    let mut pieces = Pieces::new();
                    encode::op(op, definition, &mut pieces)?;
                    // Each operand before it is one word.
                    let index = pieces[..position].iter().filter(|piece| matches!(piece, Piece::Value(_))).count();
                    let Some(value) = self.number(op.operand(index).defining_op()) else {
                        bail!("has a '{name}' that is no plain constant")
                    };
                    let operands: Vec<Value> =
                        op.operands().enumerate().filter(|&(at, _)| at != index).map(|(_, own)| own.id()).collect();
                    let value = items::enum_attr(self.ir, kind, value)?;
                    self.ir.set_operands(id, &operands);
                    self.ir.set_property(id, name, value)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The integer that an op brings into the function, if it is a constant.
    fn number(&self, op: Option<OpRef<'_>>) -> Option<u32> {
        let given = op?.property("value").or(op?.property("spec_const"))?.id();
        let value = self.ir.at(self.inlined(given).unwrap_or(given));
        items::as_word(value).or(items::listed(value, opcode::CONSTANT_NULL).map(|_| 0))
    }

    /// Upstream's graph has its inputs as arguments, and its outputs as the operands of its terminator.
    fn graph(&mut self, graph: Op) -> Result {
        let Some(body) = self.ir.at(graph).body() else { return Ok(()) };
        let (block, count) = (
            body.id(),
            self.ir.at(graph).property("function_type").and_then(|ty| Some(ty.as_type()?.as_function()?.1.len())),
        );
        let (ops, mut outputs) = (body.ops().map(Op::from).collect::<Vec<_>>(), vec![None; count.unwrap_or(0)]);
        for id in ops {
            self.culprit = id;
            let op = self.ir.at(id);
            let index = |at: usize| {
                self.number(op.operand(at).defining_op())
                    .filter(|_| op.operands().len() == at + 1)
                    .map(|index| index as usize)
            };
            match OpKind::instruction(op).map(Definition::opcode) {
                Some(opcode::GRAPH_INPUT) => {
                    let argument = index(0).and_then(|index| self.ir.at(block).arguments().nth(index)).map(Value::from);
                    self.ir.replace_op(id, &[argument.ok_or_else(|| fault!("needs just the number of an input"))?])?;
                }
                Some(opcode::GRAPH_SET_OUTPUT) => {
                    let output = index(1)
                        .and_then(|index| outputs.get_mut(index))
                        .ok_or_else(|| fault!("needs just the number of an output"))?;
                    *output = Some(op.operand(0).id());
                    self.ir.erase_op(id)?;
                }
                Some(opcode::GRAPH_END) => {
                    let outputs = outputs
                        .iter()
                        .copied()
                        .collect::<Option<Vec<_>>>()
                        .ok_or_else(|| fault!("comes before all outputs are set"))?;
                    self.ir.builder(Position::End(block)).op("spirv.ARM.GraphOutputs").operands(outputs).build();
                    self.ir.erase_op(id)?;
                }
                _ => {}
            }
        }
        let is_spent =
            |op: &OpRef<'_>| matches!(OpKind::of(*op), Some(OpKind::Constant)) && op.users().next().is_none();
        let spent: Vec<Op> = self.ir.at(block).ops().filter(is_spent).map(Op::from).collect();
        Ok(spent.into_iter().try_for_each(|op| self.ir.erase_op(op))?)
    }
}

/// The width of an integer other than a boolean, or of those in a vector, with its length.
#[inline]
fn integer_shape(ty: TypeRef<'_>) -> Option<(u32, Option<u64>)> {
    let element = if let TypeKind::Vector { element, .. } = ty.kind() { ty.ir().at(element) } else { ty };
    element.as_integer().filter(|&(width, _)| width > 1).map(|(width, _)| (width, ty.element_count()))
}
