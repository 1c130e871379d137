//! One file test, and running its lines.

use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use tempfile::TempDir;

pub(crate) struct Case {
    pub(crate) path: PathBuf,
    text: Vec<u8>,
    pub(crate) lines: Vec<Line>,
    pub(crate) differs: bool,
    /// What `%t` stands for, made when a line first needs it.
    scratch: OnceLock<TempDir>,
}

/// The commands of one `RUN` line, each of which reads what the one before it printed.
pub(crate) struct Line {
    text: String,
    words: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Program<'a> {
    Mirlo,
    MlirOpt(&'a OsStr),
}

pub(crate) struct Outcome {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    status: i32,
}

impl Case {
    /// Gives `None` for a file that has no `RUN` line.
    pub(crate) fn read(path: PathBuf) -> Option<Self> {
        let text = fs::read(&path).unwrap();
        let (decoded, name) = (String::from_utf8_lossy(&text), path.file_name()?.to_string_lossy());
        let header = decoded.trim_start_matches('\u{FEFF}').lines().map_while(|line| line.strip_prefix("//"));
        let lines = header.clone().filter_map(|line| line.strip_prefix(" RUN:")).map(|line| {
            let text = line.trim().replace("%s", &name);
            Line { words: shlex::split(&text).unwrap_or_else(|| panic!("{name} has an open quote")), text }
        });
        let (lines, differs) = (Vec::from_iter(lines), header.clone().any(|line| line.starts_with(" DIFFERS:")));
        (!lines.is_empty()).then_some(Self { path, text, lines, differs, scratch: OnceLock::new() })
    }

    /// Runs the commands of a line, as far as the first that fails.
    pub(crate) fn run(&self, line: &Line, program: Program<'_>) -> io::Result<Outcome> {
        let mut outcome = Outcome { stdout: self.text.clone(), stderr: Vec::new(), status: 0 };
        for arguments in line.commands() {
            let (program, arguments, extra) = match program {
                Program::Mirlo => (env!("CARGO_BIN_EXE_mirlo").as_ref(), arguments, None),
                Program::MlirOpt(program) => (program, &arguments[1..], Some("--allow-unregistered-dialect")),
            };
            let mut stdin = tempfile::tempfile()?;
            stdin.write_all(&outcome.stdout)?;
            stdin.rewind()?;
            let mut command = Command::new(program);
            command
                .args(extra)
                .args(arguments.iter().map(|it| self.expand(it)))
                .stdin(stdin)
                .current_dir(self.path.parent().unwrap());
            let output = command.env_remove("CLICOLOR_FORCE").output()?;

            let is_sane = |&status: &i32| (0..=2).contains(&status);
            let crash = || io::Error::other(format!("`{line}` crashed\n{}", String::from_utf8_lossy(&output.stderr)));
            outcome.status = output.status.code().filter(is_sane).ok_or_else(crash)?;
            outcome.stdout = self.abbreviate(output.stdout);
            outcome.stderr.extend(self.abbreviate(output.stderr));
            if outcome.status != 0 {
                break;
            }
        }
        Ok(outcome)
    }

    fn expand(&self, word: &str) -> String {
        let folder = || self.scratch.get_or_init(|| TempDir::new().unwrap()).path().display();
        if word.contains("%t/") { word.replace("%t/", &format!("{}/", folder())) } else { word.to_owned() }
    }

    fn abbreviate(&self, output: Vec<u8>) -> Vec<u8> {
        match self.scratch.get().zip(str::from_utf8(&output).ok()) {
            Some((folder, text)) => text.replace(folder.path().to_str().unwrap(), "%t").into_bytes(),
            None => output,
        }
    }
}

impl Line {
    /// Whether mlir-opt has the same job: all commands are `opt`.
    pub(crate) fn suits_mlir_opt(&self) -> bool {
        self.commands().all(|arguments| arguments.first().is_some_and(|first| first == "opt"))
    }

    fn commands(&self) -> impl Iterator<Item = &[String]> {
        self.words.split(|word| word == "|")
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("mirlo {}", self.text.replace(" | ", " | mirlo ")).trim_end())
    }
}

impl Outcome {
    /// What a `.out` file holds for one line.
    pub(crate) fn transcript(&self, line: &Line) -> Vec<u8> {
        let has_failed = self.status != 0 || !self.stderr.is_empty();
        let divider = if has_failed { format!("=== status {}, standard error:\n", self.status) } else { String::new() };
        [format!("$ {line}\n").as_bytes(), &self.stdout, divider.as_bytes(), &self.stderr].concat()
    }

    /// What two programs that word their errors differently can agree on.
    pub(crate) fn essence(&self) -> Vec<u8> {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let lines = stderr.lines().filter_map(|line| line.split_once(": error: ")?.0.rsplit(':').nth(1)?.parse().ok());
        // mlir-opt reports some faults twice.
        let mut lines: Vec<u32> = lines.collect();
        lines.dedup();
        let errors = String::from_iter(lines.iter().map(|line| format!("an error on line {line}\n")));
        [&self.stdout, format!("{errors}status {}\n", self.status).as_bytes()].concat()
    }
}
