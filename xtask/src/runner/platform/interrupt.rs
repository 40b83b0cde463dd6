//! Ends the running programs when xtask is interrupted. Each has a process group of its own, so
//! the terminal's Ctrl-C does not reach them.

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{LazyLock, Once};

use super::watchdog::Watchdog;

/// The process groups that are running. It is a fixed table of atomics, because a signal handler
/// can take no lock. Zero marks a free slot.
static GROUPS: [AtomicI32; 1024] = [const { AtomicI32::new(0) }; 1024];
/// How many programs are being started, and so are not in the table yet.
static STARTING: AtomicI32 = AtomicI32::new(0);
/// The signal that has come, or zero.
static INTERRUPT: AtomicI32 = AtomicI32::new(0);

/// The watchdog has its own copy of [`GROUPS`]. If it cannot be started, programs still run without it.
static WATCHDOG: LazyLock<Option<Watchdog>> = LazyLock::new(|| Watchdog::start(GROUPS.len()).ok());

/// While this lives, the end of xtask kills a process group.
pub struct KillOnInterrupt {
    /// The group's place in [`GROUPS`], unless that was full.
    slot: Option<usize>,
}

impl KillOnInterrupt {
    /// Starts a command that leads its own process group.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(install_handlers);
        let watchdog = WATCHDOG.as_ref();
        STARTING.fetch_add(1, SeqCst);
        let started = (INTERRUPT.load(SeqCst) == 0).then(|| {
            let child = command.spawn()?;
            let group = child.id().cast_signed();
            let claim = |slot: &AtomicI32| slot.compare_exchange(0, group, SeqCst, SeqCst).is_ok();
            let slot = GROUPS.iter().position(claim);
            if let (Some(watchdog), Some(slot)) = (watchdog, slot) {
                watchdog.set(slot, Some(group));
            }
            Ok((child, Self { slot }))
        });
        STARTING.fetch_sub(1, SeqCst);
        match (started, INTERRUPT.load(SeqCst)) {
            (Some(started), 0) => started,
            // An interrupt came meanwhile. Keeping the guard keeps the new group in the table.
            (_still_in_the_table, signal) => {
                on_interrupt(signal);
                // Another thread is still starting a program, and will end xtask.
                loop {
                    std::thread::park();
                }
            }
        }
    }
}

impl Drop for KillOnInterrupt {
    fn drop(&mut self) {
        if let Some(slot) = self.slot {
            if let Some(watchdog) = WATCHDOG.as_ref() {
                watchdog.set(slot, None);
            }
            GROUPS[slot].store(0, SeqCst);
        }
        // A program that the interrupt killed must not be judged as one that crashed.
        while INTERRUPT.load(SeqCst) != 0 {
            std::thread::park();
        }
    }
}

fn install_handlers() {
    let handler = on_interrupt as extern "C" fn(libc::c_int) as libc::sighandler_t;
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT, libc::SIGHUP] {
        // SAFETY: the handler only uses atomics and calls async-signal-safe functions.
        unsafe {
            // `nohup` asks that a hang-up be ignored.
            if libc::signal(signal, handler) == libc::SIG_IGN && signal == libc::SIGHUP {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// Kills every group and then xtask, or leaves that to the last thread that is starting a program.
extern "C" fn on_interrupt(signal: libc::c_int) {
    INTERRUPT.store(signal, SeqCst);
    if STARTING.load(SeqCst) > 0 {
        return;
    }
    // SAFETY: these calls take no pointers, and are async-signal-safe.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        for group in GROUPS.iter().map(|slot| slot.load(SeqCst)).filter(|&group| group != 0) {
            libc::killpg(group, libc::SIGKILL);
        }
        libc::raise(signal);
    }
}
