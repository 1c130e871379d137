//! What a module offers to the program that runs it.

use std::fmt::{self, Display};

use mirlo_core::{Attr, AttrRef, Ir, NameRef, Op, OpRef, TypeRef};
use mirlo_verify::Error;

use crate::dialect::annotations::{self, NAME};
use crate::dialect::items::{self, Vce};
use crate::dialect::types::Declared;
use crate::dialect::{FAITHFUL, GENERATOR, OpKind};
use crate::grammar::{EnumKind, opcode};
use crate::{Generator, Version};

/// A `spirv.module`, in either form.
#[derive(Clone, Copy, Debug)]
pub struct ModuleRef<'a>(OpRef<'a>);

impl<'a> ModuleRef<'a> {
    /// The view of `op` if it is a `spirv.module`, or else of the one that is all that it holds.
    pub fn of(op: OpRef<'a>) -> Option<Self> {
        let is_module = |op: &OpRef<'_>| matches!(OpKind::of(*op), Some(OpKind::Module));
        let only = || op.body()?.first_op().filter(|first| first.next().is_none());
        Some(op).filter(is_module).or_else(|| only().filter(is_module)).map(Self)
    }

    pub(crate) fn find(op: OpRef<'a>) -> Result<Self, Error> {
        Self::of(op).ok_or_else(|| Error::new(op, "is no 'spirv.module', nor is one all that it holds"))
    }

    /// The op itself.
    pub fn op(self) -> OpRef<'a> {
        self.0
    }

    pub(crate) fn ops(self) -> impl Iterator<Item = OpRef<'a>> + Clone {
        self.0.body().into_iter().flat_map(|body| body.ops())
    }

    pub(crate) fn vce(self) -> Option<Vce<'a>> {
        Vce::of(self.0.property("vce_triple")?)
    }

    pub(crate) fn is_faithful(self) -> bool {
        self.0.attribute(FAITHFUL).is_some()
    }

    /// The version of SPIR-V. Upstream's text may leave that open, along with capabilities and extensions.
    pub fn version(self) -> Option<Version> {
        Some(self.vce()?.version)
    }

    /// The tool that made the binary that it was read from.
    pub fn generator(self) -> Option<Generator> {
        items::as_word(self.0.attribute(GENERATOR)?).map(Generator)
    }

    /// The capabilities that it declares.
    pub fn capabilities(self) -> impl Iterator<Item = Enumerant> {
        let kind = EnumKind::named("Capability");
        self.vce().into_iter().flat_map(|vce| vce.capabilities).map(move |value| Enumerant { kind, value })
    }

    /// The names of the extensions that it declares.
    pub fn extensions(self) -> impl Iterator<Item = &'a [u8]> {
        self.vce().into_iter().flat_map(|vce| vce.extensions)
    }

    /// Its entry points, in order.
    pub fn entry_points(self) -> impl Iterator<Item = EntryPoint<'a>> {
        self.ops()
            .filter(|&op| OpKind::instruction(op).is_some_and(|own| own.opcode() == opcode::ENTRY_POINT))
            .filter_map(|op| {
                let function = op.property("fn")?.as_flat_symbol()?;
                let name = op.attribute(NAME).and_then(AttrRef::as_bytes).unwrap_or(function.as_bytes());
                Some(EntryPoint { op, name, function, model: Enumerant::of(op.property("execution_model")?)? })
            })
    }

    /// The variables that have a binding, in order.
    pub fn descriptors(self) -> impl Iterator<Item = Descriptor<'a>> {
        self.ops().filter_map(|op| {
            let number = |name| op.attribute(name).and_then(items::as_word);
            let (ty, symbol) = (op.property("type")?.as_type()?, op.symbol_name()?.as_bytes());
            let name = op
                .attribute(NAME)
                .and_then(AttrRef::as_bytes)
                .or(Some(symbol).filter(|own| !annotations::is_anonymous(own)));
            let pointer = Declared::of(ty)
                .filter(|own| matches!(own.opcode(), opcode::TYPE_POINTER | opcode::TYPE_UNTYPED_POINTER))?;
            let binding = Binding { set: number("descriptor_set").unwrap_or(0), binding: number("binding")? };
            let storage_class = Enumerant::of(pointer.operand(0)?)?;
            Some(Descriptor {
                variable: op,
                name: name.filter(|name| !name.is_empty()),
                binding,
                storage_class,
                ty: pointer.inner(1),
            })
        })
    }
}

/// Adds a capability to those that a `spirv.module` declares, unless it has that one or leaves them open.
///
/// # Errors
/// If `module` is no `spirv.module`, or `capability` is of another enum.
pub fn declare_capability(ir: &mut Ir, module: Op, capability: Enumerant) -> Result<(), Error> {
    let module = ModuleRef::find(ir.at(module))?;
    if capability.kind() != "Capability" {
        return Err(Error::new(module.0, format_args!("cannot declare {capability:?}, which is no capability")));
    }
    let Some(old) = module.vce().filter(|vce| !vce.capabilities.contains(&capability.value)) else { return Ok(()) };
    let (op, version, mut capabilities) = (module.0.id(), old.version, old.capabilities);
    let extensions = Vec::from_iter(old.extensions.into_iter().map(<[u8]>::to_vec));
    capabilities.push(capability.value);
    let vce = Vce { version, capabilities, extensions: extensions.iter().map(Vec::as_slice).collect() }.intern(ir);
    let vce = vce.unwrap_or_else(|_| unreachable!("it differs from a valid one by a capability"));
    ir.set_property(op, "vce_triple", vce).map_err(|error| Error::new(ir.at(op), error))
}

/// A function that a pipeline can start with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EntryPoint<'a> {
    /// The `spirv.EntryPoint`.
    pub op: OpRef<'a>,
    /// The name that the pipeline asks for.
    pub name: &'a [u8],
    /// The symbol of the function.
    pub function: NameRef<'a>,
    /// The stage, such as `Fragment`.
    pub model: Enumerant,
}

/// A variable that the pipeline binds a resource to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Descriptor<'a> {
    /// Its op.
    pub variable: OpRef<'a>,
    /// Its name, if it has one.
    pub name: Option<&'a [u8]>,
    /// Where it is bound. If it has no set, that counts as 0.
    pub binding: Binding,
    /// Its storage class, such as `Uniform`.
    pub storage_class: Enumerant,
    /// What it holds, unless it is untyped.
    pub ty: Option<TypeRef<'a>>,
}

impl<'a> Descriptor<'a> {
    /// The type that it holds, and then the elements of each array in that.
    fn layers(self) -> impl Iterator<Item = Declared<'a>> {
        let is_array = |own: &Declared<'_>| matches!(own.opcode(), opcode::TYPE_ARRAY | opcode::TYPE_RUNTIME_ARRAY);
        std::iter::successors(self.ty.and_then(Declared::of), move |&outer| {
            Declared::of(Some(outer).filter(is_array)?.inner(0)?)
        })
    }

    /// The name of the struct that it holds, or holds an array of. A block in GLSL may have no other name.
    pub fn struct_name(self) -> Option<&'a [u8]> {
        let innermost = self.layers().last()?;
        innermost.ir.at(innermost.extras.name?).as_bytes().filter(|name| !name.is_empty())
    }

    /// What it holds in a few words, such as `struct`, `sampled_image` or `array of sampler`.
    pub fn holds(self) -> String {
        let mut words: Vec<String> = self.layers().map(|layer| items::mnemonic(layer.opcode()).to_owned()).collect();
        let plain = self
            .layers()
            .last()
            .map_or(self.ty, |last| last.inner(0).filter(|_| words.last().is_some_and(|own| own.ends_with("array"))));
        words.extend(plain.map(|ty| ty.to_string()).or(self.ty.is_none().then(|| "untyped".to_owned())));
        words.join(" of ")
    }
}

/// The place of a resource among a pipeline's descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_structs, reason = "SPIR-V fixes its parts")]
pub struct Binding {
    /// The `DescriptorSet` decoration.
    pub set: u32,
    /// The `Binding` decoration.
    pub binding: u32,
}

impl Binding {
    /// Binds a variable here.
    ///
    /// # Errors
    /// If the op's properties are not a dictionary, which those of a verified one are.
    pub fn assign(self, ir: &mut Ir, variable: Op) -> Result<(), mirlo_core::Error> {
        [("descriptor_set", self.set), ("binding", self.binding)].into_iter().try_for_each(|(name, number)| {
            let number = items::word_attr(ir, number);
            ir.set_attribute(variable, name, number)
        })
    }
}

/// A value of one of SPIR-V's enums or masks, such as `#spirv.scope<Device>`. `Display` shows `Device`, or `A|B`.
///
/// ```
/// # use mirlo_spirv::Enumerant;
/// # let mut registry = mirlo_core::Registry::new();
/// # mirlo_spirv::register(&mut registry);
/// # let mut ir = mirlo_core::Ir::new(registry.into());
/// let hint = Enumerant::parse("LoopControl", "Unroll|DependencyInfinite").unwrap();
/// assert_eq!(hint.value(), 5);
/// let attr = hint.to_attr(&mut ir);
/// assert_eq!(Enumerant::of(ir.at(attr)), Some(hint));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Enumerant {
    kind: EnumKind,
    value: u32,
}

impl Enumerant {
    /// The value that an attribute is, if it is one of these.
    pub fn of(attr: AttrRef<'_>) -> Option<Self> {
        items::as_enum(attr).map(|(kind, value)| Self { kind, value })
    }

    /// A value by the name of its enum in the grammar, and its own name or number.
    pub fn parse(kind: &str, value: &str) -> Option<Self> {
        let kind = EnumKind::find(kind)?;
        Some(Self { kind, value: kind.parse(value.as_bytes())? })
    }

    /// The name of its enum, such as `Scope`.
    pub fn kind(self) -> &'static str {
        self.kind.name
    }

    /// Its number.
    pub fn value(self) -> u32 {
        self.value
    }

    /// Its name, unless it is several bits or is newer than mirlo.
    pub fn name(self) -> Option<&'static str> {
        Some(self.kind.case(self.value)?.name())
    }

    /// Its attribute.
    pub fn to_attr(self, ir: &mut Ir) -> Attr {
        items::enum_attr(ir, self.kind, self.value).expect("any number is a value of an enum")
    }
}

impl Display for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.kind.spell(self.value).to_string())
    }
}

impl fmt::Debug for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}::{self}", self.kind())
    }
}
