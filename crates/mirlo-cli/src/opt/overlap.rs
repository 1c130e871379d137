//! Verifying a module while it is encoded as bytecode, much of which takes only one thread.

use std::io::{self, Write};
use std::thread::{self, ScopedJoinHandle};

use mirlo::bytecode::WriteOptions;
use mirlo::{Error, Module};

/// Writes `module` if it verifies, and tells whether it did. If not, `out` gets nothing.
pub(super) fn write_if_valid(module: &Module, options: &WriteOptions, out: &mut dyn Write) -> Result<bool, Error> {
    thread::scope(|scope| {
        let verifier = thread::Builder::new().spawn_scoped(scope, || module.verify().is_ok())?;
        let mut gate = Gate { verifier: Some(verifier), is_valid: false, out };
        let written = module.write_bytecode(options, &mut gate);
        if gate.opens() { written.map(|()| true) } else { Ok(false) }
    })
}

/// Holds back the first byte until the verdict is in.
struct Gate<'a> {
    verifier: Option<ScopedJoinHandle<'a, bool>>,
    is_valid: bool,
    out: &'a mut dyn Write,
}

impl Gate<'_> {
    fn opens(&mut self) -> bool {
        if let Some(verifier) = self.verifier.take() {
            self.is_valid = verifier.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        self.is_valid
    }
}

impl Write for Gate<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.opens() { self.out.write(bytes) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
