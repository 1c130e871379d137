//! Damage to the instructions of SPIR-V.
//!
//! This needs no grammar: what another instruction with the same opcode has in the same place is of the right kind.

use super::{other_number, rearrange};
use crate::Dice;

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;

#[derive(Clone)]
struct Instruction {
    opcode: u16,
    operands: Vec<u32>,
}

pub(super) fn damage(file: &[u8], dice: &mut Dice<'_>) -> Option<Vec<u8>> {
    let (words, []) = file.as_chunks() else { return None };
    let order =
        [u32::to_le, u32::to_be].into_iter().find(|order| words.first() == Some(&order(MAGIC).to_ne_bytes()))?;
    let words = Vec::from_iter(words.iter().map(|&word| order(u32::from_ne_bytes(word))));
    let (header, rest) = words.split_at_checked(HEADER_WORDS)?;
    let (mut words, mut all) = (header.to_vec(), instructions(rest)?);

    match dice.below(16) {
        0..11 if !all.is_empty() => change_one(&mut all, words[3], dice),
        0..15 => rearrange(&mut all, dice),
        _ => change_word(&mut words[1..], dice),
    }
    for Instruction { opcode, operands } in all {
        words.push((operands.len() as u32 + 1) << 16 | u32::from(opcode));
        words.extend(operands);
    }
    Some(words.into_iter().flat_map(|word| order(word).to_ne_bytes()).collect())
}

fn instructions(mut words: &[u32]) -> Option<Vec<Instruction>> {
    let mut all = Vec::new();
    while let Some(&first) = words.first() {
        let own = words.split_off(..(first >> 16) as usize)?;
        all.push(Instruction { opcode: first as u16, operands: own.get(1..)?.to_vec() });
    }
    Some(all)
}

fn change_one(all: &mut [Instruction], bound: u32, dice: &mut Dice<'_>) {
    let index = dice.below(all.len());
    let Instruction { mut opcode, mut operands } = all[index].clone();
    let at = dice.below(operands.len());
    match dice.below(8) {
        0..3 if !operands.is_empty() => {
            let peers = all.iter().filter(|other| other.opcode == opcode).filter_map(|other| other.operands.get(at));
            let others = Vec::from_iter(peers.copied().filter(|&word| word != operands[at]));
            operands[at] = dice.pick(&others).unwrap_or_else(|| dice.below(bound as usize) as u32);
        }
        3 | 4 => change_word(&mut operands, dice),
        5 => rearrange(&mut operands, dice),
        // Opcodes that lie close together tend to take the same operands.
        6 => opcode = opcode.wrapping_add_signed(dice.of([1, -1, 2, -2, 3, -3, 8, -8])),
        _ => operands.push(dice.below(bound as usize) as u32),
    }
    all[index] = Instruction { opcode, operands };
}

fn change_word(words: &mut [u32], dice: &mut Dice<'_>) {
    if let Some(word) = words.get_mut(dice.below(words.len())) {
        *word = other_number((*word).into(), dice) as u32;
    }
}
