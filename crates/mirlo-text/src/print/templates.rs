//! Most ops repeat the text of an earlier one, but for the names of their operands. That text is kept, with holes.

use std::ops::Range;

use mirlo_core::{Dictionary, OpRef, Value, ValueRef};
use mirlo_define::internal::Signature;
use rustc_hash::FxHashMap;

use super::Printer;
use super::printer::Target;
use crate::syntax::OpSyntax;

#[derive(Default)]
pub(super) struct Templates {
    known: FxHashMap<(Signature, Dictionary), Range<u32>>,
    parts: Vec<Part>,
    text: Vec<u8>,
    is_recording: bool,
    /// The values that were printed meanwhile, and where in the output.
    holes: Vec<(Value, Range<usize>)>,
}

/// Some text, and the operand that follows it unless this is the last part.
struct Part {
    text: Range<u32>,
    operand: Option<u8>,
}

/// Few enough to stay in the processor's cache.
const MOST: usize = 7000;
const LONGEST: usize = 512;

impl<'a> Printer<'a> {
    /// Prints a [leaf](Self::leaf_op), or repeats the text of a similar one. The hook must look at nothing but the op's
    /// name, attributes, operands and types.
    #[inline(never)]
    pub(super) fn templated(&mut self, op: OpRef<'a>, hook: Option<&dyn OpSyntax>) {
        let is_plain = op.successors().len() == 0 && matches!(self.target, Target::Memory | Target::Stream(..));
        let Some(signature) = is_plain.then(|| Signature::of(op)).flatten() else { return self.leaf_op(op, hook) };
        let key = (signature, op.discardable_attributes().id());
        if let Some(parts) = self.cache.templates.known.get(&key) {
            for position in parts.clone() {
                let Templates { parts, text, .. } = &self.cache.templates;
                let Part { text: ref range, operand } = parts[position as usize];
                self.out.extend_from_slice(&text[range.start as usize..range.end as usize]);
                if let Some(index) = operand {
                    self.value(op.operand(index.into()));
                }
            }
            return;
        }
        let (start, breaks) = (self.out.len(), self.breaks);
        self.cache.templates.is_recording = true;
        self.leaf_op(op, hook);
        self.cache.templates.is_recording = false;
        if self.breaks == breaks && self.out.len() - start <= LONGEST {
            self.cache.templates.add(key, op, &self.out, start);
        }
        self.cache.templates.holes.clear();
    }
}

impl Templates {
    #[inline]
    pub(super) fn note(&mut self, value: Value, place: Range<usize>) {
        if self.is_recording {
            self.holes.push((value, place));
        }
    }

    /// `out` has the text of `op` from `start` on.
    fn add(&mut self, key: (Signature, Dictionary), op: OpRef<'_>, out: &[u8], mut start: usize) {
        // Which of two equal operands a name stood for, nothing tells.
        let position = |value: ValueRef<'_>| op.operands().position(|operand| operand == value);
        if op.operands().enumerate().any(|(index, operand)| position(operand) != Some(index)) {
            return;
        }
        if self.known.len() == MOST {
            self.known.clear();
            self.parts.clear();
            self.text.clear();
        }
        let first = self.parts.len() as u32;
        let holes = self.holes.iter().map(|(value, place)| (position(op.ir().at(*value)), place.clone()));
        for (operand, place) in holes.chain([(None, out.len()..out.len())]) {
            let at = self.text.len() as u32;
            self.text.extend_from_slice(&out[std::mem::replace(&mut start, place.end)..place.start]);
            self.parts.push(Part { text: at..self.text.len() as u32, operand: operand.map(|index| index as u8) });
        }
        self.known.insert(key, first..self.parts.len() as u32);
    }
}
