//! A program runs in a job object, which Windows kills when xtask lets go of it or ends.

use std::io;
use std::mem::zeroed;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::ptr::null;
use std::time::Instant;

pub use tempfile::tempfile as scratch_file;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_ILLEGAL_INSTRUCTION, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};

use super::Usage;

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    pub child: Child,
    pub started: Instant,
    job: OwnedHandle,
}

impl Process {
    /// The stack's size is part of the binary here.
    pub fn spawn(command: &mut Command, _stack: Option<u64>) -> io::Result<Self> {
        let job = new_job()?;
        let child = command.spawn()?;
        // SAFETY: both handles are open. This fails for a program that has already ended.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        Ok(Self { child, started: Instant::now(), job })
    }

    /// A function that blocks until the program has exited.
    pub fn exit_waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let process = self.child.as_handle().try_clone_to_owned()?;
        Ok(move || {
            // SAFETY: the closure owns the handle.
            unsafe { WaitForSingleObject(process.as_raw_handle(), INFINITE) };
        })
    }

    /// The most bytes that have been resident.
    pub fn memory(&self) -> Option<u64> {
        let size = size_of::<PROCESS_MEMORY_COUNTERS>() as u32;
        // SAFETY: the handle is open, and `counters` is plain data of the size that is passed.
        unsafe {
            let mut counters: PROCESS_MEMORY_COUNTERS = zeroed();
            let done = K32GetProcessMemoryInfo(self.child.as_raw_handle(), &mut counters, size);
            (done != 0).then_some(counters.PeakWorkingSetSize as u64)
        }
    }

    /// Kills every descendant: none can leave the job.
    pub fn kill_strays(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Kills whatever still runs, and reaps the program.
    pub fn finish(mut self) -> io::Result<Usage> {
        self.kill_strays();
        let _ = self.child.kill();
        Ok(Usage { status: self.child.wait()?, peak_memory: self.memory().unwrap_or(0) })
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    let size = size_of::<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>() as u32;
    // SAFETY: nothing else owns the new handle, and `limits` is plain data of the size passed.
    unsafe {
        let job = HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null()));
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = zeroed();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, limits) = (JobObjectExtendedLimitInformation, (&raw const limits).cast());
        match SetInformationJobObject(job.as_raw_handle(), class, limits, size) {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(job),
        }
    }
}

/// The name of the exception that ended a program.
pub fn crash_name(status: ExitStatus) -> Option<&'static str> {
    Some(match status.code()? {
        STATUS_ACCESS_VIOLATION => "STATUS_ACCESS_VIOLATION",
        STATUS_ILLEGAL_INSTRUCTION => "STATUS_ILLEGAL_INSTRUCTION",
        STATUS_STACK_BUFFER_OVERRUN => "STATUS_STACK_BUFFER_OVERRUN (abort)",
        STATUS_STACK_OVERFLOW => "STATUS_STACK_OVERFLOW",
        _ => return None,
    })
}
