//! Waits for a program's output and for its exit in one `poll`, so that the program never blocks on
//! a full pipe and its exit is noticed at once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

use super::Output;
use super::calls::retry;

/// A pipe is `None` once it has ended.
#[derive(Default)]
pub struct Pipes {
    stdout: Option<File>,
    stderr: Option<File>,
    /// Becomes readable when the program exits.
    exit: Option<File>,
}

/// Which of the [`Pipes`] were ready to be read.
struct Ready {
    output: bool,
    exit: bool,
}

impl Pipes {
    pub fn of(child: Child) -> io::Result<Self> {
        Ok(Self {
            exit: Some(exit_notice(child.id())?.into()),
            stdout: child.stdout.map(|pipe| OwnedFd::from(pipe).into()),
            stderr: child.stderr.map(|pipe| OwnedFd::from(pipe).into()),
        })
    }

    pub fn has_exited_within(&mut self, time: Duration, output: &mut Output) -> io::Result<bool> {
        Ok(self.poll(time, output)?.exit)
    }

    /// Reads what an ended program left in its pipes. A process that escaped its group may hold
    /// them open and go on writing, so this neither waits nor reads more than a pipe can hold.
    pub fn drain(&mut self, output: &mut Output) -> io::Result<()> {
        const MOST_READS: usize = 64;
        for _ in 0..MOST_READS {
            if !self.poll(Duration::ZERO, output)?.output {
                break;
            }
        }
        Ok(())
    }

    fn poll(&mut self, time: Duration, output: &mut Output) -> io::Result<Ready> {
        let mut polled = [&self.stdout, &self.stderr, &self.exit].map(|file| libc::pollfd {
            // `poll` passes over a negative descriptor.
            fd: file.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        let milliseconds = time.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
        // SAFETY: the array has the length that is passed, and lives through the call.
        retry(|| unsafe { libc::poll(polled.as_mut_ptr(), polled.len() as _, milliseconds) })?;
        let [stdout, stderr, exit] = polled.map(|file| file.revents != 0);
        if stdout {
            read_once(&mut self.stdout, &mut output.stdout)?;
        }
        if stderr {
            read_once(&mut self.stderr, &mut output.stderr)?;
        }
        Ok(Ready { output: stdout || stderr, exit })
    }
}

fn read_once(pipe: &mut Option<File>, bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut chunk = [0; 32 << 10];
    match pipe.as_mut().map(|pipe| pipe.read(&mut chunk)).transpose()? {
        Some(length @ 1..) => bytes.extend_from_slice(&chunk[..length]),
        _ => *pipe = None,
    }
    Ok(())
}

/// A descriptor that becomes readable when the child `id` exits, which is left to be reaped.
fn exit_notice(id: u32) -> io::Result<OwnedFd> {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointers, and nothing else owns the new descriptor.
    unsafe {
        if let descriptor @ 0.. = libc::syscall(libc::SYS_pidfd_open, id, 0) {
            return Ok(std::os::fd::FromRawFd::from_raw_fd(descriptor as _));
        }
    }
    exit_notice_by_thread(id)
}

fn exit_notice_by_thread(id: u32) -> io::Result<OwnedFd> {
    let (notice, mut writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        let options = libc::WEXITED | libc::WNOWAIT;
        // SAFETY: `siginfo_t` is plain data, and lives through the call.
        let wait =
            || unsafe { libc::waitid(libc::P_PID, id as _, &mut std::mem::zeroed(), options) };
        let _ = retry(wait);
        // Closing would not do: on macOS a program started meanwhile can inherit this end.
        let _ = writer.write_all(b"!");
    })?;
    Ok(notice.into())
}

#[cfg(test)]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    /// macOS and old Linux kernels have no `pidfd_open`, so they rely on this.
    #[test]
    fn a_thread_notices_the_exit_and_leaves_the_status() {
        let mut cat = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let exit = Some(exit_notice_by_thread(cat.id()).unwrap().into());
        let mut pipes = Pipes { exit, ..Pipes::default() };
        let mut exits_within =
            |time| pipes.has_exited_within(time, &mut Output::default()).unwrap();
        assert!(!exits_within(Duration::from_millis(20)));
        drop(cat.stdin.take());
        assert!(exits_within(Duration::from_secs(100)));
        assert!(cat.wait().unwrap().success());
    }
}
