//! The values that stand for ids in a function. Whatever is global is brought in by an op at its start.

use mirlo_core::{Attr, Location, NewOp, Op, Position, Type, Value};

use super::function::Body;
use super::ids::Meaning;
use crate::dialect::items;
use crate::error::{Result, bail};
use crate::grammar::opcode;

impl Body<'_, '_> {
    /// Makes an id stand for the result of an op.
    #[inline]
    pub(super) fn define(&mut self, id: u32, op: Op) -> Result {
        let meaning = self.ir.at(op).results().next().map_or(Meaning::Void(op), |value| Meaning::Value(value.id()));
        if let Meaning::Placeholder(placeholder) = std::mem::replace(&mut self.ids.get(id)?.meaning, meaning) {
            let value = self.value(id)?;
            self.ir.resolve_placeholder(placeholder, value);
        }
        Ok(())
    }

    /// The value that stands for an id in this function.
    #[inline]
    pub(super) fn value(&mut self, id: u32) -> Result<Value> {
        let (function, slot) = (self.span.start as u32, self.reader.ids.get(id)?);
        let is_local = self.span.contains(&(slot.offset as usize));
        match (slot.meaning, slot.local) {
            (Meaning::Value(value) | Meaning::Placeholder(value), _) if is_local => Ok(value),
            (_, Some((owner, value))) if owner == function => Ok(value),
            _ => self.new_value(id, is_local),
        }
    }

    fn new_value(&mut self, id: u32, is_local: bool) -> Result<Value> {
        let slot = self.ids.get(id)?;
        let (meaning, offset) = (slot.meaning, slot.offset as usize);
        let source = self.binary.at(offset);
        let (name, property, attr, ty) = match meaning {
            Meaning::Void(op) if is_local => {
                let value = self.ir.add_result(op, Type::NONE);
                return self.ids.set(id, Meaning::Value(value)).map(|()| value);
            }
            Meaning::Pending if is_local && source.result_type().is_some() => {
                let placeholder = self.result_type(source).map(|ty| self.ir.create_placeholder(ty))?;
                return self.ids.set(id, Meaning::Placeholder(placeholder)).map(|()| placeholder);
            }
            Meaning::Constant(value, ty) => match source.opcode() {
                opcode::UNDEF => ("spirv.Undef", None, value, ty),
                opcode::CONSTANT_REPLICATE => ("spirv.EXT.ConstantCompositeReplicate", Some("value"), value, ty),
                _ => ("spirv.Constant", Some("value"), value, ty),
            },
            Meaning::Symbol(symbol, _) => {
                let ty = match source.opcode() {
                    opcode::FUNCTION => source.operands().get(1).copied(),
                    _ => source.result_type(),
                };
                let ty = ty.map_or(Ok(Type::NONE), |ty| self.ty(ty))?;
                match source.opcode() {
                    opcode::VARIABLE | opcode::UNTYPED_VARIABLE => {
                        ("spirv.mlir.addressof", Some("variable"), symbol, ty)
                    }
                    _ => ("spirv.mlir.referenceof", Some("spec_const"), symbol, ty),
                }
            }
            Meaning::Type(_) | Meaning::String(..) => {
                ("spirv.mlir.operand", Some("value"), self.global(id)?, Type::NONE)
            }
            _ => bail!("uses %{id}, which is no value that this function can see"),
        };
        let value = match self.globals.get(&(attr, ty)) {
            Some(&equal) => equal,
            None => {
                let replicated = items::listed(self.ir.at(attr), opcode::CONSTANT_REPLICATE)
                    .and_then(|mut all| all.next())
                    .map(Attr::from);
                let entry = property.map(|property| self.entry(property, replicated.unwrap_or(attr)));
                let name = self.ir.op_name(name);
                let op = self.create(NewOp::new(name, Location::UNKNOWN).results(&[ty]), entry.as_slice())?;
                let position = self.last_global.replace(op).map_or(Position::Start(self.entry), Position::After);
                self.ir.move_op(op, position);
                *self.globals.entry((attr, ty)).or_insert(self.reader.ir.at(op).result(0).id())
            }
        };
        self.ids.get(id)?.local = Some((self.span.start as u32, value));
        Ok(value)
    }
}
