//! All passes of the crates that are enabled.

use mirlo_transform::Pass;

/// The passes that [`Module::run`](crate::Module::run) and `mirlo opt` know, sorted by name.
pub fn passes() -> impl Iterator<Item = &'static Pass> + Clone {
    let own: [&[Pass]; _] = [
        std::slice::from_ref(&STRIP),
        #[cfg(feature = "stablehlo")]
        embedded::PASSES,
        #[cfg(feature = "serde")]
        mosaic::PASSES,
        #[cfg(feature = "spirv")]
        spirv::PASSES,
    ];
    let mut all: Vec<_> = own.into_iter().flatten().chain(mirlo_transform::passes()).collect();
    #[cfg(feature = "linalg")]
    all.extend(mirlo_linalg::passes());
    // The sort is stable, so of two with one name the first stays.
    all.sort_by_key(|pass| pass.name());
    all.dedup_by_key(|pass| pass.name());
    all.into_iter()
}

/// It takes the place of the generic pass, which knows only locations.
static STRIP: Pass =
    Pass::new("strip-debuginfo", "Remove locations, in kernels too, and SPIR-V's lines and sources", |ir, op, _| {
        #[cfg(feature = "stablehlo")]
        crate::kernels::edit::strip_debug_info(ir, op).map_err(embedded::failure)?;
        #[cfg(feature = "spirv")]
        mirlo_spirv::strip_debug_info(ir, op).map_err(spirv::failure)?;
        mirlo_transform::strip_debug_info(ir, op);
        Ok(())
    });

#[cfg(feature = "spirv")]
mod spirv {
    use mirlo_transform::{Failure, Pass};

    pub(super) const PASSES: &[Pass] =
        &[Pass::new("spirv-upstream-form", "Put a spirv.module in the form that mlir-translate reads", |ir, op, _| {
            mirlo_spirv::to_upstream_form(ir, op).map_err(failure)
        })];

    pub(super) fn failure(error: mirlo_verify::Error) -> Failure {
        Failure::new(error.message()).at(error.place().clone())
    }
}

#[cfg(feature = "stablehlo")]
pub(crate) fn reaches_embedded_modules(pass: &Pass) -> bool {
    embedded::PASSES.iter().chain([&STRIP]).any(|known| known.name() == pass.name())
}

/// The passes that reach the modules inside a model.
#[cfg(feature = "stablehlo")]
mod embedded {
    use mirlo_serde::mosaic::TPU;
    use mirlo_transform::{Failure, Pass};

    use crate::kernels::edit::{self, Fault};

    pub(super) const PASSES: &[Pass] = &[Pass::whole(
        "mosaic-retarget",
        "Serialize each TPU kernel inside a model at another version",
        |ir, options| {
            edit::retarget(ir, options.get("target-version")?.unwrap_or(TPU.highest().into())).map_err(failure)
        },
    )
    .taking(&["target-version"])];

    pub(super) fn failure(fault: Fault) -> Failure {
        fault.place.into_iter().fold(Failure::new(fault.message), Failure::at)
    }
}

/// The passes of jaxlib, with their names and options.
#[cfg(feature = "serde")]
mod mosaic {
    use mirlo_core::Ir;
    use mirlo_serde::Scheme;
    use mirlo_serde::mosaic::{GPU, TPU};
    use mirlo_transform::{Failure, Pass, PassOptions};

    pub(super) const PASSES: &[Pass] = &[
        Pass::whole("mosaic-serde", "Serialize a TPU kernel at a version, or deserialize it", |ir, options| {
            serde(&TPU, ir, options, options.get("keep-version-attr")?.unwrap_or(true))
        })
        .taking(&["serialize", "target-version", "keep-version-attr"]),
        Pass::whole("mosaic_gpu-serde", "Serialize a GPU kernel at a version, or deserialize it", |ir, options| {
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
