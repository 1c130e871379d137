//! Ways around the phis that upstream's writer gets wrong. Most become variables.

use mirlo_core::{Block, BlockPosition, BlockRef, Op, OpRef, Position, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use super::constants::Prologue;
use crate::dialect::OpKind;
use crate::dialect::branches::{self, Edge};
use crate::error::{Result, ensure};

impl Pass<'_> {
    /// It leaves out the phis of a loop's last block. Each that is not `unused` is loaded after the loop instead.
    pub(super) fn reload_loop_exit(&mut self, op: Op, last: Block, unused: &[bool], prologue: &mut Prologue) -> Result {
        let arguments: Vec<Value> = self.ir.at(last).arguments().map(Value::from).collect();
        let (Some(merge), [_, ..]) = (self.ir.at(last).last_op().map(Op::from), &arguments[..]) else { return Ok(()) };
        let (results, mut variables) = (self.ir.at(op).results().map(Value::from).collect::<Vec<_>>(), Vec::new());
        for (index, &result) in results[..arguments.len()].iter().enumerate() {
            let ty = self.ir.at(result).ty().id();
            let variable = (unused.get(index) != Some(&true)).then(|| self.variable(prologue, ty)).transpose()?;
            let value = match variable {
                Some(variable) => self.load(Position::After(op), variable, ty),
                None => self.undef(prologue, ty)?,
            };
            self.ir.replace_uses(result, value);
            variables.push(variable);
        }
        self.store_on_edges(last, &variables)?;
        let yielded: Vec<Value> = self.ir.at(merge).operands().skip(arguments.len()).map(Value::from).collect();
        self.ir.set_operands(merge, &yielded);
        Ok(arguments.iter().zip(results).rev().try_for_each(|(&argument, result)| {
            self.ir.erase_value(argument).and_then(|()| self.ir.erase_value(result))
        })?)
    }

    /// It loses the result of a construct on a back edge.
    pub(super) fn reload_back_edge(&mut self, latch: Block, prologue: &mut Prologue) -> Result {
        let Some(branch) = self.ir.at(latch).last_op() else { return Ok(()) };
        let is_construct = |op| matches!(OpKind::of(op), Some(OpKind::Selection | OpKind::Loop));
        let results = branch.operands().enumerate().filter(|(_, value)| value.defining_op().is_some_and(is_construct));
        let results: Vec<_> = results.map(|(index, value)| (index, value.id(), value.ty().id())).collect();
        let branch = branch.id();
        for (index, value, ty) in results {
            let variable = self.variable(prologue, ty)?;
            self.store(branch, variable, value);
            let loaded = self.load(Position::Before(branch), variable, ty);
            self.ir.set_operand(branch, index, loaded);
        }
        Ok(())
    }

    /// It has both of the other faults in a case that another falls through to, which has to stay a case.
    pub(super) fn reload_fallthroughs(&mut self, entry: Block, prologue: &mut Prologue) -> Result {
        let is_switch = |op: &OpRef<'_>| matches!(OpKind::of(*op), Some(OpKind::Switch));
        let Some(switch) = self.ir.at(entry).last_op().filter(is_switch) else { return Ok(()) };
        let is_fallen_to = |to: &BlockRef<'_>| to.next().is_some() && to.users().any(|user| user != switch);
        let mut seen = FxHashSet::default();
        let cases = switch.successors().filter(|to| to.arguments().len() > 0 && seen.insert(to.id()));
        for case in cases.filter(is_fallen_to).map(Block::from).collect::<Vec<_>>() {
            let (arguments, mut variables) =
                (self.ir.at(case).arguments().map(Value::from).collect::<Vec<_>>(), vec![]);
            for &argument in &arguments {
                let ty = self.ir.at(argument).ty().id();
                let variable = self.variable(prologue, ty)?;
                let loaded = self.load(Position::Start(case), variable, ty);
                self.ir.replace_uses(argument, loaded);
                variables.push(Some(variable));
            }
            self.store_on_edges(case, &variables)?;
            arguments.into_iter().rev().try_for_each(|argument| self.ir.erase_value(argument))?;
        }
        Ok(())
    }

    /// It gives a phi a value for each edge, so at most one edge from a block may lead to it.
    pub(super) fn separate_edges(&mut self, block: Block) -> Result {
        let has_phis = |op: &OpRef<'_>| op.successors().len() > 1 && op.operands().len() > 1;
        let Some(branch) = self.ir.at(block).last_op().filter(has_phis) else { return Ok(()) };
        let (branch, mut edges) = (branch.id(), branches::edges(branch));
        let mut counts = FxHashMap::<Edge, usize>::default();
        edges.iter().for_each(|edge| *counts.entry(edge.clone()).or_default() += 1);
        let (mut direct, mut detours) = (FxHashSet::default(), FxHashMap::default());
        for edge in edges.iter_mut().filter(|edge| !edge.values.is_empty()) {
            if counts[edge] > 1 || !direct.insert(edge.to) {
                let to = *detours.entry(edge.clone()).or_insert_with(|| {
                    let detour = self.ir.create_block();
                    self.ir.move_block(detour, BlockPosition::After(block));
                    self.branch(detour, edge.clone());
                    detour
                });
                *edge = Edge { to, values: Default::default() };
            }
        }
        if detours.is_empty() { Ok(()) } else { branches::set_edges(self.ir, branch, &edges) }
    }

    /// Makes each branch to `target` store its values instead of passing them. One without a variable is dropped.
    fn store_on_edges(&mut self, target: Block, variables: &[Option<Value>]) -> Result {
        let mut seen = FxHashSet::default();
        let users = self.ir.at(target).users().map(Op::from).filter(|&branch| seen.insert(branch));
        for branch in users.collect::<Vec<_>>() {
            let (mut edges, mut given) = (branches::edges(self.ir.at(branch)), None);
            for edge in edges.iter_mut().filter(|edge| edge.to == target) {
                let values = std::mem::take(&mut edge.values);
                ensure!(*given.get_or_insert_with(|| values.clone()) == values, "is left by one branch in two ways");
            }
            // On another edge the stores do no harm, as each way to the target stores again.
            let pairs = variables.iter().zip(given.unwrap_or_default());
            for (variable, value) in pairs.filter_map(|(&variable, value)| Some((variable?, value))) {
                self.store(branch, variable, value);
            }
            branches::set_edges(self.ir, branch, &edges)?;
        }
        Ok(())
    }

    fn store(&mut self, before: Op, variable: Value, value: Value) {
        self.ir.builder(Position::Before(before)).op("spirv.Store").operands([variable, value]).build();
    }

    fn load(&mut self, position: Position, variable: Value, ty: Type) -> Value {
        self.ir.builder(position).op("spirv.Load").operands([variable]).results([ty]).value()
    }
}
