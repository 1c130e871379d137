//! Damage to the instructions of SPIR-V.
//!
//! This needs no grammar: what another instruction with the same opcode has in the same place is of the right kind.

use super::{other_number, rearrange};
use crate::{Dice, Error};

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;

#[derive(Clone)]
struct Instruction {
    opcode: u16,
    operands: Vec<u32>,
}

pub(super) fn damage(file: &[u8], dice: &mut Dice<'_>) -> Result<Vec<u8>, Error> {
    let (words, odd_bytes) = file.as_chunks();
    let is_order = |order: &fn(u32) -> u32| words.first() == Some(&order(MAGIC).to_ne_bytes());
    let order = [u32::to_le, u32::to_be].into_iter().find(is_order).ok_or(Error::UnknownFormat)?;
    let mut words = Vec::from_iter(words.iter().map(|&word| order(u32::from_ne_bytes(word))));
    let mut all = instructions(&words).map_err(|word| Error::BrokenFraming { offset: 4 * word })?;
    if !odd_bytes.is_empty() {
        return Err(Error::BrokenFraming { offset: 4 * words.len() });
    }
    words.truncate(HEADER_WORDS);

    match dice.below(16) {
        0..11 if !all.is_empty() => change_one(&mut all, words[3], dice),
        0..15 => rearrange(&mut all, dice),
        _ => change_word(&mut words[1..], dice),
    }
    for Instruction { opcode, operands } in all {
        words.push((operands.len() as u32 + 1) << 16 | u32::from(opcode));
        words.extend(operands);
    }
    Ok(words.into_iter().flat_map(|word| order(word).to_ne_bytes()).collect())
}

/// All that follows the header, or the word at which something starts that does not fit.
fn instructions(words: &[u32]) -> Result<Vec<Instruction>, usize> {
    let (mut all, mut rest) = (Vec::new(), words.get(HEADER_WORDS..).ok_or(0usize)?);
    while let Some(&first) = rest.first() {
        let start = words.len() - rest.len();
        let operands = rest.split_off(..(first >> 16) as usize).and_then(|own| own.get(1..)).ok_or(start)?;
        all.push(Instruction { opcode: first as u16, operands: operands.to_vec() });
    }
    Ok(all)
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
