//! A program runs in a job object, which Windows kills when xtask lets go of it or ends.

use std::io::{self, Read};
use std::mem::zeroed;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::ptr::null;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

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

use super::{Activity, Output, Start, Usage};

/// A running program. Dropping it kills the program and all that it started.
pub struct Process {
    pub started: Instant,
    child: Child,
    job: OwnedHandle,
    events: Receiver<Event>,
}

/// Anonymous pipes cannot be polled here, so a thread waits for each of these.
enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exited,
}

impl Process {
    /// Windows takes the stack's size from the binary, and has only one way to start a program.
    pub fn spawn(command: &mut Command, _stack: Option<u64>, _: Start) -> io::Result<Self> {
        let job = new_job()?;
        let mut child = command.spawn()?;
        let started = Instant::now();
        // SAFETY: both handles are open. This fails for a program that has already ended.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        let (sender, events) = mpsc::sync_channel(16);
        forward(child.stdout.take(), Event::Stdout, sender.clone())?;
        forward(child.stderr.take(), Event::Stderr, sender.clone())?;
        let process = child.as_handle().try_clone_to_owned()?;
        thread::Builder::new().spawn(move || {
            // SAFETY: the closure owns the handle.
            unsafe { WaitForSingleObject(process.as_raw_handle(), INFINITE) };
            let _ = sender.send(Event::Exited);
        })?;
        Ok(Self { started, child, job, events })
    }

    pub fn activity(&self) -> Activity {
        Activity { id: self.child.id() }
    }

    /// Waits for the program's exit, for more of its `output` or for `time`, whichever is first.
    pub fn has_exited_within(&mut self, time: Duration, output: &mut Output) -> io::Result<bool> {
        Ok(matches!(self.receive(time, output), Some(Event::Exited)))
    }

    fn receive(&self, time: Duration, output: &mut Output) -> Option<Event> {
        let event = self.events.recv_timeout(time).ok()?;
        match &event {
            Event::Stdout(bytes) => output.stdout.extend(bytes),
            Event::Stderr(bytes) => output.stderr.extend(bytes),
            Event::Exited => {}
        }
        Some(event)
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

    /// Kills whatever still runs, reaps the program, and adds the rest of its `output`.
    pub fn finish(mut self, output: &mut Output) -> io::Result<Usage> {
        self.kill_strays();
        let _ = self.child.kill();
        // The channel closes when all three threads are done.
        while self.receive(Duration::from_secs(1), output).is_some() {}
        Ok(Usage { status: self.child.wait()?, peak_memory: self.memory() })
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    events: SyncSender<Event>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let mut chunk = vec![0; 64 << 10];
    let thread = thread::Builder::new().spawn(move || {
        while let Ok(length @ 1..) = pipe.read(&mut chunk)
            && events.send(event(chunk[..length].to_vec())).is_ok()
        {}
    });
    thread.map(drop)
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
