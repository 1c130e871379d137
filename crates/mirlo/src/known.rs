//! Which dialects a module knows.

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use mirlo_core::Registry;

use crate::Error;
use crate::error::Source;

/// The registry that modules share unless they are [given another](crate::OpenOptions::registry): every dialect that the
/// enabled features know. To add to it, start from a clone.
pub fn default_registry() -> Arc<Registry> {
    static SHARED: LazyLock<Arc<Registry>> = LazyLock::new(|| {
        let mut registry = Registry::new();
        #[cfg(feature = "dialects")]
        mirlo_dialects::register(&mut registry);
        #[cfg(feature = "spirv")]
        mirlo_spirv::register(&mut registry);
        #[cfg(feature = "stablehlo")]
        mirlo_stablehlo::register(&mut registry);
        mirlo_text::register(&mut registry);
        Arc::new(registry)
    });
    SHARED.clone()
}

/// Reads the definition of a dialect from a file, and adds it to `registry`, in place of an outline of that name.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("toy.dialect");
/// # std::fs::write(&path, "dialect toy\nop halt\n  format attr-dict")?;
/// let mut registry = mirlo::Registry::clone(&mirlo::default_registry());
/// mirlo::load_dialect(&mut registry, &path)?;
/// let module = mirlo::OpenOptions::new().registry(registry.into()).parse("toy.halt")?;
/// # assert_eq!(module.walk().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file cannot be read, or as for [`define::load`](crate::define::load).
pub fn load_dialect(registry: &mut Registry, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let text = fs::read(path).map_err(|error| Error::reading(path, error))?;
    let source = Source::new(path.as_os_str().as_encoded_bytes(), &text, (1, 1));
    let dialect = mirlo_define::load(registry, &text);
    registry.add(dialect.map_err(|error| Error::unparsed(&source, (error.line(), error.column()), error.message()))?);
    Ok(())
}
