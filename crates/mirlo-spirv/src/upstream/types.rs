//! Types without what tells twins apart, without the names of members, and with every struct spelled out.

use mirlo_core::{Attr, AttrRef, FloatKind, Op, Type, TypeKind, TypeRef, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pass, check};
use crate::dialect::annotations::{self, BLOCK, BUILT_IN, OFFSET};
use crate::dialect::items::{self, Attrs};
use crate::dialect::types::{self, Declared, Extras, Identity};
use crate::error::{Result, bail, ensure, fault};
use crate::grammar::{Kind, opcode};

#[derive(Default)]
pub(super) struct Converted {
    /// Those that lead to no struct that points to itself. They are the same wherever they stand.
    anywhere: FxHashMap<Type, Type>,
    /// The others, when they are not inside a struct.
    outermost: FxHashMap<Type, Type>,
    bodies: FxHashMap<Identity, Type>,
    names: FxHashMap<Identity, Attr>,
    taken: FxHashSet<Vec<u8>>,
    /// The structs that are being spelled out. Inside itself, one is only named.
    open: Vec<Identity>,
    /// How often that has happened.
    references: usize,
    /// How often one of the `outermost` has been reused.
    cyclic: usize,
    depth: usize,
}

impl Converted {
    /// The struct that `ty` refers to, or else itself.
    fn body(&self, ty: TypeRef<'_>) -> Type {
        let identity = Declared::of(ty).and_then(Declared::identity);
        identity.and_then(|identity| self.bodies.get(&identity)).map_or(ty.id(), |&body| body)
    }

    /// Notes where the body of a struct can be found, if `ty` is one.
    pub(super) fn offer(&mut self, ty: TypeRef<'_>) {
        let identity = Declared::of(ty).filter(|own| !own.is_reference()).and_then(Declared::identity);
        self.bodies.extend(identity.map(|identity| (identity, ty.id())));
    }
}

impl Pass<'_> {
    pub(super) fn convert_type_property(&mut self, op: Op, name: &str) -> Result {
        let Some(old) = self.ir.at(op).property(name).and_then(AttrRef::as_type).map(Type::from) else { return Ok(()) };
        let new = match self.ir.at(old).as_function().map(|(inputs, results)| [inputs.to_vec(), results.to_vec()]) {
            Some(sides) => {
                let [inputs, results] =
                    sides.map(|side| side.into_iter().map(|ty| self.ty(ty)).collect::<Result<Vec<_>>>());
                self.ir.function_type(&inputs?, &results?)?
            }
            None => self.ty(old)?,
        };
        let new = self.ir.type_attr(new)?;
        Ok(self.ir.set_property(op, name, new)?)
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> Result<Type> {
        let is_outermost = self.types.open.is_empty();
        if let Some(&known) =
            self.types.anywhere.get(&ty).or_else(|| self.types.outermost.get(&ty).filter(|_| is_outermost))
        {
            self.types.cyclic += usize::from(!self.types.anywhere.contains_key(&ty));
            return Ok(known);
        }
        let (references, cyclic) = (self.types.references, self.types.cyclic);
        // Structs that all point to each other are spelled out along every path among them.
        let is_small = self.types.depth < limits::NESTING / 2 && references < limits::SPELLED_CYCLES;
        ensure!(is_small, "has types that pass the limit NESTING or SPELLED_CYCLES once their structs are spelled out");
        self.types.depth += 1;
        let new = self.new_type(ty)?;
        self.types.depth -= 1;
        if (self.types.references, self.types.cyclic) == (references, cyclic) {
            self.types.anywhere.insert(ty, new);
        } else if is_outermost {
            self.types.outermost.insert(ty, new);
        }
        Ok(new)
    }

    fn new_type(&mut self, id: Type) -> Result<Type> {
        use opcode::*;
        let ty = self.ir.at(id);
        let Some(declared) = Declared::of(ty) else {
            let is_scalar = |ty: TypeRef<'_>| match ty.kind() {
                TypeKind::Integer { width, .. } => [1, 8, 16, 32, 64].contains(&width),
                kind => {
                    matches!(kind, TypeKind::Float(FloatKind::F16 | FloatKind::BF16 | FloatKind::F32 | FloatKind::F64))
                }
            };
            let is_vector = matches!(ty.kind(), TypeKind::Vector { shape: [2 | 3 | 4 | 8 | 16], element, .. } if is_scalar(self.ir.at(element)));
            ensure!(
                is_scalar(ty) || is_vector,
                "has the type {}",
                if id == Type::NONE { "void".to_owned() } else { ty.to_string() }
            );
            return Ok(id);
        };
        let (definition, stride, operands) =
            (declared.definition, declared.extras.stride, declared.operands().map(Attr::from).collect::<Attrs>());
        let refusal = fault!("has the type {}", definition.specified_name());
        match definition.number {
            TYPE_STRUCT => return self.structure(id),
            TYPE_POINTER => {
                ensure!(stride.is_none(), "has a pointer with an ArrayStride");
                let body = declared.inner(1).map(|pointee| self.ir.at(self.types.body(pointee)));
                let gains_block =
                    declared.operand(0).zip(body).is_some_and(|(class, body)| types::implies_block(class, body));
                ensure!(
                    !gains_block || !self.is_faithful,
                    "points into a buffer at a struct that is no Block, which upstream's writer would make one"
                );
            }
            TYPE_IMAGE => ensure!(operands.len() < definition.operands.len(), "has an image with an access qualifier"),
            TYPE_TENSOR => return types::tensor_sizes(declared).map(|_| id).ok_or(refusal),
            TYPE_SAMPLED_IMAGE => {
                let dim = declared.inner(0).and_then(Declared::of).and_then(|image| items::as_enum(image.operand(1)?));
                let dim = dim.and_then(|(kind, value)| kind.case(value)).map_or("", |case| case.name());
                ensure!(!["Buffer", "SubpassData"].contains(&dim), "has a sampled image whose Dim is {dim}");
            }
            TYPE_ARRAY | TYPE_RUNTIME_ARRAY | TYPE_MATRIX | TYPE_COOPERATIVE_MATRIX => {}
            _ => return Err(refusal),
        }
        let operands =
            operands.into_iter().zip(&definition.operands).map(|(attr, operand)| self.type_operand(attr, operand.kind));
        let operands = operands.collect::<Result<Attrs>>()?;
        let stride = stride.filter(|&stride| items::as_word(self.ir.at(stride)) != Some(0));
        types::intern(self.ir, definition.number, Extras { stride, ..Extras::default() }, &operands)
    }

    /// Upstream has a plain number, or a case of an enum, where SPIR-V has the id of a constant.
    fn type_operand(&mut self, attr: Attr, kind: Kind) -> Result<Attr> {
        if let Some(inner) = self.ir.at(attr).as_type().map(Type::from) {
            if let Some(count @ 5..) = self.ir.at(inner).element_count() {
                bail!("has a vector of {count} elements inside another type");
            }
            let inner = self.ty(inner)?;
            return Ok(self.ir.type_attr(inner)?);
        }
        let given = self.ir.at(self.inlined(attr).unwrap_or(attr));
        let number = items::as_enum(given).map(|(_, value)| value).or(items::as_word(given));
        let number = number.ok_or_else(|| fault!("has a type that depends on {given}, which is no plain number"))?;
        match kind {
            Kind::Enum(kind) | Kind::EnumId(kind) => {
                check::enumerant(kind, number).and_then(|()| items::enum_attr(self.ir, kind, number))
            }
            _ => Ok(items::word_attr(self.ir, number)),
        }
    }

    fn structure(&mut self, ty: Type) -> Result<Type> {
        self.types.offer(self.ir.at(ty));
        let identity = Declared::of(self.ir.at(ty)).and_then(Declared::identity);
        if let Some(identity) = identity.filter(|identity| self.types.open.contains(identity)) {
            self.types.references += 1;
            let name = Some(self.name(identity));
            return types::intern(self.ir, opcode::TYPE_STRUCT, Extras { name, ..Extras::default() }, &[]);
        }
        let body = self.types.body(self.ir.at(ty));
        let declared = Declared::of(self.ir.at(body)).filter(|own| !own.is_reference());
        let declared =
            declared.ok_or_else(|| fault!("refers to {}, which no spirv.mlir.type has the body of", self.ir.at(ty)))?;
        let (members, lists) = (declared.operands().map(Attr::from).collect::<Attrs>(), decorations(declared)?);
        self.types.open.extend(identity);
        let members =
            members.into_iter().map(|member| self.type_operand(member, Kind::Id)).collect::<Result<Attrs>>()?;
        self.types.open.truncate(self.types.open.len() - usize::from(identity.is_some()));

        let is_named = |identity: &Identity| {
            identity.name.is_some_and(|name| self.ir.at(name).as_bytes() != Some(b""))
                || self.types.names.contains_key(identity)
        };
        let name = identity.filter(is_named).map(|identity| self.name(identity));
        let annotations = Some(types::annotations_attr(self.ir, name, lists)?);
        types::intern(self.ir, opcode::TYPE_STRUCT, Extras { name, annotations, ..Extras::default() }, &members)
    }

    /// A keyword that no other struct has, and that is as close to the name of this one as can be.
    fn name(&mut self, identity: Identity) -> Attr {
        if let Some(&known) = self.types.names.get(&identity) {
            return known;
        }
        let given = identity
            .name
            .and_then(|name| self.ir.at(name).as_bytes())
            .filter(|name| !name.is_empty())
            .unwrap_or(b"struct");
        let mut name: Vec<u8> = given
            .iter()
            .map(|&byte| if byte.is_ascii_alphanumeric() || b"$.".contains(&byte) { byte } else { b'_' })
            .collect();
        if !name[0].is_ascii_alphabetic() && name[0] != b'_' {
            name.insert(0, b'_');
        }
        while !self.types.taken.insert(name.clone()) {
            name.extend(format!("_{}", self.types.names.len()).bytes());
        }
        *self.types.names.entry(identity).or_insert(self.ir.string_attr(name))
    }
}

/// The decorations of each member of a struct, and then its own.
fn decorations(declared: Declared<'_>) -> Result<Vec<Attrs>> {
    let (count, mut with_offsets) = (declared.operands().count(), 0);
    let mut lists = vec![Attrs::new(); count + 1];
    for (member, list) in lists.iter_mut().enumerate() {
        for (attr, (number, operands)) in
            declared.annotations(member).filter_map(|own| Some((own, annotations::as_decoration(own)?)))
        {
            // Upstream cannot read a decoration after an empty body, but its writer adds this one.
            if count == 0 {
                ensure!(number == BLOCK, "has an empty struct with a decoration");
                continue;
            } else if member == count {
                check::decoration(number)?;
            }
            check::enumerant(annotations::kind(), number)?;
            let is_literal = annotations::kind()
                .parameters(number)
                .is_some_and(|all| all.iter().all(|own| own.kind == Kind::Integer));
            ensure!(
                is_literal && operands.count() <= 1 || number == BUILT_IN,
                "has a struct with the decoration {}",
                annotations::kind().spell(number)
            );
            with_offsets += usize::from(number == OFFSET);
            list.push(attr.id());
        }
    }
    ensure!([0, count].contains(&with_offsets), "has a struct in which only some members have an offset");
    Ok(lists)
}
