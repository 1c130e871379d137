//! Products in Einstein's notation, which no verifier has checked.

use mirlo_core::{DYNAMIC, Op};
use mirlo_transform::{Decline, Rewriter};
use rustc_hash::FxHashMap;

use super::build::{Operand, Result, Tensor, declared, operands, require};
use super::products::contract;

/// What an axis is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    Letter(char),
    /// One of those that `...` stands for, counted from its end.
    Unnamed(usize),
}

pub(super) fn lower(rw: &mut Rewriter<'_>, op: Op) -> Result {
    let config = rw.at(op).property("einsum_config").and_then(|config| config.as_str()).unwrap_or_default();
    let config: String = config.chars().filter(|letter| !letter.is_whitespace()).collect();
    let (inputs, output) = config.split_once("->").ok_or(Decline::because("its configuration has no '->'"))?;
    let (words, operands) = (inputs.split(',').collect::<Vec<_>>(), operands(rw, op));
    require!(words.len() == operands.len(), "its configuration has {} operands", words.len());

    // The number of each label's loop, and its length.
    let (mut loops, (shape, _)) = (FxHashMap::default(), declared(rw, op)?);
    for (label, &size) in labels(output, shape.len())?.into_iter().zip(&shape) {
        require!(loops.insert(label, (loops.len(), size)).is_none(), "its result has a label twice");
    }
    let (mut factors, mut is_read) = (Vec::new(), vec![false; shape.len()]);
    for (word, operand) in words.into_iter().zip(operands) {
        let (tensor, mut numbers) = (Tensor::maybe_sparse(rw, operand)?, Vec::new());
        for (label, size) in labels(word, tensor.rank(rw))?.into_iter().zip(tensor.shape(rw)) {
            let next = loops.len();
            let (number, length) = loops.entry(label).or_insert((next, size));
            require!(
                size == *length || size == DYNAMIC || *length == DYNAMIC,
                "a label has the sizes {length} and {size}"
            );
            *length = size.max(*length);
            is_read.get_mut(*number).into_iter().for_each(|is_read| *is_read = true);
            numbers.push(*number);
        }
        factors.push(Operand::new(tensor, &numbers));
    }
    require!(!is_read.contains(&false), "its result has a label that no operand has");
    contract(rw, op, &factors)
}

fn labels(word: &str, rank: usize) -> Result<Vec<Label>> {
    let (before, after) = word.split_once("...").unwrap_or((word, ""));
    require!(
        before.chars().chain(after.chars()).all(|it| it.is_ascii_alphabetic()),
        "{word:?} is not a list of labels"
    );
    let named = before.len() + after.len();
    require!(named == rank || named < rank && word.contains("..."), "{word:?} does not have {rank} labels");
    let unnamed = (0..rank - named).rev().map(Label::Unnamed);
    Ok(before.chars().map(Label::Letter).chain(unnamed).chain(after.chars().map(Label::Letter)).collect())
}
