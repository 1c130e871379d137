//! Damage that a reader finds only once it is past the framing.

mod bytecode;
mod spirv;
mod tree;

use crate::{Dice, Error};

/// Damages MLIR bytecode or a SPIR-V binary in one place, and keeps the sizes and counts around it right.
///
/// A changed byte most often breaks the framing, which every reader checks first. This changes an index, a number or
/// a string, or moves, repeats or drops an op, an instruction or a part of one. Now and then it makes a size or a
/// count lie. The result may still be valid, and can most often be damaged again. Dice that are spent may leave it as it
/// was.
///
/// ```
/// use mirlo_generate::{Dice, damage};
///
/// // `OpCapability Shader`, and `%1 = OpTypeInt 32 0`
/// let words: [u32; _] = [0x0723_0203, 0x0001_0000, 0, 2, 0, 2 << 16 | 17, 1, 4 << 16 | 21, 1, 32, 0];
/// let file = words.map(u32::to_le_bytes).concat();
/// let damaged = damage(&file, &mut Dice::from_seed(0))?;
/// assert!(damaged != file && damaged[..4] == file[..4]);
/// # Ok::<(), mirlo_generate::Error>(())
/// ```
///
/// # Errors
/// If `file` is in neither format, or its outermost framing is broken.
pub fn damage(file: &[u8], dice: &mut Dice<'_>) -> Result<Vec<u8>, Error> {
    let damage = if file.starts_with(bytecode::MAGIC) { bytecode::damage } else { spirv::damage };
    let mut once = || damage(file, dice);
    // An edit may change nothing, as when it swaps two equal things.
    let mut damaged = once()?;
    for _ in 0..8 {
        if damaged != file {
            break;
        }
        damaged = once()?;
    }
    Ok(damaged)
}

/// Another number: a neighbour, which is likely to be an index too, or one at an edge.
fn other_number(number: u64, dice: &mut Dice<'_>) -> u64 {
    match dice.below(6) {
        // Many have a flag in their lowest bit.
        0 | 1 => number.wrapping_add_signed(dice.of([-1, 1, -2, 2])),
        2 | 3 => dice.below(number.min(u32::MAX.into()) as usize) as u64,
        4 => number ^ 1 << dice.below(6),
        _ => dice.number().cast_unsigned(),
    }
}

/// Moves, replaces, repeats or drops one of `items`.
fn rearrange<T: Clone>(items: &mut Vec<T>, dice: &mut Dice<'_>) {
    let Some(other) = dice.pick(items) else { return };
    let at = dice.below(items.len());
    match dice.below(5) {
        0 => drop(items.remove(at)),
        1 => items.insert(at, items[at].clone()),
        2 => items.insert(at, other),
        3 => items[at] = other,
        _ => {
            let (moved, to) = (items.remove(at), dice.below(items.len() + 1));
            items.insert(to, moved);
        }
    }
}
