//! What all structured ops have in common: inputs, outputs, loops and indexing maps.

use mirlo_core::{Attr, AttrKind, AttrRef, Ir, Op, OpRef, TypeKind, TypeRef, ValueRef};
use mirlo_define::{Enumeration, Error};

use super::IteratorType;
use super::access::{Access, MEMOIZED_MAPS, Steps};
use super::body::Plan;
use super::table::{self, Body, Maps};

/// Any op that is a nest of loops: `generic`, `map`, `reduce` or a named op.
///
/// If the op does not verify, what the methods give means nothing, but they do not panic.
#[derive(Clone, Copy)]
pub struct Structured<'a> {
    pub(super) op: OpRef<'a>,
    pub(super) maps: Maps,
    pub(super) body: Body,
}

/// The indexing maps of a structured op, one for each operand. Those that no attribute holds are interned now.
///
/// # Errors
/// If `op` is not a structured op, or is too malformed to have maps.
pub fn indexing_maps(ir: &mut Ir, op: Op) -> Result<Vec<Attr>, Error> {
    let structured = structured(ir.at(op))?;
    let accesses: Option<Vec<_>> = (0..structured.op.operands().len()).map(|index| structured.access(index)).collect();
    let accesses = accesses.ok_or_else(|| blame(structured.op, "lacks an indexing map for an operand"))?;
    accesses.iter().map(|access| Ok(access.intern(ir)?)).collect()
}

/// Gives a named op that was just built what its syntax leaves out: its body, and the maps that MLIR stores with it.
/// Both follow from the op's types and properties, so set those first.
///
/// # Errors
/// If `op` is not a named op with an empty region, or has no body for the number and the types of its operands.
pub fn add_implicit_region(ir: &mut Ir, op: Op) -> Result<(), Error> {
    let named = structured(ir.at(op))?;
    let region = named.op.regions().next().filter(|region| region.is_empty());
    let region = region.ok_or_else(|| blame(named.op, "needs an empty region"))?.id();
    let (plan, kind) = (named.plan().map_err(|error| blame(named.op, error))?, named.maps);
    let holder = match kind {
        Maps::Fixed(..) => Some(MEMOIZED_MAPS),
        Maps::Usual(..) | Maps::Identity => Some("indexing_maps"),
        _ => None,
    };
    if let Some(holder) = holder {
        let maps = indexing_maps(ir, op)?;
        let maps = ir.array_attr(&maps)?;
        ir.set_attribute(op, holder, maps)?;
    }
    let location = ir.at(op).location().id();
    Ok(plan.build(ir, region, location)?)
}

fn structured(op: OpRef<'_>) -> Result<Structured<'_>, Error> {
    Structured::of(op).ok_or_else(|| blame(op, "is not a structured op"))
}

fn blame(op: OpRef<'_>, message: impl std::fmt::Display) -> Error {
    Error::new(format_args!("'{}' op {message}", op.name()))
}

impl<'a> Structured<'a> {
    /// The view of `op`, if it is a structured op.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        table::find(op.name()).map(|(maps, body)| Self { op, maps, body })
    }

    /// The operands that are only read.
    pub fn inputs(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> + DoubleEndedIterator + Clone {
        self.op.operands().take(self.input_count())
    }

    /// The operands that are updated, or that give the results their first values.
    pub fn outputs(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> + DoubleEndedIterator + Clone {
        (self.input_count()..self.op.operands().len()).map(move |index| self.op.operand(index))
    }

    /// How many loops there are.
    pub fn loop_count(self) -> usize {
        let rank = |operand: Option<ValueRef<'_>>| operand.map_or(0, |operand| shape_of(operand.ty()).len());
        match self.maps {
            Maps::Fixed(loops, _) | Maps::Usual(loops, _) => loops.len(),
            Maps::Listed => elements(self.op.property("iterator_types")).len(),
            Maps::Contracted => {
                let output = self.listed_maps().and_then(|maps| self.op.ir().at(*maps.last()?).as_affine_map());
                output.map_or(0, |map| map.dimensions as usize)
            }
            Maps::Reduced => rank(self.inputs().next()),
            _ => rank(self.outputs().next()),
        }
    }

    /// The kind of each loop, from the outermost in.
    pub fn iterator_types(self) -> Vec<IteratorType> {
        let kind = |is_reduction| if is_reduction { IteratorType::Reduction } else { IteratorType::Parallel };
        match self.maps {
            Maps::Fixed(loops, _) | Maps::Usual(loops, _) => {
                loops.bytes().map(|letter| kind(letter.is_ascii_uppercase())).collect()
            }
            Maps::Listed => {
                let listed = elements(self.op.property("iterator_types"));
                listed.iter().filter_map(|&attr| IteratorType::of(self.op.ir().at(attr))).collect()
            }
            Maps::Contracted | Maps::Reduced => {
                let kept = self.access(self.input_count()).and_then(|output| output.distinct_loops());
                kept.into_iter().flatten().map(|is_kept| kind(!is_kept)).collect()
            }
            _ => vec![IteratorType::Parallel; self.loop_count()],
        }
    }

    fn input_count(self) -> usize {
        let operands = self.op.operands().len();
        match self.op.property("operandSegmentSizes").map(AttrRef::kind) {
            Some(AttrKind::DenseArray { data: &[a, b, c, d, ..], .. }) => {
                operands.min(u32::from_le_bytes([a, b, c, d]) as usize)
            }
            _ if self.maps == Maps::Reduced => operands / 2,
            _ => operands.saturating_sub(1),
        }
    }

    /// The property `indexing_maps`.
    pub(super) fn listed_maps(self) -> Option<&'a [Attr]> {
        self.op.property("indexing_maps").map(|maps| elements(Some(maps)))
    }

    /// The indexing map of an operand.
    pub(super) fn access(self, operand: usize) -> Option<Access> {
        match self.listed_maps() {
            Some(maps) => Access::of_map(self.op.ir().at(*maps.get(operand)?)),
            None => self.implied_access(operand),
        }
    }

    /// Whether `maps` are those that the op has if it lists none.
    pub(super) fn implies(self, maps: &[Attr]) -> bool {
        let is_implied = |(operand, &map)| {
            self.implied_access(operand).is_some_and(|implied| Access::of_map(self.op.ir().at(map)) == Some(implied))
        };
        maps.len() == self.op.operands().len() && maps.iter().enumerate().all(is_implied)
    }

    /// Whether `maps` are the implied ones but for the order of the loops, which has changed between releases. A
    /// parallel loop must not take the place of a reduction.
    pub(super) fn implies_in_another_order(self, maps: &[Attr]) -> bool {
        let pair = |(operand, &map)| self.implied_access(operand).zip(Access::of_map(self.op.ir().at(map)));
        let pairs = maps.iter().enumerate().map(pair).collect::<Option<Vec<_>>>();
        let Some(pairs) = pairs.filter(|pairs| pairs.len() == self.op.operands().len()) else { return false };
        Access::differ_only_in_order(&pairs)
            && pairs.last().is_some_and(|(own, given)| own.distinct_loops() == given.distinct_loops())
    }

    fn implied_access(self, operand: usize) -> Option<Access> {
        if let Maps::Fixed(loops, words) | Maps::Usual(loops, words) = self.maps {
            let word = words.split_ascii_whitespace().nth(operand)?;
            return Some(Access::of_word(loops, word, &Steps::new(|name| self.op.property(name))));
        }
        let (loops, is_input) = (self.loop_count(), operand < self.input_count());
        // For each loop, its position in a property that lists loops.
        let positions = |name: &str| {
            let mut positions = vec![None; loops];
            for (position, listed) in self.op.property(name)?.as_dense()?.values::<i64>()?.enumerate() {
                *positions.get_mut(usize::try_from(listed).ok()?)? = Some(position);
            }
            Some(positions)
        };
        Some(match (self.maps, is_input) {
            (Maps::Listed | Maps::Contracted, _) => return None,
            (Maps::Pointwise, _) if shape_of(self.op.operand(operand).ty()).is_empty() => Access::of_loops(loops, []),
            (Maps::Reduced, false) | (Maps::Repeated, true) => {
                let dropped = positions("dimensions")?;
                Access::of_loops(loops, (0..loops).filter(|&index| dropped[index].is_none()))
            }
            (Maps::Permuted, true) => Access::of_loops(loops, positions("permutation")?.into_iter().flatten()),
            _ => Access::of_loops(loops, 0..loops),
        })
    }

    /// The body that a named op has in its own syntax.
    pub(super) fn plan(self) -> Result<Plan, Error> {
        Plan::new(self.op.ir(), self.body, self.op.operands(), self.outputs().len(), |name| self.op.property(name))
    }
}

impl std::fmt::Debug for Structured<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Structured").field(&self.op).finish()
    }
}

/// The elements of an array, and none of anything else.
pub(super) fn elements(array: Option<AttrRef<'_>>) -> &[Attr] {
    if let Some(AttrKind::Array(elements)) = array.map(AttrRef::kind) { elements } else { &[] }
}

/// The sizes that the loops run over. All but ranked tensors and memrefs count as scalars, even vectors.
pub(super) fn shape_of(ty: TypeRef<'_>) -> &[i64] {
    if let TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } = ty.kind() { shape } else { &[] }
}

/// What the body gets of an operand of this type.
pub(super) fn scalar_of(ty: TypeRef<'_>) -> TypeRef<'_> {
    match ty.kind() {
        TypeKind::Tensor { element, .. } | TypeKind::MemRef { element, .. } => ty.ir().at(element),
        _ => ty,
    }
}

pub(super) fn is_tensor(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
}

pub(super) fn is_memref(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
}
