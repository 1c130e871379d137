//! A committed folder whose whole content is derived: remade by one command, and checked for drift.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The text of each file of a folder, by name.
pub(crate) type Files = BTreeMap<String, String>;

/// How many lines a report quotes from each side of a file that differs.
const QUOTED_LINES: usize = 3;

/// Makes `folder` hold exactly `files`. Those that are already right are not touched, which spares a rebuild.
pub(crate) fn update(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder)?;
    let present = read(folder)?;
    for name in present.keys().filter(|name| !files.contains_key(*name)) {
        fs::remove_file(folder.join(name)).with_context(|| format!("cannot remove {name}"))?;
    }
    for (name, text) in files.iter().filter(|(name, text)| present.get(*name) != Some(text)) {
        fs::write(folder.join(name), text).with_context(|| format!("cannot write {name}"))?;
    }
    Ok(())
}

/// Describes how `folder` differs from `files`. The report is empty if it does not.
pub(crate) fn drift(folder: &Path, files: &Files) -> Result<String> {
    let present = read(folder)?;
    let mut report = String::new();
    for name in present.keys().chain(files.keys()).collect::<BTreeSet<_>>() {
        match (present.get(name), files.get(name)) {
            (None, _) => writeln!(report, "{name} is missing")?,
            (_, None) => writeln!(report, "{name} is no longer derived")?,
            (Some(old), Some(new)) if old != new => {
                writeln!(report, "{name} differs")?;
                for (sign, text, other) in [('-', old, new), ('+', new, old)] {
                    let other: BTreeSet<_> = other.lines().collect();
                    for line in text.lines().filter(|line| !other.contains(line)).take(QUOTED_LINES) {
                        writeln!(report, "  {sign} {line}")?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(report)
}

fn read(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        let path = entry.path();
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        files.insert(entry.file_name().display().to_string(), text);
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> Files {
        files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect()
    }

    #[test]
    fn drift_is_reported_until_the_folder_is_updated() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        update(folder, &files(&[("changed", "one\ntwo\n"), ("same", "x\n"), ("stale", "")]))?;

        let wanted = files(&[("changed", "one\nthree\n"), ("new", ""), ("same", "x\n")]);
        let report = "changed differs\n  - two\n  + three\nnew is missing\nstale is no longer derived\n";
        assert_eq!(drift(folder, &wanted)?, report);

        update(folder, &wanted)?;
        assert_eq!(drift(folder, &wanted)?, "");
        Ok(())
    }
}
