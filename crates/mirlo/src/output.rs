//! Replacing a file only by a complete result.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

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
///
/// On Linux's usual file systems it has no name meanwhile, so not even a process that is killed leaves a trace.
/// Elsewhere that leaves a file whose name starts with `.mirlo`.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    path: PathBuf,
    /// Where the file goes, unless it is written to directly.
    target: Option<PathBuf>,
    /// Where it is meanwhile, if it needs a name for that.
    temporary: Option<TempPath>,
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
        let Self { file, path, target: Some(target), temporary } = self else { return Ok(()) };
        let link = || beside(&target, |name| unnamed::link(&file, name)).map(NamedTempFile::into_temp_path);
        let temporary = temporary.map_or_else(link, Ok).map_err(|error| Error::writing(&path, error))?;
        drop(file);
        temporary.persist(target).map_err(|failure| Error::writing(&path, failure.error))
    }

    /// Whether both would take the same place, however their paths are spelt.
    pub fn has_target_of(&self, other: &Self) -> bool {
        let place = |file: &Self| {
            let target = file.target.as_ref()?;
            Some(fs::canonicalize(folder_of(target)).ok()?.join(target.file_name()?))
        };
        place(self).is_some_and(|own| Some(own) == place(other))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let direct = |file| Ok(Self { file, path: path.to_owned(), target: None, temporary: None });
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
        // Only the commit would find this out, when another output may have taken its place.
        if !target
            .file_name()
            .is_some_and(|name| target.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
        {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = File::options();
        options.write(true);
        #[cfg(unix)]
        if permissions.is_some() {
            // The old file may be private, so the new one is until it has the old one's permissions.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let (file, temporary) = match unnamed::create(options.clone(), folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let (file, name) = beside(&target, |name| options.create_new(true).open(name))?.into_parts();
                (file, Some(name))
            }
        };
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { file, path: path.to_owned(), target: Some(target), temporary })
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

/// Calls `create` with a fresh name in the folder of `target`.
fn beside<T>(target: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".mirlo").make_in(folder_of(target), create)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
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

/// Files that get a name only when they are complete.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, OFlags};

    /// Gives `None` if the file system has no such files, or there is no `/proc` to link one through.
    pub(super) fn create(mut options: OpenOptions, folder: &Path) -> Option<File> {
        let file = options.custom_flags(OFlags::TMPFILE.bits().cast_signed()).open(folder).ok()?;
        descriptor(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    pub(super) fn create(_: OpenOptions, _: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
