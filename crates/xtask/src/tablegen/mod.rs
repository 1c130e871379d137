//! Has `llvm-tblgen` evaluate the installed `.td` files. The reader of its records is `mirlo-tablegen`'s.

mod sources;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
pub(crate) use mirlo_tablegen::internal::{Record, Records, cpp, traits};

pub(crate) use self::sources::roots;
use crate::tool;

/// The flags that tell where MLIR 22 is.
#[derive(clap::Args)]
pub(crate) struct Installed {
    /// The folder that holds MLIR's headers and .td files, under mlir/
    #[arg(long, value_name = "FOLDER", default_value = "/usr/lib/llvm-22/include")]
    pub(crate) include: PathBuf,
    /// The program that evaluates .td files
    #[arg(long, value_name = "PROGRAM", default_value = "llvm-tblgen-22")]
    pub(crate) tblgen: PathBuf,
    /// The mlir-opt of the same release
    #[arg(long, value_name = "PROGRAM", default_value = "mlir-opt-22")]
    pub(crate) mlir_opt: PathBuf,
}

/// Every record of `file` and of those that it includes.
pub(crate) fn dump(tblgen: &Path, include: &Path, file: &Path) -> Result<Records> {
    Records::parse(json(tblgen, include, file)?.as_bytes())
        .with_context(|| format!("in the dump of {}", file.display()))
}

/// The same as text.
pub(crate) fn json(tblgen: &Path, include: &Path, file: &Path) -> Result<String> {
    let mut command = Command::new(tblgen);
    command.arg("--dump-json").arg(file);
    for folder in sources::search_path(include, file) {
        command.arg("-I").arg(folder);
    }
    tool::output(&mut command)
}
