//! `mirlo signature`.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use mirlo::Error;
use mirlo::runtime::{Function, RuntimeType, TypeConverter};
use serde_json::{Value, json};

use crate::flags::Dialects;
use crate::{help, streams};

#[derive(Args)]
#[command(after_help = help::examples(&[
    ("See what a model takes and gives", "signature model.jaxexport"),
    ("Describe one function to a program", "signature model.mlirbc --function forward --json"),
], ""))]
pub(crate) struct Signature {
    /// The input, whose format is told by content; `-` is standard input
    file: PathBuf,
    /// The function to describe; by default `main`, or else the only public one
    #[arg(long, value_name = "NAME")]
    function: Option<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dialects: Dialects,
}

impl Signature {
    pub(crate) fn run(&self) -> Result<ExitCode, Error> {
        let module = streams::open(&self.file, self.dialects.registry()?)?;
        let blame = |error: Error| error.in_file(streams::name(&self.file));
        let function = match &self.function {
            Some(name) => Function::named(module.root(), name.as_encoded_bytes()).map_err(Error::from),
            None => Function::entry(module.root()).map_err(|error| {
                io::Error::new(io::ErrorKind::InvalidInput, format!("{error}: choose one with --function")).into()
            }),
        };
        let function = function.map_err(blame)?;
        let signature = TypeConverter::new().signature(function.ty).map_err(|error| blame(error.into()))?;

        let (name, sides) =
            (function.name.to_string(), [("input", signature.inputs()), ("result", signature.results())]);
        let text = if self.json {
            let [inputs, results] = sides.map(|(_, types)| Value::from_iter(types.iter().map(as_json)));
            let name = str::from_utf8(&function.name).unwrap_or(&name);
            format!("{:#}\n", json!({ "function": name, "inputs": inputs, "results": results }))
        } else {
            format!("@{name}\n{}", as_table(sides))
        };
        streams::print(&text).map(|()| ExitCode::SUCCESS)
    }
}

fn as_json(ty: &RuntimeType) -> Value {
    let array = |kind: &str, array: &mirlo::runtime::Array| json!({ "kind": kind, "dtype": array.element().name(), "shape": array.shape(), "bytes": array.byte_size() });
    match ty {
        RuntimeType::Scalar(element) => {
            json!({ "kind": "scalar", "dtype": element.name(), "bytes": element.byte_size() })
        }
        RuntimeType::Tensor(shaped) => array("tensor", shaped),
        RuntimeType::MemRef(shaped) => array("memref", shaped),
        RuntimeType::UnrankedTensor(element) => json!({ "kind": "unranked_tensor", "dtype": element.name() }),
        RuntimeType::UnrankedMemRef(element) => json!({ "kind": "unranked_memref", "dtype": element.name() }),
        RuntimeType::AsyncToken => json!({ "kind": "async_token" }),
        RuntimeType::AsyncValue(value) => json!({ "kind": "async_value", "value": as_json(value) }),
        RuntimeType::KernelContext => json!({ "kind": "kernel_context" }),
        RuntimeType::Tuple(members) => {
            json!({ "kind": "tuple", "elements": Value::from_iter(members.iter().map(as_json)) })
        }
        RuntimeType::Token => json!({ "kind": "token" }),
        other => json!({ "kind": "other", "type": other.to_string() }),
    }
}

/// A row for each input and result, with its size in bytes where that is known.
fn as_table(sides: [(&str, &[RuntimeType]); 2]) -> String {
    /// One very long type should not push all the sizes off the screen.
    const WIDEST: usize = 60;
    let rows = sides.iter().flat_map(|&(side, types)| {
        types.iter().enumerate().map(move |(index, ty)| (format!("{side} {index}"), ty.to_string(), ty.byte_size()))
    });
    let rows: Vec<_> = rows.collect();
    let labels = rows.iter().map(|(label, ..)| label.len()).max().unwrap_or(0);
    let types = rows.iter().map(|(_, ty, _)| ty.len().min(WIDEST)).max().unwrap_or(0);
    let digits = rows.iter().filter_map(|(.., bytes)| Some(bytes.as_ref()?.to_string().len())).max().unwrap_or(0);
    let lines = rows.iter().map(|(label, ty, bytes)| match bytes {
        Some(bytes) => format!("  {label:labels$}  {ty:types$}  {bytes:>digits$} bytes\n"),
        None => format!("  {label:labels$}  {ty}\n"),
    });
    lines.collect()
}
