//! Random edits, each checked against a model that is too simple to be wrong.

use std::collections::HashMap;

use fastrand::Rng;
use mirlo_core::{Block, Ir, Mapping, Op, Position, Type, Use, Value};

#[derive(Default)]
struct Model {
    blocks: Vec<(Block, Vec<Op>)>,
    ops: Vec<(Op, Value)>,
    operands: HashMap<Op, Vec<Value>>,
    /// All uses, from the oldest to the newest.
    uses: Vec<Use>,
}

impl Model {
    fn uses_of(&self, value: Value) -> Vec<Use> {
        self.uses.iter().rev().copied().filter(|at| self.operands[&at.op][at.index] == value).collect()
    }

    fn set_operand(&mut self, at: Use, value: Value) {
        self.operands.get_mut(&at.op).unwrap()[at.index] = value;
        self.uses.retain(|&other| other != at);
        self.uses.push(at);
    }

    fn set_operands(&mut self, op: Op, values: Vec<Value>) {
        self.uses.retain(|at| at.op != op);
        self.uses.extend((0..values.len()).map(|index| Use { op, index }));
        self.operands.insert(op, values);
    }

    fn unlink(&mut self, op: Op) {
        self.blocks.iter_mut().for_each(|(_, ops)| ops.retain(|&other| other != op));
    }

    /// Puts `op` at a random place, and returns that.
    fn place(&mut self, random: &mut Rng, op: Op) -> Position {
        self.unlink(op);
        let (block, ops) = random.choice(&mut self.blocks).unwrap();
        let index = random.usize(..=ops.len());
        let from_left = index.checked_sub(1).map_or(Position::Start(*block), |left| Position::After(ops[left]));
        let from_right = ops.get(index).map_or(Position::End(*block), |&right| Position::Before(right));
        ops.insert(index, op);
        if random.bool() { from_left } else { from_right }
    }

    fn add(&mut self, ir: &mut Ir, random: &mut Rng, op: Op, operands: Vec<Value>) {
        self.ops.push((op, ir.at(op).result(0).id()));
        self.set_operands(op, operands);
        ir.move_op(op, self.place(random, op));
    }

    fn check(&self, ir: &Ir) {
        assert_eq!(ir.op_count(), 1 + self.ops.len());
        assert!(ir.root().region(0).blocks().eq(self.blocks.iter().map(|&(block, _)| block)));
        for (block, ops) in &self.blocks {
            let backwards = std::iter::successors(ir.at(*block).last_op(), |op| op.previous());
            assert!(ir.at(*block).ops().eq(ops.iter().copied()) && backwards.eq(ops.iter().rev().copied()));
            assert!(ops.iter().all(|&op| ir.at(op).block().unwrap() == *block));
            assert!(ops.windows(2).all(|pair| ir.at(pair[0]).is_before(pair[1]) && !ir.at(pair[1]).is_before(pair[0])));
        }
        for &(op, result) in &self.ops {
            assert!(ir.at(op).operands().eq(self.operands[&op].iter().copied()) && ir.at(op).results().eq([result]));
            assert!(ir.at(result).uses().eq(self.uses_of(result)));
        }
    }
}

fn edit(ir: &mut Ir, model: &mut Model, random: &mut Rng) {
    let count = if model.ops.is_empty() { 0 } else { random.choice([0, 0, 1, 1, 2, 3, 9]).unwrap() };
    let values: Vec<_> = (0..count).map(|_| random.choice(&model.ops).unwrap().1).collect();
    let Some(&(op, result)) = random.choice(&model.ops).filter(|_| model.ops.len() > 20 || random.bool()) else {
        let op = ir.builder(Position::Detached).op("op").operands(values.clone()).results([Type::I1]).build();
        return model.add(ir, random, op, values);
    };
    let other = random.choice(&model.ops).unwrap().1;
    match random.u8(..11) {
        0 => ir.move_op(op, model.place(random, op)),
        1 => {
            ir.set_operands(op, &values);
            model.set_operands(op, values);
        }
        2 if !model.uses.is_empty() => {
            let at = *random.choice(&model.uses).unwrap();
            ir.set_operand(at.op, at.index, other);
            model.set_operand(at, other);
        }
        3 | 4 if other != result => {
            ir.replace_uses(result, other);
            model.uses_of(result).into_iter().for_each(|at| model.set_operand(at, other));
        }
        5 => {
            let mut uses = model.uses_of(result);
            random.shuffle(&mut uses);
            ir.reorder_uses(result, &uses);
            uses.into_iter().rev().for_each(|at| model.set_operand(at, result));
        }
        6 if model.ops.len() < 40 => {
            let copy = ir.clone_op(op, &mut Mapping::default());
            let own = |&value: &Value| if value == result { ir.at(copy).result(0).id() } else { value };
            let operands = model.operands[&op].iter().map(own).collect();
            model.add(ir, random, copy, operands);
        }
        7 => {
            let index = model.blocks.iter().position(|(_, ops)| ops.contains(&op)).unwrap();
            let ops = &mut model.blocks[index].1;
            let tail = ops.split_off(ops.iter().position(|&other| other == op).unwrap());
            model.blocks.insert(index + 1, (ir.split_block(op), tail));
        }
        8 if model.blocks.len() > 1 => {
            let (source, moved) = model.blocks.remove(random.usize(..model.blocks.len()));
            let (destination, ops) = random.choice(&mut model.blocks).unwrap();
            ir.merge_block(source, Position::Start(*destination), &[]).unwrap();
            ops.splice(..0, moved);
        }
        _ => {
            let is_free = model.uses_of(result).iter().all(|at| at.op == op);
            assert_eq!(ir.erase_op(op).is_ok(), is_free);
            if is_free {
                model.set_operands(op, Vec::new());
                model.unlink(op);
                model.ops.retain(|&(other, _)| other != op);
            }
        }
    }
}

#[test]
fn random_edits_keep_use_lists_and_order() {
    for seed in 0..20 {
        println!("seed {seed}");
        let (mut ir, body) = crate::module();
        let (mut model, mut random) =
            (Model { blocks: vec![(body, Vec::new())], ..Model::default() }, Rng::with_seed(seed));
        for _ in 0..400 {
            edit(&mut ir, &mut model, &mut random);
            model.check(&ir);
        }
    }
}
