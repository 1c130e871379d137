//! Changing all the kernels of a model, or none.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Display;

use mirlo_core::{AttrRef, Blob, Escaped, Ir, Op, OpRef};
use mirlo_serde::mosaic::TPU;
use mirlo_verify::Place;

use super::config::{Config, Device};
use crate::{Error, OpenOptions};

/// A refusal, for the library or a pass to report.
pub(crate) struct Fault {
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
}

impl Fault {
    pub(super) fn at(call: OpRef<'_>, reason: impl Display) -> Self {
        let name = call.attribute("kernel_name").and_then(AttrRef::as_bytes);
        let kernel = name.map_or("a kernel".into(), |name| format!("the kernel '{}'", Escaped(name)));
        Self { message: format!("in the call of {kernel}: {reason}"), place: Some(call.location().into()) }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::refused(fault.place.as_ref(), fault.message)
    }
}

pub(crate) fn retarget(model: &mut Ir, version: i64) -> Result<(), Fault> {
    // Even a model without kernels has no such version.
    TPU.serialize(&mut Ir::default(), version).map_err(|error| Fault { message: error.to_string(), place: None })?;
    each(model, model.root().id(), &[Device::Tpu], |options, bytes| {
        let mut kernel = options.read(bytes)?;
        TPU.deserialize(&mut kernel)?;
        TPU.serialize(&mut kernel, version)?;
        // JAX writes the first version of bytecode, since any TPU library reads that.
        Ok(mirlo_bytecode::to_bytes(kernel.root(), &kernel.bytecode_options().version(0))?)
    })
}

#[cfg(feature = "transform")]
pub(crate) fn strip_debug_info(model: &mut Ir, within: Op) -> Result<(), Fault> {
    each(model, within, &[Device::Tpu, Device::Gpu], |options, bytes| {
        // The text that old exports have may be in a syntax that mirlo does not know.
        if crate::is_text(&bytes) && memchr::memmem::find(&bytes, b"loc(").is_none() {
            return Ok(bytes.to_vec());
        }
        let (mut kernel, mut stripped) = (options.clone().verify(false).read(bytes)?, Vec::new());
        let root = kernel.root().id();
        mirlo_transform::strip_debug_info(&mut kernel, root);
        if let [first, ..] = mirlo_bytecode::undecoded(&kernel) {
            let message = format_args!("its old locations would stay in its tables, because {}", first.reason);
            return Err(Error::refused(None, message));
        }
        match kernel.format() {
            crate::Format::Text => kernel.write_text(&Default::default(), &mut stripped)?,
            _ => kernel.write_bytecode(&kernel.bytecode_options(), &mut stripped)?,
        }
        Ok(stripped)
    })
}

/// Puts what `edit` makes of each kernel in its place. A kernel that several calls share is edited once.
fn each(
    model: &mut Ir,
    within: Op,
    devices: &[Device],
    edit: impl Fn(&OpenOptions, Blob) -> Result<Vec<u8>, Error>,
) -> Result<(), Fault> {
    if ["stablehlo.custom_call", "mhlo.custom_call"].iter().all(|name| model.find_op_name(name).is_none()) {
        return Ok(());
    }
    let calls =
        model.at(within).walk().filter_map(|op| Some((op.id(), Device::of(op).filter(|it| devices.contains(it))?)));
    let calls: Vec<(Op, Device)> = calls.collect();
    let options = OpenOptions::new().registry(model.registry().clone()).file_name("kernel").parallel(false);
    let (mut edited, mut changes) = (HashMap::new(), Vec::new());
    for (call, device) in calls {
        let new = match edited.entry((device, device.config(model.at(call)).map(AttrRef::id))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let Some(config) = Config::of(model.at(call), device)? else { continue };
                let new = edit(&options, config.kernel.clone()).and_then(|kernel| Ok(config.with(model, &kernel)?));
                *slot.insert(new.map_err(|error| Fault::at(model.at(call), error.message()))?)
            }
        };
        changes.push((call, device.attribute(model.at(call)), new));
    }
    for (call, name, new) in changes {
        model.set_attribute(call, name, new).expect("it nests no deeper than what it replaces");
    }
    Ok(())
}
