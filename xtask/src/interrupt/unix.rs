//! Signals, and the programs that must end with xtask. A solver has a process group of its own, so
//! the terminal's Ctrl-C does not reach it.
#![allow(unsafe_code)]

use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fs, io, ptr, thread};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, pid_t};
use signal_hook::iterator::Signals;

use super::watchdog::{SLOTS, Watchdog};
use super::{SIGNAL, TEMPORARY_FOLDER, postpone};

/// The process groups that are running. The watchdog has each in the same slot.
static GROUPS: Mutex<[Option<pid_t>; SLOTS]> = Mutex::new([None; SLOTS]);
static WATCHDOG: OnceLock<Watchdog> = OnceLock::new();

/// While this lives, the end of xtask kills a process group.
pub struct KillOnInterrupt {
    /// The group's place in [`GROUPS`], unless that was full.
    slot: Option<usize>,
}

impl KillOnInterrupt {
    /// Starts a command that leads its own process group.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let _until_listed = postpone();
        let child = command.spawn()?;
        let mut groups = groups();
        let slot = groups.iter().position(Option::is_none);
        if let Some(slot) = slot {
            list(&mut *groups, slot, Some(child.id().cast_signed()));
        }
        drop(groups);
        Ok((child, Self { slot }))
    }
}

impl Drop for KillOnInterrupt {
    fn drop(&mut self) {
        // If an interrupt killed the program, this never returns, so it is not judged as a crash.
        let _until_unlisted = postpone();
        if let Some(slot) = self.slot {
            list(&mut *groups(), slot, None);
        }
    }
}

fn groups() -> MutexGuard<'static, [Option<pid_t>; SLOTS]> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn list(groups: &mut [Option<pid_t>], slot: usize, group: Option<pid_t>) {
    groups[slot] = group;
    if let Some(watchdog) = WATCHDOG.get() {
        watchdog.set(slot, group);
    }
}

pub(super) fn listen() {
    let signals = [SIGINT, SIGTERM, SIGQUIT, SIGHUP].into_iter();
    // `nohup` asks that a hang-up be ignored.
    let signals = Vec::from_iter(signals.filter(|&signal| signal != SIGHUP || !is_ignored(signal)));
    // The handler itself records the signal. Ctrl-C ends a running compiler too, and that must not
    // be remembered as a failure before the thread below has woken.
    for &signal in &signals {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
    }
    if let Ok(mut signals) = Signals::new(signals) {
        thread::spawn(move || signals.forever().for_each(|_| drop(postpone())));
    }
}

fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Programs still run if it cannot be started.
pub(super) fn start_watchdog() {
    if let Ok(watchdog) = Watchdog::start(TEMPORARY_FOLDER.get().map(AsRef::as_ref)) {
        WATCHDOG.get_or_init(|| watchdog);
    }
}

/// Kills the solvers. A compiler is asked to end, so that it removes its own temporary files.
pub(super) fn stop_programs() {
    let watchdog = WATCHDOG.get().map(Watchdog::id);
    let programs = descendants(std::process::id().cast_signed());
    // SAFETY: these calls take no pointers.
    unsafe {
        for &group in groups().iter().flatten() {
            libc::killpg(group, SIGKILL);
        }
        for program in programs.into_iter().filter(|&id| Some(id) != watchdog) {
            libc::kill(program, SIGTERM);
        }
    }
}

/// Ends xtask by the signal, so that a shell or a script sees why.
pub(super) fn exit(signal: usize) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal as libc::c_int);
    std::process::exit(128 + signal as i32)
}

/// The processes that `ancestor` started, and theirs, where `/proc` lists them.
pub fn descendants(ancestor: pid_t) -> Vec<pid_t> {
    let (mut found, mut waiting) = (Vec::new(), vec![ancestor]);
    while let Some(parent) = waiting.pop() {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            let children = Vec::from_iter(list.split_whitespace().flat_map(str::parse::<pid_t>));
            waiting.extend(&children);
            found.extend(children);
        }
    }
    found
}
