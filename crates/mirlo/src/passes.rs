//! All passes of the crates that are enabled.

use mirlo_transform::Pass;

/// The passes that [`Module::run`](crate::Module::run) and `mirlo opt` know by name.
pub fn passes() -> impl Iterator<Item = &'static Pass> + Clone {
    #[cfg(feature = "serde")]
    return mosaic::PASSES.iter().chain(Pass::all());
    #[cfg(not(feature = "serde"))]
    return Pass::all();
}

/// The passes of jaxlib, with their names and options.
#[cfg(feature = "serde")]
mod mosaic {
    use mirlo_core::Ir;
    use mirlo_serde::Scheme;
    use mirlo_serde::mosaic::{GPU, TPU};
    use mirlo_transform::{Failure, Pass, PassOptions};

    pub(super) const PASSES: &[Pass] = &[
        Pass::new("mosaic-serde", "Serialize a TPU kernel at a version, or deserialize it", |ir, options| {
            serde(&TPU, ir, options, options.get("keep-version-attr")?.unwrap_or(true))
        })
        .taking(&["serialize", "target-version", "keep-version-attr"]),
        Pass::new("mosaic_gpu-serde", "Serialize a GPU kernel at a version, or deserialize it", |ir, options| {
            serde(&GPU, ir, options, false)
        })
        .taking(&["serialize", "target-version"]),
    ];

    fn serde(scheme: &Scheme<'_>, ir: &mut Ir, options: &PassOptions, keeps_version: bool) -> Result<(), Failure> {
        let serializes =
            options.get("serialize")?.ok_or_else(|| Failure::new("say 'serialize=true' or 'serialize=false'"))?;
        if serializes {
            let target: i64 = options.get("target-version")?.unwrap_or(scheme.highest().into());
            return scheme.serialize(ir, target).map_err(failure);
        }
        let stamp = ir.root().attribute(scheme.version_attribute()).map(Into::into).filter(|_| keeps_version);
        scheme.deserialize(ir).map_err(failure)?;
        stamp.map_or(Ok(()), |stamp| {
            ir.set_attribute(ir.root().id(), scheme.version_attribute(), stamp).map_err(Failure::new)
        })
    }

    fn failure(error: mirlo_serde::Error) -> Failure {
        error.place().cloned().into_iter().fold(Failure::new(&error), Failure::at)
    }
}
