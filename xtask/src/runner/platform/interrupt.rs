//! Ends the running programs when xtask is interrupted. Each has a process group of its own, so
//! the terminal's Ctrl-C does not reach them.

use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

/// A fixed table, because a signal handler can take no lock. Zero marks a free slot.
static GROUPS: [AtomicI32; 1024] = [const { AtomicI32::new(0) }; 1024];

/// While this lives, an interrupt kills a process group.
pub struct KillOnInterrupt(Option<&'static AtomicI32>);

impl KillOnInterrupt {
    pub fn new(group: libc::pid_t) -> Self {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(install_handlers);
        Self(GROUPS.iter().find(|slot| slot.compare_exchange(0, group, SeqCst, SeqCst).is_ok()))
    }
}

impl Drop for KillOnInterrupt {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, SeqCst);
        }
    }
}

fn install_handlers() {
    let handler = kill_groups_and_die as extern "C" fn(libc::c_int) as libc::sighandler_t;
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT, libc::SIGHUP] {
        // SAFETY: the handler only reads atomics and calls async-signal-safe functions.
        unsafe {
            // `nohup` asks that a hang-up be ignored.
            if libc::signal(signal, handler) == libc::SIG_IGN && signal == libc::SIGHUP {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

extern "C" fn kill_groups_and_die(signal: libc::c_int) {
    // SAFETY: these calls take no pointers, and are async-signal-safe.
    unsafe {
        for group in GROUPS.iter().map(|slot| slot.load(SeqCst)).filter(|&group| group != 0) {
            libc::killpg(group, libc::SIGKILL);
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
