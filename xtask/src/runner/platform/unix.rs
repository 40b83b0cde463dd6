//! A program runs as a process group, and `wait4` measures it.

use std::io;
use std::mem::zeroed;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::calls::retry;
use super::pipes::Pipes;
use super::{Activity, Output, Start, Usage};
use crate::interrupt::{KillOnInterrupt, descendants};

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    pub started: Instant,
    id: libc::pid_t,
    start: Start,
    pipes: Pipes,
    /// Present until the process is reaped. After that, another process may get its id.
    alive: Option<KillOnInterrupt>,
}

impl Process {
    pub fn spawn(command: &mut Command, stack: Option<u64>, start: Start) -> io::Result<Self> {
        match start {
            Start::Measured => {
                release_free_heap();
                // SAFETY: it makes system calls only, so it may run between `fork` and `exec`.
                unsafe { command.pre_exec(move || prepare_child(stack)) };
            }
            // `posix_spawn` runs no code of ours in the child, which inherits our limits instead.
            Start::Quick => set_own_limits(stack),
        }
        let started = Instant::now();
        let (child, alive) = KillOnInterrupt::spawn(command.process_group(0))?;
        let id = child.id().cast_signed();
        let mut process = Self { started, id, start, pipes: Pipes::default(), alive: Some(alive) };
        process.pipes = Pipes::of(child)?;
        Ok(process)
    }

    pub fn activity(&self) -> Activity {
        Activity { id: self.id.cast_unsigned() }
    }

    /// Waits for the program's exit, for more of its `output` or for `time`, whichever is first.
    pub fn has_exited_within(&mut self, time: Duration, output: &mut Output) -> io::Result<bool> {
        self.pipes.has_exited_within(time, output)
    }

    /// The bytes that are resident now.
    #[cfg(not(target_os = "macos"))]
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id)).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }

    /// The bytes that are resident now.
    #[cfg(target_os = "macos")]
    pub fn memory(&self) -> Option<u64> {
        let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
        // SAFETY: `info` is plain data of the size that is passed.
        unsafe {
            let mut info: libc::proc_taskinfo = zeroed();
            let buffer = (&raw mut info).cast();
            let written = libc::proc_pidinfo(self.id, libc::PROC_PIDTASKINFO, 0, buffer, size);
            (written == size).then_some(info.pti_resident_size)
        }
    }

    /// Kills the descendants that have left the process group, where `/proc` lists them.
    pub fn kill_strays(&self) {
        for member in [self.id].into_iter().chain(descendants(self.id)) {
            // SAFETY: the call takes no pointers.
            unsafe { libc::kill(member, libc::SIGKILL) };
        }
    }

    /// Kills whatever still runs, reaps the program, and adds the rest of its `output`.
    pub fn finish(mut self, output: &mut Output) -> io::Result<Usage> {
        let usage = self.kill_and_reap()?;
        self.pipes.drain(output)?;
        Ok(usage)
    }

    fn kill_and_reap(&mut self) -> io::Result<Usage> {
        const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let mut status = 0;
        // SAFETY: `rusage` is plain data, and each pointer lives through its call.
        let (its, ours) = unsafe {
            libc::killpg(self.id, libc::SIGKILL);
            self.alive = None;
            let [mut its, mut ours]: [libc::rusage; 2] = zeroed();
            retry(|| libc::wait4(self.id, &mut status, 0, &mut its))?;
            if self.start == Start::Quick {
                libc::getrusage(libc::RUSAGE_SELF, &mut ours);
            }
            (its.ru_maxrss, ours.ru_maxrss)
        };
        // After a quick start, Linux reports the larger of xtask's peak and the program's.
        let peak_memory = (its > ours).then(|| its as u64 * MAXRSS_UNIT);
        Ok(Usage { status: ExitStatus::from_raw(status), peak_memory })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.alive.is_some() {
            let _ = self.kill_and_reap();
        }
    }
}

fn prepare_child(stack: Option<u64>) -> io::Result<()> {
    set_own_limits(stack);
    // This covers the moment between the program's start and the watchdog's learning of it.
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    Ok(())
}

/// A limit that cannot be set is no reason not to run.
fn set_own_limits(stack: Option<u64>) {
    // SAFETY: `rlimit` is plain data, and each pointer lives through its call.
    unsafe {
        // Writing the core of a large crash would take longer than the time limit.
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        let mut limit: libc::rlimit = zeroed();
        if let Some(bytes) = stack
            && libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0
        {
            limit.rlim_cur = limit.rlim_max.min(bytes as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
    }
}

/// Returns freed heap to the system. A forked child's peak memory would otherwise include it.
fn release_free_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointers, and is thread-safe.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The name of the signal that ended a program.
pub fn crash_name(status: ExitStatus) -> Option<&'static str> {
    Some(match status.signal()? {
        libc::SIGABRT => "SIGABRT (abort)",
        libc::SIGBUS => "SIGBUS (bad memory access)",
        libc::SIGFPE => "SIGFPE (arithmetic error)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGKILL => "SIGKILL (killed)",
        libc::SIGSEGV => "SIGSEGV (segmentation fault)",
        // The status itself names the rarer ones.
        _ => return None,
    })
}
