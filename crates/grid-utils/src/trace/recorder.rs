//! The trace file and its limits.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::limits::{MOST_CELLS, MOST_FRAMES};
use super::Frame;

/// Set once it is known that no more frames are wanted.
static OFF: AtomicBool = AtomicBool::new(false);
static RECORDER: OnceLock<Option<Mutex<Recorder>>> = OnceLock::new();

struct Recorder {
    path: PathBuf,
    frames: usize,
    cells: i64,
}

/// Whether frames are being recorded. It costs one load from memory when they are not.
///
/// ```
/// if grid_utils::trace::is_on() {
///     eprintln!("this run is slower than usual");
/// }
/// ```
#[inline]
pub fn is_on() -> bool {
    !OFF.load(Relaxed) && recorder().is_some()
}

#[cold]
fn recorder() -> Option<&'static Mutex<Recorder>> {
    let open = || {
        let path = std::env::var_os("GRID_TRACE").filter(|path| !path.is_empty());
        OFF.store(path.is_none(), Relaxed);
        Some(Mutex::new(Recorder { path: path?.into(), frames: 0, cells: 0 }))
    };
    RECORDER.get_or_init(open).as_ref()
}

impl Frame {
    #[doc(hidden)]
    pub fn record(self) {
        record(&self);
    }
}

fn record(frame: &Frame) {
    let Some(recorder) = recorder() else { return };
    let mut recorder = recorder.lock().unwrap_or_else(PoisonError::into_inner);
    if OFF.load(Relaxed) {
        return;
    }
    let cut = recorder.count(frame).map(Frame::cut);
    let written = recorder.append(cut.as_ref().unwrap_or(frame));
    OFF.store(cut.is_some() || written.is_err(), Relaxed);
    if let Err(error) = written {
        // The answer matters more than its pictures, so the solver goes on.
        let path = recorder.path.display();
        let _ = writeln!(io::stderr(), "warning: cannot write the trace to {path}: {error}");
    }
}

impl Recorder {
    /// Counts `frame`, and says why if it is one too many.
    fn count(&mut self, frame: &Frame) -> Option<String> {
        let shown = self.frames;
        self.frames += 1;
        self.cells += frame.drawn_cells();
        (self.frames > MOST_FRAMES || self.cells > MOST_CELLS).then(|| {
            format!(
                "Only the first {shown} frames are shown: a trace holds at most {MOST_FRAMES} \
                 frames and {MOST_CELLS} cells."
            )
        })
    }

    fn append(&self, frame: &Frame) -> io::Result<()> {
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        file.write_all(frame.json_line().as_bytes())
    }
}
