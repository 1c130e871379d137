//! The input files. Each is written as text, and put in its form by mirlo, when it is first asked for.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::{models, program};
use crate::tool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Input {
    Tiny,
    Bytecode,
    Custom,
    Generic,
    OneFunction,
    /// The generic program with its dialects renamed, so that no tool knows them.
    Unknown,
    UnknownBytecode,
    Weights,
    Shader,
    Artifact,
}

impl Input {
    /// Whether it is worth making at ten times the size. Weights would take 15 GB of disk.
    pub(super) fn grows(self) -> bool {
        !matches!(self, Self::Tiny | Self::Weights)
    }
}

pub(super) struct Inputs<'a> {
    folder: TempDir,
    mirlo: &'a Path,
    ops: usize,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(mirlo: &'a Path, ops: usize) -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir()?, mirlo, ops })
    }

    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn file(&self, input: Input) -> Result<PathBuf> {
        let (path, ops) = (self.scratch(&format!("{input:?}")), self.ops);
        if path.exists() {
            return Ok(path);
        }
        let (source, arguments) = match input {
            Input::Tiny => (self.text(|out| program::one_function(out, 40))?, "opt"),
            Input::Bytecode => (self.text(|out| program::many_functions(out, ops))?, "opt --emit-bytecode"),
            Input::Custom => (self.file(Input::Bytecode)?, "opt"),
            Input::Generic => (self.file(Input::Bytecode)?, "opt --mlir-print-op-generic --mlir-print-debuginfo"),
            Input::OneFunction => (self.text(|out| program::one_function(out, ops))?, "opt"),
            Input::Unknown => {
                let generic = self.file(Input::Generic)?;
                (self.text(|out| rename_dialects(&generic, out))?, "opt --mlir-print-op-generic --mlir-print-debuginfo")
            }
            Input::UnknownBytecode => (self.file(Input::Unknown)?, "opt --emit-bytecode"),
            Input::Weights => (self.text(|out| models::weights(out, ops / 2500))?, "opt --emit-bytecode"),
            Input::Shader => (self.text(|out| models::shader(out, ops / 2))?, "translate --serialize-spirv"),
            Input::Artifact => {
                (self.text(|out| models::network(out, ops / 10))?, "translate --serialize --target=1.10.0")
            }
        };
        tool::output(Command::new(self.mirlo).args(arguments.split_whitespace()).arg(source).arg("-o").arg(&path))?;
        Ok(path)
    }

    fn text(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<PathBuf> {
        let path = self.scratch("source.mlir");
        let mut out = BufWriter::new(File::create(&path)?);
        write(&mut out).and_then(|()| out.flush())?;
        Ok(path)
    }
}

fn rename_dialects(generic: &Path, out: &mut dyn Write) -> io::Result<()> {
    let prefixes = program::DIALECTS.map(|name| [format!("\"{name}."), format!("#{name}.")]);
    for line in BufReader::new(File::open(generic)?).lines() {
        let rename = |line: String, old: &String| line.replace(old, &old.replace('.', "_2."));
        writeln!(out, "{}", prefixes.as_flattened().iter().fold(line?, rename))?;
    }
    Ok(())
}
