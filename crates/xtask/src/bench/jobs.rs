//! What is timed, and what tells that it was done right.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::inputs::Input;
use crate::tool;

pub(super) struct Job {
    pub(super) name: &'static str,
    pub(super) input: Input,
    /// mirlo's subcommand and flags.
    arguments: &'static str,
    rival: Rival,
}

/// Who does the same job, and how mirlo's output has to relate to theirs.
enum Rival {
    /// mlir-opt with the same flags prints the same bytes.
    SameText,
    /// mlir-opt with the same flags writes what it reads as the same module.
    SameModule,
    /// This tool with these flags may choose other ops, but mlir-opt verifies mirlo's.
    Valid(&'static str, &'static str),
    /// mlir-opt with these flags is the nearest thing, and its output is of another kind.
    Nearest(&'static str),
    /// Only a build of StableHLO could.
    None,
}

const fn job(name: &'static str, input: Input, arguments: &'static str, rival: Rival) -> Job {
    Job { name, input, arguments, rival }
}

const ELIDED: &str = "--mlir-elide-elementsattrs-if-larger=8 --mlir-elide-resource-strings-if-larger=8";

#[rustfmt::skip]
pub(super) const JOBS: [Job; 17] = [
    job("startup", Input::Tiny, "opt", Rival::SameText),
    job("custom-text", Input::Custom, "opt", Rival::SameText),
    job("generic-text", Input::Generic, "opt --mlir-print-op-generic --mlir-print-debuginfo", Rival::SameText),
    job("unknown-text", Input::Unknown, "opt --mlir-print-op-generic --mlir-print-debuginfo", Rival::SameText),
    job("one-function", Input::OneFunction, "opt", Rival::SameText),
    job("text-to-bytecode", Input::Custom, "opt --emit-bytecode", Rival::SameModule),
    job("bytecode-to-text", Input::Bytecode, "opt", Rival::SameText),
    job("bytecode", Input::Bytecode, "opt --emit-bytecode", Rival::SameModule),
    job("unknown-bytecode", Input::UnknownBytecode, "opt --emit-bytecode", Rival::SameModule),
    job("cse", Input::Bytecode, "opt --cse --emit-bytecode", Rival::SameModule),
    job("one-function-cse", Input::OneFunction, "opt --cse", Rival::SameText),
    job("canonicalize", Input::Bytecode, "opt --canonicalize --emit-bytecode",
        Rival::Valid("mlir-opt", "--canonicalize --emit-bytecode")),
    job("weights", Input::Weights, "opt --emit-bytecode", Rival::Valid("mlir-opt", "--emit-bytecode")),
    job("inspect-weights", Input::Weights, "inspect --json", Rival::Nearest(ELIDED)),
    job("spirv", Input::Shader, "translate --deserialize-spirv --spirv-upstream-form --mlir-print-op-generic",
        Rival::Valid("mlir-translate", "--deserialize-spirv --mlir-print-op-generic")),
    job("artifact", Input::Artifact, "translate --deserialize --mlir-print-op-generic", Rival::None),
    job("to-linalg", Input::Artifact, "opt --stablehlo-legalize-to-linalg", Rival::None),
];

const ANY_DIALECT: &str = "--allow-unregistered-dialect";

impl Job {
    pub(super) fn mirlo(&self, mirlo: &Path, file: &Path) -> Command {
        let mut command = Command::new(mirlo);
        command.args(self.arguments.split_whitespace()).arg(file);
        command
    }

    /// The tool of upstream that does the same.
    pub(super) fn rival(&self) -> Option<&'static str> {
        match self.rival {
            Rival::None => None,
            Rival::Valid(tool, _) => Some(tool),
            _ => Some("mlir-opt"),
        }
    }

    pub(super) fn upstream(&self, program: &str, file: &Path) -> Command {
        let flags = match self.rival {
            Rival::Valid(_, flags) | Rival::Nearest(flags) => flags,
            _ => self.arguments.trim_start_matches("opt"),
        };
        let mut command = Command::new(program);
        command.args(flags.split_whitespace()).arg(ANY_DIALECT).arg(file);
        command
    }

    pub(super) fn check(&self, mlir_opt: &str, ours: &Path, theirs: &Path) -> Result<()> {
        let as_text = |file: &Path| {
            let (mut command, text) = (Command::new(mlir_opt), file.with_extension("mlir"));
            command.args([ANY_DIALECT, "--mlir-print-op-generic"]).args(ELIDED.split_whitespace());
            tool::output(command.arg(file).arg("-o").arg(&text)).map(|_| text)
        };
        match self.rival {
            Rival::SameText => require_same(ours, theirs),
            Rival::SameModule => require_same(&as_text(ours)?, &as_text(theirs)?),
            Rival::Valid(..) => as_text(ours).map(drop),
            Rival::Nearest(_) | Rival::None => Ok(()),
        }
    }
}

/// Goes line by line, since a child's peak memory never reads below that of this process.
fn require_same(ours: &Path, theirs: &Path) -> Result<()> {
    let (mut ours, mut theirs) =
        (BufReader::new(File::open(ours)?).lines(), BufReader::new(File::open(theirs)?).lines());
    for number in 1.. {
        let (our_line, their_line) = (ours.next().transpose()?, theirs.next().transpose()?);
        ensure!(our_line == their_line, "line {number} is {our_line:?}, but upstream has {their_line:?}");
        if our_line.is_none() {
            break;
        }
    }
    Ok(())
}
