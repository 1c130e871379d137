//! What a rule looks at, whether the op exists or is about to be built.

use mirlo_core::{AttrKind, AttrRef, Ir, NamedAttr, OpRef, Payload, RegionRef, Type, TypeRef, limits};
use mirlo_define::{Enumeration, Inputs};
use smallvec::SmallVec;

use super::{Result, Shape, Tensor, require};

pub(crate) type Integers = SmallVec<[i64; 6]>;
type Types = SmallVec<[Type; 4]>;

/// An op's operand types and properties. Its declared rules hold for them.
pub(crate) struct Facts<'a> {
    pub(crate) ir: &'a Ir,
    pub(crate) operands: Types,
    properties: &'a [NamedAttr],
}

impl<'a> Facts<'a> {
    pub(crate) fn new(ir: &'a Ir, inputs: &Inputs<'a>) -> Self {
        Self { ir, operands: inputs.operand_types().into(), properties: inputs.properties() }
    }

    pub(crate) fn of(op: OpRef<'a>) -> Self {
        let properties = op.properties().and_then(|all| all.as_dictionary()).map_or(&[][..], |all| all.entries());
        Self { ir: op.ir(), operands: op.operand_types().map(Type::from).collect(), properties }
    }

    pub(crate) fn ty(&self, operand: usize) -> TypeRef<'a> {
        self.ir.at(self.operands[operand])
    }

    pub(crate) fn shape(&self, operand: usize) -> Shape {
        Shape::of(self.ty(operand))
    }

    pub(crate) fn tensor(&self, operand: usize) -> Tensor {
        Tensor::of(self.ty(operand))
    }

    pub(crate) fn property(&self, name: &str) -> Option<AttrRef<'a>> {
        self.properties.iter().find(|entry| self.ir.at(entry.name) == name).map(|entry| self.ir.at(entry.value))
    }

    /// Whether a unit is there, or a boolean is true.
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.property(name).is_some_and(|attr| attr.as_bool() != Some(false))
    }

    /// An integer that the op requires.
    pub(crate) fn integer(&self, name: &str) -> i64 {
        self.property(name).and_then(|attr| attr.as_i64()).unwrap_or_default()
    }

    /// A list of integers, which is empty if it is absent.
    pub(crate) fn integers(&self, name: &str) -> Integers {
        self.property(name).map(integers).unwrap_or_default()
    }

    /// The case of an enum, by its number, which all these dialects share.
    pub(crate) fn case<E: Enumeration>(&self, name: &str) -> Option<E> {
        case(self.property(name)?)
    }

    /// The parameters of an attribute that holds only integers and lists of them. An integer is a list of one, and
    /// another such attribute stands for its own parameters.
    pub(crate) fn numbers<const N: usize>(&self, name: &str) -> [Integers; N] {
        let own = |parameter| parameters(parameter).chain(parameters(parameter).next().is_none().then_some(parameter));
        let mut parameters = self.property(name).into_iter().flat_map(parameters).flat_map(own);
        std::array::from_fn(|_| parameters.next().map(integers).unwrap_or_default())
    }
}

pub(super) fn case<E: Enumeration>(attr: AttrRef<'_>) -> Option<E> {
    E::from_bits(parameters(attr).next().unwrap_or(attr).as_i64()?.cast_unsigned())
}

/// The parameters that a dialect's attribute has.
pub(crate) fn parameters(attr: AttrRef<'_>) -> impl Iterator<Item = AttrRef<'_>> {
    let values = match attr.kind() {
        AttrKind::Dialect { payload: Payload::Parameters { parameters, .. }, .. } => parameters,
        _ => &[],
    };
    values.iter().flatten().map(move |&value| attr.ir().at(value))
}

/// The numbers in an integer, a dense array or dense elements. A splat is cut off at the limit for spelling it out.
pub(crate) fn integers(attr: AttrRef<'_>) -> Integers {
    match (attr.kind(), attr.as_dense()) {
        (AttrKind::DenseArray { element: Type::I64, data }, _) => {
            data.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect()
        }
        (_, Some(dense)) => {
            let most = if dense.is_splat() { limits::SPELLED_SPLAT as usize } else { usize::MAX };
            dense.integers().into_iter().flatten().take(most).map(|value| value as i64).collect()
        }
        (_, None) => attr.as_i64().into_iter().collect(),
    }
}

/// What the one block of a region takes, and what its last op hands back.
pub(crate) struct Signature<'a> {
    pub(crate) arguments: SmallVec<[TypeRef<'a>; 4]>,
    pub(crate) returned: SmallVec<[TypeRef<'a>; 4]>,
}

impl<'a> Signature<'a> {
    pub(crate) fn of(region: RegionRef<'a>) -> Self {
        let block = region.entry().into_iter();
        Self {
            arguments: block.clone().flat_map(|block| block.arguments()).map(|argument| argument.ty()).collect(),
            returned: block.filter_map(|block| block.last_op()).flat_map(OpRef::operand_types).collect(),
        }
    }

    pub(crate) fn require_counts(&self, name: &str, arguments: usize, returned: usize) -> Result {
        let (takes, gives) = (self.arguments.len(), self.returned.len());
        require!(takes == arguments, "needs its {name} to take {arguments} argument(s), but it takes {takes}");
        require!(gives == returned, "needs its {name} to return {returned} value(s), but it returns {gives}");
        Ok(())
    }

    /// Requires so many arguments, and one boolean in return.
    pub(crate) fn require_predicate(&self, name: &str, arguments: usize) -> Result {
        self.require_counts(name, arguments, 1)?;
        let answer = self.returned[0];
        let is_boolean = answer.shape() == Some(&[]) && super::element(answer) == Type::I1;
        require!(is_boolean, "needs its {name} to return tensor<i1>, but it returns {answer}");
        Ok(())
    }
}
