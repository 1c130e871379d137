//! Where input comes from and output goes. For both, `-` is the standard stream.

use std::fs::File;
use std::io::{self, IsTerminal, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mirlo::{Blob, Error, Format, Module, OpenOptions, OutputFile, Registry};

use crate::progress::Progress;

/// The input, opened and verified.
pub(crate) fn open(path: &Path, registry: Arc<Registry>) -> Result<Module, Error> {
    let (input, options) = read(path)?;
    Progress::during("reading", || options.registry(registry).read(input))
}

/// The contents of the input, and options that know its name.
pub(crate) fn read(path: &Path) -> Result<(Blob, OpenOptions), Error> {
    let (name, bytes) = (name(path), if path == "-" { read_all(io::stdin()) } else { map(path) });
    let bytes = bytes.map_err(|error| Error::reading(name, error))?;
    Ok((bytes, OpenOptions::new().file_name(name.as_os_str().as_encoded_bytes())))
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> &Path {
    if path == "-" { Path::new("<stdin>") } else { path }
}

/// Maps a file if that can be done, and reads it if not. Some files, as in `/proc`, have contents but no size.
fn map(path: &Path) -> io::Result<Blob> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() || metadata.len() == 0 {
        return read_all(file);
    }
    // SAFETY: mirlo itself replaces files and never writes into one. As with any compiler or linker, it is up to the
    // user not to let another program change the input during a run.
    #[expect(unsafe_code)]
    unsafe { mirlo::map_file(&file) }.or_else(|_| read_all(file))
}

fn read_all(mut stream: impl Read) -> io::Result<Blob> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

/// The output. A file changes only when it is [finished](Self::finish).
pub(crate) enum Output {
    Standard(StdoutLock<'static>),
    File(OutputFile, PathBuf),
}

impl Output {
    pub(crate) fn standard() -> Self {
        Self::Standard(io::stdout().lock())
    }

    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        Ok(if path == "-" { Self::standard() } else { Self::File(OutputFile::create(path)?, path.to_owned()) })
    }

    /// An output that is another kind of thing than the `inputs`, one of which would be lost if it took its place.
    pub(crate) fn create_sparing<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self, Error> {
        let place = |path: &Path| path.canonicalize().ok().filter(|place| path != "-" && place.is_file());
        if place(path).is_some_and(|own| inputs.into_iter().any(|input| place(input).as_ref() == Some(&own))) {
            let cause = "it is an input, which the output would replace: name another file";
            return Err(Error::writing(path, io::Error::new(io::ErrorKind::InvalidInput, cause)));
        }
        Self::create(path)
    }

    /// A second output, which must not take the place of this one.
    pub(crate) fn create_beside(&self, path: &Path) -> Result<Self, Error> {
        let other = Self::create(path)?;
        let is_same = match (self, &other) {
            (Self::File(one, _), Self::File(other, _)) => one.has_target_of(other),
            (one, other) => matches!((one, other), (Self::Standard(_), Self::Standard(_))),
        };
        let cause = || io::Error::new(io::ErrorKind::InvalidInput, "it is named for both outputs");
        if is_same { Err(Error::writing(path, cause())) } else { Ok(other) }
    }

    /// Fails if this is a terminal, which `binary` would garble.
    pub(crate) fn refuse_terminal(&self, binary: &str) -> Result<(), Error> {
        if matches!(self, Self::Standard(stream) if stream.is_terminal()) {
            let advice = format!("{binary} is not written to a terminal: name a file with -o, or redirect the output");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, advice).into());
        }
        Ok(())
    }

    /// Calls `write` with the stream, and names that in the error if it fails.
    pub(crate) fn write<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        self.write_sized(None, write)
    }

    /// As [`write`](Self::write), with a bar that shows how much of `size` is written, if that is known.
    pub(crate) fn write_sized<T>(
        &mut self,
        size: Option<u64>,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // Standard output may end up on the terminal too, if only through a pager.
        let progress = matches!(self, Self::File(..)).then(|| Progress::writing(size)).flatten();
        let (stream, name) = self.parts();
        let written = match &progress {
            Some(progress) => write(&mut progress.counting(stream)),
            None => write(stream),
        };
        written.map_err(|error| error.in_file(name))
    }

    /// Writes a module in the format that it came in.
    pub(crate) fn write_module(&mut self, module: &Module) -> Result<(), Error> {
        if *module.format() != Format::Text {
            self.refuse_terminal("a binary format")?;
        }
        self.write(|stream| module.write(stream))
    }

    pub(crate) fn write_str(&mut self, text: &str) -> Result<(), Error> {
        let (stream, name) = self.parts();
        stream.write_all(text.as_bytes()).map_err(|error| Error::writing(name, error))
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        let (stream, name) = self.parts();
        stream.flush().map_err(|error| Error::writing(name, error))?;
        match self {
            Self::Standard(_) => Ok(()),
            Self::File(file, _) => file.commit(),
        }
    }

    fn parts(&mut self) -> (&mut dyn Write, &Path) {
        match self {
            Self::Standard(stream) => (stream, Path::new("<stdout>")),
            Self::File(file, path) => (file, path),
        }
    }
}

/// Writes all that a command has to say to standard output.
pub(crate) fn print(text: &str) -> Result<(), Error> {
    let mut output = Output::standard();
    output.write_str(text)?;
    output.finish()
}

/// As [`print`], for text with [styles](crate::style). Those are dropped unless the output is to have colour.
pub(crate) fn print_styled(text: &str) -> Result<(), Error> {
    let mut stream = anstream::stdout().lock();
    stream.write_all(text.as_bytes()).and_then(|()| stream.flush()).map_err(|error| Error::writing("<stdout>", error))
}
