//! Ends xtask cleanly on Ctrl-C, SIGTERM or a closed terminal.
//!
//! Writes that belong together [`postpone`] the end until they are done. Then the programs that
//! xtask started are stopped, and its temporary files are removed. Those all lie in one folder,
//! which [`guard`] makes the default of the `tempfile` crate.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod watchdog;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, thread};

#[cfg(unix)]
use self::unix as system;
#[cfg(unix)]
pub use self::unix::{KillOnInterrupt, descendants};

/// The number of the signal that has come, or zero.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many [`Postponed`] there are. The thread that ends xtask never unlocks this, so no other
/// thread can begin a write or start a program meanwhile.
static POSTPONED: Mutex<usize> = Mutex::new(0);
static TEMPORARY_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Dropping this removes the temporary folder, or ends xtask if an interrupt has come.
pub struct Guard(());

/// Handles interrupts from now on. It is called once, before a command starts.
pub fn guard() -> Guard {
    let _until_ready = postpone();
    system::listen();
    // Where this fails, so does the first command that needs a temporary file, with its own message.
    if let Ok(folder) = tempfile::Builder::new().prefix("xtask-").tempdir() {
        let folder = TEMPORARY_FOLDER.get_or_init(|| folder.keep());
        let _ = tempfile::env::override_temp_dir(folder);
    }
    #[cfg(unix)]
    unix::start_watchdog();
    Guard(())
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _until_removed = postpone();
        remove_temporary_folder();
    }
}

/// While this lives, an interrupt waits.
#[must_use = "dropping it lets an interrupt through"]
pub struct Postponed(());

/// Holds off an interrupt until the result is dropped. If one is due already, xtask ends here.
pub fn postpone() -> Postponed {
    *end_if_due(lock()) += 1;
    Postponed(())
}

impl Drop for Postponed {
    fn drop(&mut self) {
        let mut postponed = lock();
        *postponed -= 1;
        drop(end_if_due(postponed));
    }
}

fn lock() -> MutexGuard<'static, usize> {
    POSTPONED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end_if_due(postponed: MutexGuard<'static, usize>) -> MutexGuard<'static, usize> {
    let signal = SIGNAL.load(Ordering::SeqCst);
    if signal == 0 || *postponed > 0 {
        return postponed;
    }
    system::stop_programs();
    remove_temporary_folder();
    system::exit(signal)
}

fn remove_temporary_folder() {
    const ATTEMPTS: u32 = 20;
    let Some(folder) = TEMPORARY_FOLDER.get() else { return };
    // A compiler that is just ending may still add a file.
    for _ in 0..ATTEMPTS {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(windows)]
mod system {
    use super::{Ordering, SIGNAL, postpone};

    pub fn listen() {
        const SIGINT: usize = 2;
        let _ = ctrlc::set_handler(|| {
            SIGNAL.store(SIGINT, Ordering::SeqCst);
            drop(postpone());
        });
    }

    /// The console sends Ctrl-C to every program, and a solver's job object ends with xtask.
    pub fn stop_programs() {}

    pub fn exit(signal: usize) -> ! {
        std::process::exit(128 + signal as i32)
    }
}
