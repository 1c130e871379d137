//! Has `llvm-tblgen` evaluate the installed `.td` files. The reader of its records is `mirlo-tablegen`'s.

mod sources;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
pub(crate) use mirlo_tablegen::records::{Record, Records, cpp, traits};

pub(crate) use self::sources::roots;
use crate::tool;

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
