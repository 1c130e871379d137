//! The Mosaic kernels inside a model. Each is a module of its own, stored in an attribute of the op that calls it.
//!
//! ```
//! use mirlo::{Module, kernels, serde::mosaic::TPU};
//!
//! let mut model = Module::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/artifacts/kernels.jaxexport"))?;
//! kernels::retarget(&mut model, 9)?;
//! for kernel in kernels::find(&model)? {
//!     assert_eq!(TPU.version_of(&*Module::read(kernel.bytes)?)?, 9);
//! }
//! # Ok::<(), mirlo::Error>(())
//! ```

pub(crate) mod config;
pub(crate) mod edit;

use std::collections::HashMap;

use mirlo_core::{AttrRef, Blob, Ir, Op};

use self::config::{Config, Device};
use self::edit::Fault;
use crate::Error;

/// A TPU kernel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kernel {
    /// The custom call to `tpu_custom_call` that runs it.
    pub call: Op,
    /// A name for a file, `INDEX-NAME.mlirbc`, that no other kernel of the model has and that cannot be a path.
    ///
    /// NAME is the call's `kernel_name`, or else `kernel`, with `_` for all but ASCII letters, digits and `-`.
    pub file_name: String,
    /// Its module, in Mosaic's [wire form](crate::serde::mosaic).
    pub bytes: Blob,
}

/// The TPU kernels of a model, in the order in which their calls are printed.
///
/// # Errors
/// If a call has no kernel in its `backend_config`, or that is not base64.
pub fn find(model: &Ir) -> Result<Vec<Kernel>, Error> {
    /// File systems end at 255 bytes.
    const LONGEST_NAME: usize = 200;
    let (mut kernels, mut decoded) = (Vec::new(), HashMap::new());
    for call in model.root().walk().filter(|&op| Device::of(op) == Some(Device::Tpu)) {
        let config = Device::Tpu.config(call).map(AttrRef::id);
        let bytes = match decoded.get(&config) {
            Some(known) => Blob::clone(known),
            None => Config::of(call, Device::Tpu)?.ok_or_else(|| Fault::at(call, config::NO_BODY))?.kernel,
        };
        decoded.insert(config, bytes.clone());
        let name = call.attribute("kernel_name").and_then(AttrRef::as_bytes).unwrap_or(b"kernel");
        let harmless = |&byte: &u8| if byte.is_ascii_alphanumeric() || byte == b'-' { char::from(byte) } else { '_' };
        let name: String = name.iter().take(LONGEST_NAME).map(harmless).collect();
        kernels.push(Kernel { call: call.id(), file_name: format!("{}-{name}.mlirbc", kernels.len()), bytes });
    }
    Ok(kernels)
}

/// Serializes each TPU kernel of a model at `version` of Mosaic, so that a TPU library of that age can read it.
///
/// The pass `mosaic-retarget` does the same, and in a `jax.export` file also to the gradients.
///
/// # Errors
/// If there is no such version, or a kernel cannot be read or said in it. Then all stay as they were.
pub fn retarget(model: &mut Ir, version: u32) -> Result<(), Error> {
    Ok(edit::retarget(model, version.into())?)
}
