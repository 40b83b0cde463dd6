//! A program runs as a process group, and `wait4` measures it.

use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Instant;

use super::Usage;
use super::interrupt::KillOnInterrupt;

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    pub child: Child,
    pub started: Instant,
    /// Present until the process is reaped, after which its id may be another's.
    alive: Option<KillOnInterrupt>,
}

impl Process {
    pub fn spawn(command: &mut Command, stack: Option<u64>) -> io::Result<Self> {
        release_free_heap();
        // SAFETY: `prepare` makes system calls only, so it may run between `fork` and `exec`.
        unsafe { command.process_group(0).pre_exec(move || prepare(stack)) };
        let started = Instant::now();
        let child = command.spawn()?;
        let alive = Some(KillOnInterrupt::new(child.id().cast_signed()));
        Ok(Self { child, started, alive })
    }

    /// A function that blocks until the program has exited, and leaves it to be reaped.
    pub fn exit_waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let id = self.child.id();
        Ok(move || {
            let options = libc::WEXITED | libc::WNOWAIT;
            // SAFETY: `siginfo_t` is plain data, and lives through the call.
            let _ = retry(|| unsafe { libc::waitid(libc::P_PID, id as _, &mut zeroed(), options) });
        })
    }

    /// The bytes that are resident now.
    #[cfg(not(target_os = "macos"))]
    pub fn memory(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).ok()?;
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
            let written = libc::proc_pidinfo(self.id(), libc::PROC_PIDTASKINFO, 0, buffer, size);
            (written == size).then_some(info.pti_resident_size)
        }
    }

    /// Kills the descendants that have left the process group, where `/proc` lists them.
    pub fn kill_strays(&self) {
        let mut family = vec![self.id()];
        let mut visited = 0;
        while let Some(&parent) = family.get(visited) {
            visited += 1;
            let threads = std::fs::read_dir(format!("/proc/{parent}/task"));
            for thread in threads.into_iter().flatten().flatten() {
                let list = std::fs::read_to_string(thread.path().join("children"));
                let list = list.unwrap_or_default();
                family.extend(list.split_whitespace().flat_map(str::parse::<libc::pid_t>));
            }
        }
        for member in family {
            // SAFETY: the call takes no pointers.
            unsafe { libc::kill(member, libc::SIGKILL) };
        }
    }

    /// Kills whatever still runs, and reaps the program.
    pub fn finish(mut self) -> io::Result<Usage> {
        self.kill_and_reap()
    }

    fn kill_and_reap(&mut self) -> io::Result<Usage> {
        const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let mut status = 0;
        // SAFETY: `rusage` is plain data, and both pointers live through the call.
        let usage = unsafe {
            libc::killpg(self.id(), libc::SIGKILL);
            self.alive = None;
            let mut usage: libc::rusage = zeroed();
            retry(|| libc::wait4(self.id(), &mut status, 0, &mut usage))?;
            usage
        };
        let peak_memory = u64::try_from(usage.ru_maxrss).unwrap_or(0) * MAXRSS_UNIT;
        Ok(Usage { status: ExitStatus::from_raw(status), peak_memory })
    }

    fn id(&self) -> libc::pid_t {
        self.child.id().cast_signed()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.alive.is_some() {
            let _ = self.kill_and_reap();
        }
    }
}

/// Runs in the child. A limit that cannot be set is no reason not to run.
fn prepare(stack: Option<u64>) -> io::Result<()> {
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
        // No handler runs when xtask itself gets SIGKILL.
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    Ok(())
}

/// A forked child's peak memory starts at its parent's resident heap, freed parts included.
fn release_free_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointers, and is thread-safe.
    unsafe {
        libc::malloc_trim(0);
    }
}

fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// A file without a name, in memory where the system can do that.
pub fn scratch_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        if let descriptor @ 0.. = libc::memfd_create(c"input".as_ptr(), libc::MFD_CLOEXEC) {
            return Ok(std::os::fd::FromRawFd::from_raw_fd(descriptor));
        }
    }
    tempfile::tempfile()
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
