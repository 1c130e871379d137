//! Casts between the ops that are converted and those that are not, which keep every op's types as they were.

use mirlo_core::{Block, Ir, Op, OpRef, Position, Region, Type, Value, ValueKind};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::types::{Memo, Types};
use crate::{Decline, Rewriter, TypeContext, TypeConverter};

pub(super) const CAST: &str = "builtin.unrealized_conversion_cast";

type Values = SmallVec<[Value; 4]>;

/// What a [`Rewriter`] has in a conversion.
pub(crate) struct Bridge {
    converter: TypeConverter,
    memo: Memo,
    /// The cast that was last made of a value to its converted types. A pattern may have erased or changed it since.
    casts: FxHashMap<Value, Op>,
}

impl Bridge {
    pub(super) fn new(converter: TypeConverter) -> Self {
        Self { converter, memo: Memo::default(), casts: FxHashMap::default() }
    }

    pub(super) fn types<'a>(&'a mut self, ir: &'a mut Ir) -> TypeContext<'a> {
        TypeContext { ir, converter: &self.converter, memo: &mut self.memo }
    }
}

/// # In a conversion
///
/// A pattern finds its root with the types that it always had, and asks here for the new ones. Outside a
/// [`Conversion`](crate::Conversion), every type converts to itself.
impl Rewriter<'_> {
    /// What a type becomes.
    ///
    /// # Errors
    /// If that is not exactly one type.
    pub fn convert_type(&mut self, ty: Type) -> Result<Type, Decline> {
        self.types().map_or(Ok(ty), |mut types| types.convert(ty))
    }

    /// What several types become, each any number.
    ///
    /// # Errors
    /// If a type cannot hold what its parts convert to.
    pub fn convert_types(&mut self, old: &[Type]) -> Result<Vec<Type>, Decline> {
        self.types().map_or_else(|| Ok(old.to_vec()), |mut types| types.convert_all(old))
    }

    /// What stands for a value in its converted type: its replacement if its op was converted, and else a cast.
    ///
    /// # Errors
    /// If its type does not convert to exactly one.
    pub fn converted(&mut self, value: Value) -> Result<Value, Decline> {
        let ty = self.convert_type(self.at(value).ty().id())?;
        Ok(self.in_types(value, &[ty])[0])
    }

    /// What stands for several values, each in any number of converted types.
    ///
    /// # Errors
    /// As for [`convert_types`](Self::convert_types).
    pub fn converted_all(&mut self, values: &[Value]) -> Result<Vec<Value>, Decline> {
        let mut converted = Vec::with_capacity(values.len());
        for &value in values {
            let types = self.expand(value)?;
            converted.extend(self.in_types(value, &types));
        }
        Ok(converted)
    }

    /// Converts the types of the arguments of all blocks in `region`. The ops that use one get a cast.
    ///
    /// # Errors
    /// As for [`convert_types`](Self::convert_types). Nothing has changed then.
    pub fn convert_region(&mut self, region: Region) -> Result<(), Decline> {
        let arguments: Vec<Value> =
            self.at(region).blocks().flat_map(|block| block.arguments()).map(Value::from).collect();
        self.convert_arguments(&arguments)
    }

    /// The same for one block.
    ///
    /// # Errors
    /// As for [`convert_types`](Self::convert_types). Nothing has changed then.
    pub fn convert_block(&mut self, block: Block) -> Result<(), Decline> {
        let arguments: Vec<Value> = self.at(block).arguments().map(Value::from).collect();
        self.convert_arguments(&arguments)
    }

    fn convert_arguments(&mut self, arguments: &[Value]) -> Result<(), Decline> {
        let all: Vec<Types> = arguments.iter().map(|&argument| self.expand(argument)).collect::<Result<_, _>>()?;
        for (&argument, types) in arguments.iter().zip(all).rev() {
            let (old, location) = (self.at(argument).ty().id(), self.at(argument).location().id());
            let ValueKind::Argument { block, index } = self.at(argument).kind() else { continue };
            let new: Values = match types[..] {
                [same] if same == old => continue,
                [one] => {
                    self.set_type(argument, one);
                    smallvec![argument]
                }
                _ => (index..).zip(types).map(|(at, ty)| self.insert_argument(block, at, ty, location)).collect(),
            };
            if self.at(argument).is_used() {
                let cast = self.builder(Position::Start(block)).locate_at(location).op(CAST).results([old]).build();
                let stand_in = self.at(cast).result(0).id();
                self.replace_uses(argument, stand_in);
                self.set_operands(cast, &new);
            }
            if !new.contains(&argument) {
                self.erase_value(argument)?;
            }
        }
        Ok(())
    }

    /// Makes `values`, which are to replace the results of `op`, one for each and of its type.
    pub(crate) fn cast_to_results(&mut self, op: Op, values: &mut Values) {
        let types = || values.iter().map(|&value| self.at(value).ty());
        if self.bridge.is_none() || self.at(op).result_types().eq(types()) {
            return;
        }
        let given: Types = types().map(Type::from).collect();
        let results: Values = self.at(op).results().map(Value::from).collect();
        let expanded: Vec<Types> = results.iter().map(|&result| self.expand(result).unwrap_or_default()).collect();
        let sizes: Vec<usize> = match expanded.iter().flatten().eq(&given) {
            true => expanded.iter().map(Types::len).collect(),
            false if given.len() == results.len() => vec![1; given.len()],
            false => return,
        };
        let mut rest = std::mem::take(values).into_iter();
        for (result, size) in results.into_iter().zip(sizes) {
            let (group, ty): (Values, _) = (rest.by_ref().take(size).collect(), self.at(result).ty().id());
            values.push(match group[..] {
                [same] if self.at(same).ty() == ty => same,
                _ => {
                    // The cursor may be anywhere by now, but whatever used the op comes after it.
                    let last = group.iter().filter_map(|&value| self.at(value).defining_op());
                    let last = last
                        .fold(op, |last, other| if self.at(last).is_before(other.id()) { other.id() } else { last });
                    self.builder(Position::After(last)).op(CAST).operands(group).results([ty]).value()
                }
            });
        }
    }

    fn types(&mut self) -> Option<TypeContext<'_>> {
        let (ir, bridge) = self.parts();
        Some(bridge?.types(ir))
    }

    /// What the type of a value becomes.
    pub(super) fn expand(&mut self, value: Value) -> Result<Types, Decline> {
        let ty = self.at(value).ty().id();
        self.types().map_or(Ok(smallvec![ty]), |mut types| types.expand(ty))
    }

    fn in_types(&mut self, value: Value, types: &[Type]) -> Values {
        let (ir, bridge) = self.parts();
        let old = ir.at(value);
        let Some(bridge) = bridge.filter(|_| *types != [old.ty().id()]) else { return smallvec![value] };
        let is_source = |cast: &OpRef<'_>| {
            cast.name() == CAST && cast.results().len() == 1 && cast.operand_types().eq(types.iter().copied())
        };
        if let Some(cast) = old.defining_op().filter(is_source) {
            return cast.operands().map(Value::from).collect();
        }
        let is_intact = |cast: &OpRef<'_>| cast.operands().eq([value]) && cast.result_types().eq(types.iter().copied());
        let earlier = bridge.casts.get(&value).filter(|&&cast| ir.is_live(cast)).map(|&cast| ir.at(cast));
        // Directly after the definition, one cast serves all users.
        let position = match (earlier.filter(is_intact), old.defining_op(), old.block()) {
            _ if types.is_empty() => return Values::new(),
            (Some(cast), ..) => return cast.results().map(Value::from).collect(),
            (_, Some(definition), Some(_)) => Position::After(definition.id()),
            (_, None, Some(block)) => Position::Start(block.id()),
            (_, _, None) => Position::Detached,
        };
        let location = old.location().id();
        let mut builder = ir.builder(position);
        let cast = builder.locate_at(location).op(CAST).operands([value]).results(types.iter().copied()).build();
        bridge.casts.insert(value, cast);
        ir.at(cast).results().map(Value::from).collect()
    }
}
