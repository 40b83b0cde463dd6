//! Runs a Python script in forks of an interpreter that has already started.
//!
//! The other side is `fork_server.py`. It needs `fork`, so other systems start Python each time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::languages::CommandLine;
use crate::runner::{Ending, Limits, Run};

/// As many servers as there have been runs at one time.
pub struct WarmPython {
    launch: CommandLine,
    idle: Mutex<Vec<Server>>,
    /// Whether a server has failed, as one does on a script with a syntax error.
    is_broken: AtomicBool,
}

struct Server {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl WarmPython {
    pub fn new(launch: CommandLine) -> Self {
        Self { launch, idle: Mutex::default(), is_broken: AtomicBool::new(!cfg!(unix)) }
    }

    /// `None` means that the script must be started in the usual way.
    pub fn run(&self, arguments: &[String], input: &[u8], limits: &Limits) -> Option<Run> {
        if self.is_broken.load(Relaxed) {
            return None;
        }
        let idle = || self.idle.lock().expect("no holder panics");
        let server = idle().pop();
        let served =
            server.map_or_else(|| Server::start(&self.launch), Ok).and_then(|mut server| {
                let run = server.run(arguments, input, limits)?;
                idle().push(server);
                Ok(run)
            });
        served.inspect_err(|_| self.is_broken.store(true, Relaxed)).ok()
    }
}

impl Server {
    fn start(launch: &CommandLine) -> io::Result<Self> {
        let mut command = launch.command();
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { child, replies })
    }

    fn run(&mut self, arguments: &[String], input: &[u8], limits: &Limits) -> io::Result<Run> {
        let (started, memory) = (Instant::now(), limits.memory.unwrap_or(u64::MAX));
        let (time, arguments) = (limits.time.as_millis(), arguments.join(" "));
        let head = format!("{time} {memory} {} {} {arguments}\n", limits.output, input.len());
        let requests = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(&[head.as_bytes(), input].concat())?;

        let mut head = String::new();
        self.replies.read_line(&mut head)?;
        let [ending, status, stdout, stderr] = Vec::from_iter(head.split_whitespace())[..] else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        let (stdout, stderr) = (self.take(stdout)?, self.take(stderr)?);
        let ending = match ending {
            _ if stdout.len() as u64 > limits.output => Ending::OutputLimit,
            "time" => Ending::TimeLimit,
            "memory" => Ending::MemoryLimit,
            _ => Ending::Exited(exit_status(status.parse().map_err(io::Error::other)?)),
        };
        Ok(Run {
            ending,
            stdout,
            stderr,
            time: started.elapsed(),
            peak_memory: None,
            limits: *limits,
        })
    }

    fn take(&mut self, length: &str) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length.parse().map_err(io::Error::other)?];
        self.replies.read_exact(&mut bytes).map(|()| bytes)
    }
}

/// A server ends when its standard input does, which `wait` closes.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
fn exit_status(wait_status: i32) -> ExitStatus {
    std::os::unix::process::ExitStatusExt::from_raw(wait_status)
}

#[cfg(not(unix))]
fn exit_status(_: i32) -> ExitStatus {
    unreachable!("only Unix starts a server")
}
