//! Showing on a terminal that long work goes on.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

/// A line on standard error, which is wiped when this is dropped. There is none unless that is a terminal.
pub(crate) struct Progress {
    bar: ProgressBar,
    stop: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Progress {
    /// Does `work`, which must print nothing, beside a spinner.
    pub(crate) fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
        let _progress = Self::spinning(activity);
        work()
    }

    pub(crate) fn spinning(activity: &'static str) -> Option<Self> {
        Self::start(activity, None, "{spinner} {msg} {elapsed}")
    }

    /// Shows the bytes that were [counted](Self::counting), as a part of `size` if that is known.
    pub(crate) fn writing(size: Option<u64>) -> Option<Self> {
        let template = match size {
            Some(_) => "{msg} {bar:30} {bytes} of {total_bytes}, {eta} left",
            None => "{spinner} {msg} {bytes}",
        };
        Self::start("writing", size, template)
    }

    pub(crate) fn counting(&self, stream: impl Write) -> impl Write {
        self.bar.wrap_write(stream)
    }

    fn start(activity: &'static str, size: Option<u64>, template: &str) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let style = ProgressStyle::with_template(template).expect("the templates are well-formed");
        let bar = ProgressBar::with_draw_target(size, ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_message(activity);
        let ((stop, stopped), painted) = (mpsc::channel(), bar.clone());
        let painter = thread::Builder::new().spawn(move || {
            let goes_on_for = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on_for(DELAY - FRAME) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on_for(FRAME) {
                    painted.tick();
                }
            }
        });
        Some(Self { bar, stop, painter: Some(painter.ok()?) })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.painter.take().map(JoinHandle::join);
        self.bar.finish_and_clear();
    }
}
