//! Runs the examples of `docs/cli.md`.
//!
//! In a `console` block, a line that starts with `$ ` is a command for `sh`, and the lines after it are what that prints.
//! A line `...` stands for any number of lines. A command may fail only if the next is `echo $?`. The commands of each
//! section run in order, in a copy of `tests/examples`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Failed, Trial};
use tempfile::TempDir;

struct Example {
    command: String,
    printed: Vec<String>,
}

pub(crate) fn trials(workspace: &Path) -> Vec<Trial> {
    let manual = fs::read_to_string(workspace.join("docs/cli.md")).unwrap();
    let sections = manual.split("\n## ").map(|section| (section.lines().next().unwrap(), examples(section)));
    let trial = |(title, examples): (&str, Vec<_>)| {
        let inputs = workspace.join("tests/examples");
        Trial::test(format!("manual/{}", title.trim_start_matches("# ")), move || check(&examples, &inputs))
    };
    sections.filter(|(_, examples)| !examples.is_empty()).map(trial).collect()
}

fn examples(section: &str) -> Vec<Example> {
    let blocks = section.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let example = |text: &str| {
        let mut lines = text.split('\n').map(str::to_owned);
        Example { command: lines.next().unwrap(), printed: lines.collect() }
    };
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(example).collect()
}

fn check(examples: &[Example], inputs: &Path) -> Result<(), Failed> {
    let folder = TempDir::new()?;
    for entry in fs::read_dir(inputs)? {
        let entry = entry?;
        fs::copy(entry.path(), folder.path().join(entry.file_name()))?;
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_mirlo")).parent().unwrap().to_owned();
    let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))?;
    let mut status = 0;
    for (index, Example { command, printed }) in examples.iter().enumerate() {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("exec 2>&1; (exit {status}); {command}"));
        let output = shell.current_dir(&folder).env("PATH", &path).env_remove("CLICOLOR_FORCE").output()?;
        status = output.status.code().unwrap_or(-1);
        let actual = String::from_utf8_lossy(&output.stdout);
        let may_fail = examples.get(index + 1).is_some_and(|next| next.command == "echo $?");
        if status != 0 && !may_fail || !fits(printed, &Vec::from_iter(actual.trim_end().lines())) {
            return Err(format!("`{command}` ended with status {status}, and printed:\n{actual}").into());
        }
    }
    Ok(())
}

fn fits(pattern: &[String], lines: &[&str]) -> bool {
    match pattern {
        [] => lines.is_empty(),
        [first, rest @ ..] if first.trim() == "..." => (0..=lines.len()).any(|skipped| fits(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first().is_some_and(|line| line == first) && fits(rest, &lines[1..]),
    }
}
