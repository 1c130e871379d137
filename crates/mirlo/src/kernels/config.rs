//! Where a call keeps its kernel.

use std::collections::BTreeMap;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use mirlo_core::{Attr, AttrKind, AttrRef, Blob, Dictionary, Ir, NamedAttr, OpRef};
use mirlo_serde::{Scheme, mosaic};
use serde_json::value::RawValue;

use super::edit::Fault;

pub(crate) const NO_BODY: &str = "its 'backend_config' has no 'custom_call_config.body'";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Device {
    /// The kernel is base64, inside a string of JSON.
    Tpu,
    /// The kernel is the string `module` of a dictionary.
    Gpu,
}

impl Device {
    /// What an op runs a kernel on, if it runs one.
    pub(crate) fn of(op: OpRef<'_>) -> Option<Self> {
        let is_call = op.name() == "stablehlo.custom_call" || op.name() == "mhlo.custom_call";
        match is_call.then(|| op.attribute("call_target_name"))??.as_bytes()? {
            b"tpu_custom_call" => Some(Self::Tpu),
            b"mosaic_gpu_v2" => Some(Self::Gpu),
            _ => None,
        }
    }

    pub(crate) fn scheme(self) -> Scheme<'static> {
        if self == Self::Tpu { mosaic::TPU } else { mosaic::GPU }
    }

    /// The name of the attribute that holds the kernel.
    pub(crate) fn attribute(self, call: OpRef<'_>) -> &'static str {
        const OLDER: &str = "mhlo.backend_config";
        if self == Self::Gpu && call.attribute(OLDER).is_some() { OLDER } else { "backend_config" }
    }

    pub(crate) fn config(self, call: OpRef<'_>) -> Option<AttrRef<'_>> {
        call.attribute(self.attribute(call))
    }
}

/// A kernel, and what stands around it.
pub(crate) struct Config {
    pub(crate) kernel: Blob,
    pub(crate) around: Around,
}

pub(crate) enum Around {
    /// The JSON, and where in it the kernel's string is, quotes included.
    Json(Vec<u8>, Range<usize>),
    Entries(Dictionary),
}

impl Config {
    /// Gives `None` if the call has no kernel.
    pub(crate) fn of(call: OpRef<'_>, device: Device) -> Result<Option<Self>, Fault> {
        let Some(config) = device.config(call) else { return Ok(None) };
        if device == Device::Gpu {
            let entries = config.as_dictionary();
            let found = entries.and_then(|entries| Some((entries.id(), entries.get("module")?.as_bytes()?)));
            return Ok(found.map(|(all, kernel)| Self { kernel: kernel.to_vec().into(), around: Around::Entries(all) }));
        }
        let Some(json) = config.as_bytes().filter(|json| !json.is_empty()) else { return Ok(None) };
        let bad_json =
            |error| Fault::at(call, format_args!("its 'backend_config' is not the JSON of a kernel: {error}"));
        let Some(inner) = member(json, "custom_call_config").map_err(bad_json)? else { return Ok(None) };
        let Some(body) = member(inner, "body").map_err(bad_json)? else { return Ok(None) };
        let kernel = BASE64.decode(serde_json::from_slice::<String>(body).map_err(bad_json)?);
        let kernel = kernel.map_err(|error| Fault::at(call, format_args!("its body is not base64: {error}")))?;
        let start = body.as_ptr().addr() - json.as_ptr().addr();
        Ok(Some(Self { kernel: kernel.into(), around: Around::Json(json.to_vec(), start..start + body.len()) }))
    }

    /// The attribute with another kernel, and with all else as it was.
    pub(crate) fn with(self, ir: &mut Ir, kernel: &[u8]) -> Result<Attr, mirlo_core::Error> {
        match self.around {
            Around::Json(mut json, body) => {
                json.splice(body, format!("\"{}\"", BASE64.encode(kernel)).into_bytes());
                ir.intern_attr(AttrKind::String { bytes: &json, ty: None })
            }
            Around::Entries(entries) => {
                let (name, value) = (ir.name("module"), ir.intern_attr(AttrKind::String { bytes: kernel, ty: None })?);
                let others = ir.at(entries).entries().iter().copied().filter(|entry| entry.name != name);
                Ok(ir.dictionary(&others.chain([NamedAttr { name, value }]).collect::<Vec<_>>())?.into())
            }
        }
    }
}

/// The text of one member of a JSON object, as a slice of that.
fn member<'a>(object: &'a [u8], name: &str) -> serde_json::Result<Option<&'a [u8]>> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_slice(object)?;
    Ok(members.get(name).map(|&value| value.get().as_bytes()))
}
