//! Finds the `.td` files that are worth evaluating.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The `.td` files under `folder` that no other one there includes, in order.
///
/// Together they reach every record, whereas many of the included files cannot be evaluated alone.
pub(crate) fn roots(include: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = BTreeSet::new();
    collect(folder, &mut files)?;

    let mut included = BTreeSet::new();
    for file in &files {
        let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        for name in text.lines().filter_map(included_name) {
            let candidates = search_path(include, file).map(|folder| folder.join(name));
            included.extend(candidates.filter(|candidate| candidate != file));
        }
    }
    Ok(files.difference(&included).cloned().collect())
}

/// The folders in which the includes of `file` are looked up.
pub(super) fn search_path<'a>(include: &'a Path, file: &'a Path) -> impl Iterator<Item = &'a Path> {
    std::iter::once(include).chain(file.parent())
}

fn included_name(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("include ")?.split('"').nth(1)
}

fn collect(folder: &Path, files: &mut BTreeSet<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "td") {
            files.insert(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_are_the_files_that_nobody_includes() -> Result<()> {
        let include = tempfile::tempdir()?;
        let folder = include.path().join("toy");
        fs::create_dir_all(folder.join("extra"))?;
        for (name, text) in [
            ("Ops.td", "include \"toy/Base.td\" // by full path\ninclude \"Sibling.td\"\n"),
            ("Base.td", "// include \"toy/extra/More.td\"\n"),
            ("Sibling.td", ""),
            ("Ops.h", ""),
            ("extra/More.td", ""),
        ] {
            fs::write(folder.join(name), text)?;
        }
        assert_eq!(roots(include.path(), &folder)?, [folder.join("Ops.td"), folder.join("extra/More.td")]);
        Ok(())
    }
}
