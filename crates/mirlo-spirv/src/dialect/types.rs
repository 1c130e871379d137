//! The types that are not builtin. Each is an instruction with its operands, and a few things that set it apart.

use mirlo_core::{Attr, AttrKind, AttrRef, DYNAMIC, FloatKind, Ir, Payload, Type, TypeKind, TypeRef};
use smallvec::SmallVec;

use super::annotations;
use super::encode::{self, Pieces};
use super::items::{self, Attrs, DIALECT};
use crate::error::{Result, ensure};
use crate::grammar::{Definition, opcode};

/// The builtin floats that SPIR-V has, with the operands of their `OpTypeFloat`.
pub(crate) const FLOATS: [(FloatKind, &[u32]); 6] = [
    (FloatKind::F16, &[16]),
    (FloatKind::F32, &[32]),
    (FloatKind::F64, &[64]),
    (FloatKind::BF16, &[16, 0]),
    (FloatKind::F8E4M3FN, &[8, 4214]),
    (FloatKind::F8E5M2, &[8, 4215]),
];

/// What a type has besides the operands of its instruction. These are the first parameters of its payload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extras {
    /// Its `ArrayStride`.
    pub(crate) stride: Option<Attr>,
    /// A number that tells it from another type that is otherwise the same.
    pub(crate) distinct: Option<Attr>,
    /// The name of a struct.
    pub(crate) name: Option<Attr>,
    /// For a struct, an array of [annotations] for each member, and then one for itself. A struct without this has no
    /// operands either: it refers to the one with the same [`Identity`].
    pub(crate) annotations: Option<Attr>,
}

/// What makes two structs the same whatever their bodies look like: a name, a `distinct` number, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) name: Option<Attr>,
    pub(crate) distinct: Option<Attr>,
}

impl Identity {
    /// The extras of a reference to the struct.
    pub(crate) fn extras(self) -> Extras {
        Extras { name: self.name, distinct: self.distinct, ..Extras::default() }
    }
}

/// One of the dialect's types, taken apart.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub(crate) ir: &'a Ir,
    pub(crate) definition: &'static Definition,
    pub(crate) extras: Extras,
    /// The builtin tensor with its [layout](Self::layout), which is here so that it is interned.
    shaped: Option<Attr>,
    operands: &'a [Option<Attr>],
}

impl<'a> Declared<'a> {
    #[inline]
    pub(crate) fn of(ty: TypeRef<'a>) -> Option<Self> {
        let (mnemonic, parameters) = items::payload(ty.ir(), ty.id())?;
        Self::new(ty.ir(), mnemonic, parameters)
    }

    /// The same, if the instruction has this opcode.
    #[inline]
    pub(crate) fn with(ty: TypeRef<'a>, opcode: u16) -> Option<Self> {
        Self::of(ty).filter(|declared| declared.opcode() == opcode)
    }

    pub(super) fn new(ir: &'a Ir, mnemonic: &[u8], parameters: &'a [Option<Attr>]) -> Option<Self> {
        let (&[stride, distinct, name, annotations, shaped], operands) = parameters.split_first_chunk()?;
        let extras = Extras { stride, distinct, name, annotations };
        Some(Self { ir, definition: items::type_named(mnemonic)?, extras, shaped, operands })
    }

    pub(crate) fn opcode(self) -> u16 {
        self.definition.number
    }

    pub(crate) fn operands(self) -> impl Iterator<Item = AttrRef<'a>> + Clone {
        items::each(self.ir, self.operands)
    }

    pub(crate) fn operand(self, index: usize) -> Option<AttrRef<'a>> {
        Some(self.ir.at((*self.operands.get(index)?)?))
    }

    /// The operand at `index`, if it is a type.
    pub(crate) fn inner(self, index: usize) -> Option<TypeRef<'a>> {
        self.operand(index)?.as_type()
    }

    pub(crate) fn identity(self) -> Option<Identity> {
        let Extras { name, distinct, .. } = self.extras;
        (self.opcode() == opcode::TYPE_STRUCT && name.or(distinct).is_some()).then_some(Identity { name, distinct })
    }

    /// The sizes and the elements of a cooperative matrix or a tensor, which upstream has `dense<...>` constants of.
    fn layout(self) -> Option<(Vec<i64>, Type)> {
        let size = |index| self.operand(index).and_then(items::as_plain_word).map(i64::from);
        let sizes = match self.opcode() {
            opcode::TYPE_COOPERATIVE_MATRIX => vec![size(2)?, size(3)?],
            opcode::TYPE_TENSOR => {
                tensor_sizes(self).filter(|sizes| sizes.first().is_some_and(|&first| first != DYNAMIC))?
            }
            _ => return None,
        };
        self.inner(0).filter(|element| element.bit_width().is_some()).map(|element| (sizes, element.id()))
    }

    /// Whether it only names a struct.
    pub(crate) fn is_reference(self) -> bool {
        self.opcode() == opcode::TYPE_STRUCT && self.extras.annotations.is_none()
    }

    /// The annotations of a struct's member.
    pub(crate) fn annotations(self, member: usize) -> impl Iterator<Item = AttrRef<'a>> + Clone {
        let own = self.extras.annotations.and_then(|all| match self.ir.at(all).kind() {
            AttrKind::Array(all) => self.ir.at(*all.get(member)?).as_array(),
            _ => None,
        });
        own.into_iter().flatten()
    }

    /// The decorations of a struct itself.
    pub(crate) fn decorations(self) -> impl Iterator<Item = AttrRef<'a>> + Clone {
        self.annotations(self.operands.len())
    }
}

/// Whether a type with this opcode can be declared twice, so that it may need a `distinct` number.
pub(crate) fn has_twins(opcode: u16) -> bool {
    matches!(opcode, opcode::TYPE_STRUCT | opcode::TYPE_NODE_PAYLOAD_ARRAY) || has_stride(opcode)
}

/// Whether the text of a type with this opcode can start with sizes, as `!spirv.array<4 x f32>` does.
pub(crate) fn has_sizes(opcode: u16) -> bool {
    use opcode::*;
    matches!(opcode, TYPE_ARRAY | TYPE_MATRIX | TYPE_VECTOR | TYPE_COOPERATIVE_MATRIX | TYPE_TENSOR)
}

/// Whether a type with this opcode holds its `ArrayStride`.
pub(crate) fn has_stride(opcode: u16) -> bool {
    use opcode::*;
    matches!(opcode, TYPE_ARRAY | TYPE_RUNTIME_ARRAY | TYPE_POINTER | TYPE_UNTYPED_POINTER)
}

pub(crate) fn intern(ir: &mut Ir, opcode: u16, extras: Extras, operands: &[Attr]) -> Result<Type> {
    let Extras { stride, distinct, name, annotations } = extras;
    let head = [stride, distinct, name, annotations, None];
    let mut parameters: SmallVec<[_; 12]> = head.into_iter().chain(operands.iter().copied().map(Some)).collect();
    let layout = Declared::new(ir, items::mnemonic(opcode).as_bytes(), &parameters).and_then(Declared::layout);
    parameters[head.len() - 1] =
        layout.and_then(|(shape, element)| ir.tensor_type(&shape, element).and_then(|ty| ir.type_attr(ty)).ok());
    let payload = Payload::Parameters { mnemonic: ir.name(items::mnemonic(opcode)), parameters: &parameters };
    let dialect = ir.name(DIALECT);
    Ok(ir.intern_type(TypeKind::Dialect { dialect, payload })?)
}

/// The [`Extras::annotations`] of a struct with this name. Each list is put in upstream's order: names, the offset, and
/// then the rest, which are sorted by number unless the struct has a name.
pub(crate) fn annotations_attr(
    ir: &mut Ir,
    name: Option<Attr>,
    lists: impl IntoIterator<Item = Attrs>,
) -> Result<Attr> {
    let rank = |number: u32| (number != annotations::OFFSET, if name.is_some() { 0 } else { number });
    let mut sorted = |mut list: Attrs| {
        list.sort_by_key(|&annotation| items::enum_value(ir.at(annotation), annotations::kind()).map(rank));
        ir.array_attr(&list)
    };
    let lists = lists.into_iter().map(&mut sorted).collect::<Result<Vec<_>, _>>()?;
    Ok(ir.array_attr(&lists)?)
}

pub(crate) fn pointer(ir: &mut Ir, storage_class: Attr, pointee: Type) -> Result<Type> {
    let pointee = ir.type_attr(pointee)?;
    intern(ir, opcode::TYPE_POINTER, Extras::default(), &[storage_class, pointee])
}

/// The storage class of a pointer, and what it points to.
#[inline]
pub(crate) fn as_pointer(ty: TypeRef<'_>) -> Option<(AttrRef<'_>, TypeRef<'_>)> {
    let pointer = Declared::with(ty, opcode::TYPE_POINTER)?;
    pointer.operand(0).zip(pointer.inner(1))
}

/// Whether upstream's writer makes a `Block` of what such a pointer points to, which is none so far.
pub(crate) fn implies_block(storage_class: AttrRef<'_>, pointee: TypeRef<'_>) -> bool {
    let storage_class =
        items::as_enum(storage_class).and_then(|(kind, value)| kind.case(value)).map(|case| case.name());
    let is_block = |(number, _)| [annotations::BLOCK, annotations::BUFFER_BLOCK].contains(&number);
    matches!(storage_class, Some("Uniform" | "StorageBuffer" | "PushConstant" | "PhysicalStorageBuffer"))
        && Declared::with(pointee, opcode::TYPE_STRUCT)
            .is_some_and(|own| !own.decorations().filter_map(annotations::as_decoration).any(is_block))
}

/// The sizes of a tensor, if they are as upstream has them. With no rank there are none.
pub(crate) fn tensor_sizes(tensor: Declared<'_>) -> Option<Vec<i64>> {
    /// Far more than a device has, and few enough to spell out.
    const MOST_DIMENSIONS: u32 = 64;
    let Some(rank) = tensor.operand(1) else { return Some(Vec::new()) };
    let count = items::as_plain_word(rank).filter(|count| (1..=MOST_DIMENSIONS).contains(count))? as usize;
    let Some(shape) = tensor.operand(2) else { return Some(vec![DYNAMIC; count]) };
    let array = Declared::with(shape.ty()?, opcode::TYPE_ARRAY).filter(|array| array.extras == Extras::default())?;
    let sizes = items::listed(shape, opcode::CONSTANT_COMPOSITE)?.map(|size| items::as_plain_word(size).map(i64::from));
    let is_plain = array.inner(0)? == Type::I32 && array.operand(1) == Some(rank);
    sizes.collect::<Option<Vec<_>>>().filter(|sizes| is_plain && sizes.len() == count)
}

/// The builtin tensor that a `dense<...>` of this type is laid out as, if it can have one.
pub(super) fn shaped(ty: TypeRef<'_>) -> Option<TypeRef<'_>> {
    ty.ir().at(Declared::of(ty)?.shaped?).as_type()
}

/// Whether it is a builtin tensor.
pub(crate) fn is_tensor(ty: TypeRef<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Tensor { .. })
}

pub(super) fn check(declared: Declared<'_>) -> Result {
    let (Declared { ir, extras, operands, .. }, opcode) = (declared, declared.opcode());
    let is_word = |attr: Option<Attr>| attr.is_none_or(|attr| items::as_plain_word(ir.at(attr)).is_some());
    let is_struct = opcode == opcode::TYPE_STRUCT;
    let is_sound = is_word(extras.stride)
        && is_word(extras.distinct)
        && extras.name.is_none_or(|name| ir.at(name).as_name().is_some())
        && (is_struct || extras.name.or(extras.annotations).is_none())
        && declared
            .shaped
            .and_then(|own| ir.at(own).as_type())
            .and_then(|own| Some((own.shape()?.to_vec(), own.element_type()?.id())))
            == declared.layout()
        && !operands.contains(&None);
    ensure!(is_sound, "!spirv.{} cannot have such parameters", items::mnemonic(opcode));
    ensure!(extras.stride.is_none() || has_stride(opcode), "only an array or a pointer can have a stride");
    ensure!(extras.distinct.is_none() || has_twins(opcode), "only a struct, an array or a pointer can be distinct");
    if declared.is_reference() {
        ensure!(declared.identity().is_some() && operands.is_empty(), "a struct needs a name or a body");
    } else if let Some(lists) = extras.annotations.map(|lists| ir.at(lists).as_array()) {
        let fits = lists
            .is_some_and(|mut lists| lists.len() == operands.len() + 1 && lists.all(|own| own.as_array().is_some()));
        ensure!(fits, "a struct needs a list of annotations for each member, and one for itself");
        ensure!(declared.operands().all(|member| member.as_type().is_some()), "a struct's members must be types");
        ensure!(declared.decorations().all(|own| own.as_bytes().is_none()), "a struct's name comes before its body");
        (0..=operands.len())
            .flat_map(|member| declared.annotations(member))
            .try_for_each(|own| annotations::of_attr(own).map(drop))?;
    } else if opcode == opcode::TYPE_POINTER {
        ensure!(declared.inner(1).is_some(), "a pointer must point to a type");
    } else if has_sizes(opcode) {
        ensure!(declared.inner(0).is_some(), "needs a type for its elements");
    }
    encode::whole_list(&declared.definition.operands, declared.operands(), &mut Pieces::new())
}
