//! Replacing a file only by a complete result.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// A file that takes its place when it is [committed](Self::commit). Dropped before that, it leaves no trace.
///
/// ```
/// # use std::io::Write;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("out.txt");
/// let mut file = mirlo::OutputFile::create(&path)?;
/// file.write_all(b"all or nothing")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A file that it replaces passes on its permissions, and may be the one that is being read. A symbolic link is
/// followed. A pipe, a device or `/dev/stdout` cannot be replaced, and is written to directly. There is no buffer.
/// A process that is killed meanwhile leaves a file whose name starts with `.mirlo`.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    path: PathBuf,
    /// Where the file is meanwhile, and where it goes.
    pending: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file that is to be at `path`.
    ///
    /// # Errors
    /// If what is there may not be written, or its folder takes no new file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::start(path.as_ref()).map_err(|error| Error::writing(path.as_ref(), error))
    }

    /// Puts the file in its place.
    ///
    /// # Errors
    /// If that fails, in which case what was there stays.
    pub fn commit(self) -> Result<(), Error> {
        drop(self.file);
        let Some((temporary, target)) = self.pending else { return Ok(()) };
        temporary.persist(target).map_err(|failure| Error::writing(&self.path, failure.error))
    }

    /// Whether both would take the same place, however their paths are spelt.
    #[doc(hidden)]
    pub fn has_target_of(&self, other: &Self) -> bool {
        let place = |file: &Self| {
            let (temporary, target) = file.pending.as_ref()?;
            Some(fs::canonicalize(temporary).ok()?.with_file_name(target.file_name()?))
        };
        place(self).is_some_and(|own| Some(own) == place(other))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let direct = |file| Ok(Self { file, path: path.to_owned(), pending: None });
        // Opening changes nothing, and refuses a folder or a write-protected file before any work is done.
        let permissions = match File::options().write(true).open(path) {
            Ok(mut file) => match file.metadata()? {
                metadata if !metadata.is_file() => return direct(file),
                // Whoever opened the descriptor would be left with the old file, were that replaced.
                _ if links(path).any(is_descriptor) => return file.seek(SeekFrom::End(0)).and_then(|_| direct(file)),
                metadata => Some(metadata.permissions()),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = links(path).last().unwrap_or_default();
        // A name such as `new/` would fail only at the commit, when another output may have taken its place.
        let ends_in = |name: &OsStr| target.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
        if !target.file_name().is_some_and(ends_in) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if permissions.is_some() {
            // The old file may be private, so the new one is until it has the old one's permissions.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let folder = target.parent().unwrap_or(&target);
        let temporary = tempfile::Builder::new().prefix(".mirlo").make_in(folder, |path| options.open(path))?;
        let (file, temporary) = temporary.into_parts();
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { file, path: path.to_owned(), pending: Some((temporary, target)) })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// `path`, and where each link leads. Unlike [`fs::canonicalize`], this goes on to a file that does not exist yet.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// More than any system follows, so only a loop that was made just now can reach it.
    const MOST_LINKS: usize = 256;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn is_descriptor(path: PathBuf) -> bool {
    ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder))
}
