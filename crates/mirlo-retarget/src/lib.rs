//! Converts the ops of upstream MLIR's dialects from one release to another.
//!
//! ```
//! use mirlo_bytecode::File;
//! use mirlo_core::Registry;
//!
//! let mut registry = Registry::new();
//! mirlo_dialects::register(&mut registry);
//! let text = "func.func @f(%x: f32) -> f32 { %y = arith.maximumf %x, %x : f32  return %y : f32 }";
//! let ir = mirlo_text::parse(registry.into(), text, &Default::default())?;
//!
//! let mut bytes = Vec::new();
//! mirlo_retarget::write(&ir, &mirlo_retarget::WriteOptions::new(17), &mut bytes)?;
//! assert_eq!(File::new(bytes)?.op_counts()?[b"arith.maxf".as_slice()], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The ops are put in the wire form of [`mirlo_serde`], where no definition applies to them. Rules then convert what
//! takes code. The rest follows from the tables of differences between releases, which also tell what to refuse.

mod conform;
mod error;
mod items;
mod options;
mod rules;
mod values;
mod wire;

use std::borrow::Cow;
use std::io::Write;

use mirlo_bytecode::internal::{History, Origin, Releases, excuse_misfits};
use mirlo_bytecode::{self as bytecode, Header, VERSION};
use mirlo_core::{Escaped, Ir, OpRef, UndecodedKind};
use mirlo_verify::VerifyOptions;

pub use self::error::Error;
pub use self::options::WriteOptions;

/// The releases of MLIR that can be converted from and to, from the oldest to the newest.
pub fn releases() -> impl Iterator<Item = u32> + Clone {
    Releases::ALL.iter()
}

/// Writes `ir` as bytecode that another release of MLIR reads.
///
/// Dialects that do not come with MLIR are written as they are.
///
/// # Errors
/// If `out` fails. Anything else is found before the first byte is written: that the release is not
/// [known](releases), or that an op cannot be said in it.
pub fn write(ir: &Ir, options: &WriteOptions, out: impl Write) -> Result<(), Error> {
    let (source, release, parallel) = (options.source.as_ref(), options.release, options.parallel);
    let history = History::of(ir.registry()).filter(|_| Releases::ALL.contains(release));
    let history = history.ok_or(Error::UnknownRelease { release })?;
    let mut origin = source.map_or(Origin::OWN, |header| Origin::of(header.producer()));
    if let Some((holder, reason)) = find_undecoded(ir, &history) {
        // What is undecoded is tied to the producer, so it can only stay with its own release.
        let Some(header) = source.filter(|_| origin != Origin::UNTOLD && origin.nearest == release) else {
            return Err(Error::refused(holder, release, reason));
        };
        return Ok(bytecode::write(ir.root(), &bytecode::WriteOptions::like(header).parallel(parallel), out)?);
    }

    let mut ir = ir.clone();
    // Only the registry's release has a verifier, so a module that passes it is checked there.
    if origin.nearest > Releases::OWN && release < Releases::OWN {
        convert(&mut ir, &history, origin, Releases::OWN, parallel).map_err(|error| error.on_the_way_to(release))?;
        origin = Origin::OWN;
    }
    convert(&mut ir, &history, origin, release, parallel)?;

    let version = if release == 16 { 0 } else { VERSION };
    let mut options =
        bytecode::WriteOptions::new().parallel(parallel).version(version).producer(Origin::producer(release));
    for (dialect, version) in source.into_iter().flat_map(Header::dialect_versions) {
        if !history.has_dialect(dialect) {
            options = options.dialect_version(dialect, version.clone());
        }
    }
    Ok(bytecode::write(ir.root(), &options, out)?)
}

/// The first op that is tied to its file. The versions of upstream's dialects are no tie, since they are left out.
fn find_undecoded<'a>(ir: &'a Ir, history: &History) -> Option<(OpRef<'a>, String)> {
    if let Some(holder) = ir.root().find_undecoded() {
        return Some((holder, "it holds bytecode that was not decoded".into()));
    }
    let mut versions = bytecode::undecoded(ir).iter().filter(|group| group.kind == UndecodedKind::Version);
    let dialect = &*versions.find(|version| !history.has_dialect(&version.owner))?.owner;
    let user = ir.root().walk().find(|op| *op.dialect() == *dialect).unwrap_or(ir.root());
    Some((user, format!("the version of the dialect '{}' was not decoded", Escaped(dialect))))
}

fn convert(ir: &mut Ir, history: &History, origin: Origin, release: u32, parallel: bool) -> Result<(), Error> {
    let journey = Journey { history, origin, release };
    wire::enter(ir, journey)?;
    rules::apply(ir, journey)?;
    wire::leave(ir, journey)?;
    // An op that was generic has its definition again, and with it rules of structure that it may never have met.
    let mut checked = Cow::Borrowed(&*ir);
    if release != Releases::OWN {
        let target = Origin { candidates: journey.target(), nearest: release };
        excuse_misfits(checked.to_mut(), Some((history, target)));
    }
    let verdict = mirlo_verify::verify_with(checked.root(), &VerifyOptions::new().parallel(parallel));
    verdict.map_err(|error| Error::invalid(&checked, &error, release))
}

/// Where a module comes from, and where it goes.
#[derive(Clone, Copy)]
struct Journey<'a> {
    history: &'a History,
    origin: Origin,
    release: u32,
}

impl Journey<'_> {
    fn target(self) -> Releases {
        Releases::only(self.release)
    }
}
