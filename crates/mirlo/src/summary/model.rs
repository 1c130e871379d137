//! What only a model in StableHLO has: custom calls, kernels, and the version that it needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use mirlo_bytecode::{ReadError, ReadOptions};
use mirlo_core::{AttrRef, Blob, Escaped, Ir, OpRef, Registry};
use rustc_hash::FxHashMap;

use super::Unread;
use crate::artifact::{self, Needs};
use crate::export::Export;
use crate::kernels::config::{Config, Device, NO_BODY};
use crate::{Format, OpenOptions};

/// A kernel that a custom call holds, in a [`Summary`](super::Summary). Calls with equal ones share it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelSummary {
    /// Its name, if the call has one for it.
    pub name: Option<String>,
    /// The target of the call, such as `tpu_custom_call`.
    pub target: String,
    /// How many calls have it.
    pub calls: u64,
    /// The size of its module in bytes.
    pub size: u64,
    /// The version of Mosaic's wire form that it is in. Triton and the first kernels of Mosaic have none.
    pub version: Option<u64>,
    /// What wrote it, if it is bytecode.
    pub producer: Option<String>,
    /// Why it cannot be read, if it cannot.
    pub problem: Option<String>,
}

/// Of a text that any number of kernels may share.
const LONGEST: usize = 1000;

const TRITON: &[u8] = b"__gpu$xla.gpu.triton";

/// Each custom call, with its target.
fn calls(ir: &Ir) -> impl Iterator<Item = (OpRef<'_>, AttrRef<'_>)> {
    let names = ["stablehlo.custom_call", "mhlo.custom_call"].map(|name| ir.find_op_name(name));
    let calls = ir.root().walk().filter(move |op| names.contains(&Some(op.name().id())));
    calls.filter_map(|call| Some((call, call.attribute("call_target_name")?)))
}

pub(super) fn custom_calls(ir: &Ir) -> BTreeMap<String, u64> {
    let mut counts = FxHashMap::<_, u64>::default();
    calls(ir).for_each(|(_, target)| *counts.entry(target.id()).or_default() += 1);
    super::totals(counts.into_iter().filter_map(|(target, count)| Some((ir.at(target).as_bytes()?, count))))
}

pub(super) fn kernels(ir: &Ir, options: &OpenOptions) -> Vec<KernelSummary> {
    let (mut kernels, mut positions, mut opened) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    for (call, target) in calls(ir) {
        let device = Device::of(call);
        if device.is_none() && target.as_bytes() != Some(TRITON) {
            continue;
        }
        // Triton's kernels lie in a dictionary, where those of Mosaic GPU do.
        let config = device.unwrap_or(Device::Gpu).config(call);
        let entry = |name| config?.as_dictionary()?.get(name);
        let holder = match device {
            Some(Device::Tpu) => config,
            Some(Device::Gpu) => entry("module"),
            None => entry("ir"),
        };
        let (code, name) = ((target.id(), holder.map(AttrRef::id)), call.attribute("kernel_name").or(entry("name")));
        let position = *positions.entry((code, name.map(AttrRef::id))).or_insert_with(|| {
            let unnamed = opened.entry(code).or_insert_with(|| kernel(call, target, holder, options));
            kernels.push(KernelSummary { name: name.and_then(AttrRef::as_bytes).map(shown), ..unnamed.clone() });
            kernels.len() - 1
        });
        kernels[position].calls += 1;
    }
    kernels
}

/// Opens the kernel in the attribute `holder` of `call`. It has no name and no calls yet.
fn kernel(call: OpRef<'_>, target: AttrRef<'_>, holder: Option<AttrRef<'_>>, options: &OpenOptions) -> KernelSummary {
    let device = Device::of(call);
    let bytes = match device {
        Some(Device::Tpu) => Config::of(call, Device::Tpu)
            .map_err(|fault| fault.message)
            .and_then(|config| Ok(config.ok_or(NO_BODY)?.kernel)),
        _ => {
            let bytes = holder.and_then(AttrRef::as_bytes).map(|bytes| Blob::from(bytes.to_vec()));
            bytes.ok_or_else(|| "its configuration has no module".to_owned())
        }
    };
    let size = bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
    let options = options.clone().verify(false).implicit_module(true);
    let opened = bytes.and_then(|bytes| options.read(bytes).map_err(|error| error.message().to_owned()));
    let module = opened.as_ref().ok();
    // The stamp is shown even if it is newer than any version that mirlo knows.
    let stamp = module.zip(device).and_then(|(module, it)| module.root().attribute(it.scheme().version_attribute()));
    KernelSummary {
        name: None,
        target: shown(target.as_bytes().unwrap_or_default()),
        calls: 0,
        size,
        version: stamp.and_then(|stamp| stamp.as_i64()?.try_into().ok()),
        producer: module.and_then(|module| module.format().bytecode_header()).map(|header| shown(header.producer())),
        problem: opened.err().map(|problem| problem[..problem.floor_char_boundary(LONGEST)].to_owned()),
    }
}

fn shown(bytes: &[u8]) -> String {
    Escaped(&bytes[..bytes.len().min(LONGEST)]).to_string()
}

/// What a module that is valid needs, together with its gradients, or why no artifact can hold it. It is `None` for a
/// module that has nothing to do with StableHLO.
pub(super) fn needs(module: &Ir, format: &Format) -> Option<Result<Needs, String>> {
    if format.artifact_header().is_none() && !module.root().walk().any(|op| op.dialect() == "stablehlo") {
        return None;
    }
    let needs_of = |ir: &Ir| Needs::of(ir).map_err(|error| error.to_string());
    let Format::Export(export) = format else { return Some(needs_of(module)) };
    Some(needs_of(module).and_then(|needs| {
        (1..=export.gradient_count()).try_fold(needs, |mut all, order| {
            let gradient = read_unread(export, order, module.registry());
            let own = gradient.map_err(|error| error.to_string()).and_then(|ir| needs_of(&ir));
            let own = own.map_err(|error| format!("in the gradient of order {order}: {error}"))?;
            if own.version > all.version {
                (all.version, all.culprit) = (own.version, own.culprit.map(|it| format!("{it} of a gradient")));
            }
            all.version_with_locations = all.version_with_locations.max(own.version_with_locations);
            all.other_dialects |= own.other_dialects;
            Ok(all)
        })
    }))
}

/// The module of an order, neither verified nor with its weights looked at.
pub(super) fn read_unread(export: &Export, order: usize, registry: &Arc<Registry>) -> Result<Ir, ReadError> {
    let bytes = Blob::new(Unread(export.artifact(order).clone()));
    let read = artifact::read(registry.clone(), bytes, &ReadOptions::new().verify(false));
    read.map(|(ir, _)| ir).map_err(|error| error.shifted(export.artifact_offset(order)))
}
