//! What `mirlo opt` does to files, pipes and devices.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const PRINTED: &str = "module {\n  \"my.op\"() : () -> ()\n}\n\n";

/// A folder that starts with a valid `in.mlir`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("in.mlir", "\"my.op\"() : () -> ()");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn opt(&self, arguments: &str, stdout: impl Into<Stdio>) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mirlo"));
        command.arg("opt").args(arguments.split(' ')).current_dir(&self.0).stdout(stdout).output().unwrap()
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        let output = self.opt(arguments, Stdio::piped());
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, stdout: impl Into<Stdio>, start: &str) {
        let output = self.opt(arguments, stdout);
        assert!(output.status.code() == Some(1) && output.stderr.starts_with(start.as_bytes()), "{output:?}");
    }
}

#[test]
fn the_result_goes_to_the_file_and_nowhere_else() {
    let folder = Folder::new();
    for flag in ["-o out.mlir", "-o=out.mlir", "--output out.mlir"] {
        assert_eq!(folder.succeeds(&format!("in.mlir {flag}")), "");
        assert_eq!((&*folder.read("out.mlir"), folder.count()), (PRINTED, 2));
        fs::remove_file(folder.path("out.mlir")).unwrap();
    }
    assert_eq!((&*folder.succeeds("in.mlir -o -"), folder.count()), (PRINTED, 1));
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("half.mlir", "\"my.op\"() : () -> ()\n// -----\n\"my.op\"(");
    folder.write("old.mlir", "precious");
    for output in ["old.mlir", "new.mlir"] {
        folder.refuses(&format!("half.mlir --split-input-file -o {output}"), Stdio::null(), "half.mlir:3:");
        folder.refuses(&format!("in.mlir --emit-bytecode --emit-bytecode-version=7 -o {output}"), Stdio::null(), "in.");
        assert_eq!((&*folder.read("old.mlir"), folder.count()), ("precious", 3));
    }
}

#[test]
fn the_output_may_be_the_input_whose_weights_it_copies() {
    let folder = Folder::new();
    let data = "0123456789ABCDEF".repeat(1 << 14);
    folder.write("model", &format!("\"my.op\"() {{a = dense<\"0x{data}\"> : tensor<131072xi8>}} : () -> ()"));
    let expected = folder.succeeds("model");
    for flags in ["--emit-bytecode", "--emit-bytecode", "--strip-debuginfo"] {
        folder.succeeds(&format!("model {flags} -o model"));
    }
    assert!(folder.read("model") == expected);
}

#[test]
fn permissions_are_the_old_files_or_else_the_usual_ones() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.succeeds("in.mlir -o out.mlir");
    assert_eq!(mode("out.mlir"), mode("in.mlir"));
    fs::set_permissions(folder.path("out.mlir"), Permissions::from_mode(0o762)).unwrap();
    folder.succeeds("in.mlir -o out.mlir");
    assert_eq!(mode("out.mlir"), 0o762);
}

#[test]
fn links_are_followed_whether_or_not_their_target_exists() {
    let folder = Folder::new();
    fs::create_dir(folder.path("links")).unwrap();
    symlink("../target.mlir", folder.path("links/second")).unwrap();
    symlink("links/second", folder.path("first")).unwrap();
    for _ in 0..2 {
        folder.succeeds("in.mlir -o first");
        assert!(folder.path("first").is_symlink() && folder.path("links/second").is_symlink());
        assert_eq!(folder.read("target.mlir"), PRINTED);
        folder.write("target.mlir", "old");
    }
    symlink("loop", folder.path("loop")).unwrap();
    folder.refuses("in.mlir -o loop", Stdio::null(), "loop: error: cannot write: ");
}

#[test]
fn a_path_that_cannot_serve_is_named() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder")).unwrap();
    for (arguments, start) in [
        ("absent.mlir", "absent.mlir: error: cannot read: "),
        ("folder", "folder: error: cannot read: "),
        ("in.mlir -o folder", "folder: error: cannot write: "),
        ("in.mlir -o absent/", "absent/: error: cannot write: is a directory"),
        ("in.mlir -o absent/.", "absent/.: error: cannot write: is a directory"),
        ("in.mlir -o absent/out.mlir", "absent/out.mlir: error: cannot write: "),
    ] {
        folder.refuses(arguments, Stdio::null(), start);
    }
    assert_eq!(folder.count(), 2);
}

#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let pipe = folder.path("pipe");
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    folder.succeeds("in.mlir -o pipe");
    assert!(!folder.path("pipe").is_file());
    assert_eq!(reader.join().unwrap(), PRINTED);
}

#[test]
fn a_reader_that_has_left_ends_the_run_quietly() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    // More than a pipe holds, in case another test's child has the reading end for a moment.
    folder.write("long.mlir", &PRINTED.repeat(10_000));
    let output = folder.opt("long.mlir", writer);
    assert!(output.status.code() == Some(1) && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_behind_standard_output_is_added_to_and_not_replaced() {
    let folder = Folder::new();
    folder.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(folder.opt("in.mlir -o /dev/stdout", log).status.success());
    assert_eq!(folder.read("log"), format!("earlier\n{PRINTED}"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in ["in.mlir", "in.mlir --emit-bytecode", "in.mlir --split-input-file"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        Folder::new().refuses(arguments, full, "<stdout>: error: cannot write: No space left");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bytecode_is_not_written_to_a_terminal() {
    let new_terminal = fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    Folder::new().refuses("in.mlir --emit-bytecode", new_terminal, "error: bytecode is not written to a terminal");
}
