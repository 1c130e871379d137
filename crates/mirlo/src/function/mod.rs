//! Cutting a module down to one function, and all that it refers to.

mod find;
mod reach;

use mirlo_bytecode::{LazyReader, ReadError};
use mirlo_core::{Blob, Ir, Op};

use crate::format::Content;
use crate::{Error, Format, Module, OpenOptions};

/// IR of which some regions may not be read yet.
trait Source {
    fn ir(&self) -> &Ir;

    /// Reads the regions of `op`, as far as the functions and modules in them.
    fn load(&mut self, op: Op) -> Result<(), ReadError>;
}

impl Source for &Ir {
    fn ir(&self) -> &Ir {
        self
    }

    fn load(&mut self, _: Op) -> Result<(), ReadError> {
        Ok(())
    }
}

impl Source for LazyReader {
    fn ir(&self) -> &Ir {
        self.ir()
    }

    fn load(&mut self, op: Op) -> Result<(), ReadError> {
        self.materialize(op)
    }
}

/// # One function
impl Module {
    /// Erases all but the function `name` and what that refers to, directly or not: functions, globals, meshes.
    ///
    /// ```
    /// let mut module = mirlo::Module::parse(
    ///     "func.func @a() { call @c() : () -> () return }  func.func @b() { return }  func.func private @c()",
    /// )?;
    /// module.keep_function("a")?;
    /// assert!(module.root().symbols().map(|(name, _)| name.to_string()).eq(["a", "c"]));
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    ///
    /// `name` is a symbol, a path such as `kernels::blur`, or the name of an entry point of SPIR-V. An op that is no
    /// symbol stays if it refers to one that stays, as an initializer or an entry point does, or to none at all.
    ///
    /// A `jax.export` file describes `main`, so with any other function it becomes a portable artifact. SPIR-V that is
    /// left with no entry point declares `Linkage`, as it must.
    ///
    /// # Errors
    /// If no function has that name or several do, or if what stays holds undecoded bytecode, which may refer to any
    /// symbol. Then the module stays as it was.
    pub fn keep_function(&mut self, name: impl AsRef<[u8]>) -> Result<(), Error> {
        let unneeded = unneeded(&mut &self.ir, name.as_ref()).map_err(|error| self.blame(error))?;
        erase(self, &unneeded)?;
        #[cfg(feature = "stablehlo")]
        if let Format::Export(export) = &self.format
            && self.root().symbol("main").is_none_or(|main| !crate::naming::is_named(main, name.as_ref()))
        {
            self.format = Format::Artifact(export.header().clone());
        }
        #[cfg(feature = "spirv")]
        if let Some(shader) = mirlo_spirv::ModuleRef::of(self.root())
            && shader.entry_points().next().is_none()
        {
            let linkage = mirlo_spirv::Enumerant::parse("Capability", "Linkage").expect("SPIR-V has always had it");
            let shader = shader.op().id();
            mirlo_spirv::declare_capability(self, shader, linkage)?;
        }
        Ok(())
    }
}

impl OpenOptions {
    /// Opens any [format](Format), and [keeps one function](Module::keep_function). Of bytecode, portable artifacts and
    /// `jax.export` files no other function's body is read, unless their bytecode is older than version 2.
    ///
    /// # Errors
    /// As for [`read`](Self::read), in what is read, and as for that.
    pub fn read_function(&self, bytes: impl Into<Blob>, name: impl AsRef<[u8]>) -> Result<Module, Error> {
        let (bytes, name) = (bytes.into(), name.as_ref());
        let mut module = self.read_needed(bytes, name).map_err(|error| error.in_named(self.name()))?;
        module.keep_function(name)?;
        if self.verify {
            module.verify()?;
            module.is_verified = true;
        }
        Ok(module)
    }

    /// The module with at least what the function needs.
    fn read_needed(&self, bytes: Blob, name: &[u8]) -> Result<Module, Error> {
        // The readers know only their own errors, so one of this crate waits here.
        let mut refusal = None;
        #[cfg_attr(not(feature = "stablehlo"), expect(unused_mut))]
        let mut select = |mut reader: LazyReader| {
            let unneeded = unneeded(&mut reader, name).map_err(|error| refusal = Some(error)).unwrap_or_default();
            let (mut ir, header) = reader.finish(|_| false)?;
            erase(&mut ir, &unneeded)?;
            Ok::<_, ReadError>((ir, header))
        };
        let (registry, options) = (&self.registry, self.read_options().verify(false));
        let read = match Content::of(&bytes)? {
            Content::Bytecode(_) => LazyReader::new(registry.clone(), bytes, &options)
                .and_then(select)
                .map(|(ir, header)| (ir, Format::Bytecode(header))),
            #[cfg(feature = "stablehlo")]
            Content::Artifact(..) => {
                crate::artifact::read_part(registry.clone(), bytes, &options, |it| Ok(select(it)?.0))
                    .map(|(ir, header)| (ir, Format::Artifact(header)))
            }
            #[cfg(feature = "stablehlo")]
            Content::Export(export) => {
                crate::artifact::read_part(registry.clone(), export.artifact(0).clone(), &options, |it| {
                    Ok(select(it)?.0)
                })
                .map_err(|error| error.shifted(export.artifact_offset(0)))
                .map(|(ir, _)| (ir, Format::Export(export)))
            }
            _ => return self.read(bytes),
        };
        let (ir, format) = refusal.map_or(read.map_err(Error::from), Err)?;
        Ok(self.clone().verify(false).finish(ir, format)?)
    }
}

fn unneeded(source: &mut dyn Source, name: &[u8]) -> Result<Vec<Op>, Error> {
    let function = find::function(source, name)?;
    reach::unneeded(source, function)
}

/// Erases those of `ops` that are still there. Only they may use each other's results.
fn erase(ir: &mut Ir, ops: &[Op]) -> Result<(), mirlo_core::Error> {
    let ops: Vec<Op> = ops.iter().copied().filter(|&op| ir.is_live(op)).collect();
    let users: Vec<Op> = ops.iter().flat_map(|&op| ir.at(op).users()).map(Op::from).collect();
    users.into_iter().for_each(|user| ir.set_operands(user, &[]));
    ops.into_iter().try_for_each(|op| ir.erase_op(op))
}
