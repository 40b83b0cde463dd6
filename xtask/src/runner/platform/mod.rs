//! What std cannot do with a process: measure it, size its stack, and end all that it started.
//! This and `interrupt` hold the only `unsafe` code in xtask.
#![allow(unsafe_code)]

#[cfg(unix)]
mod calls;
#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use calls::scratch_file;
#[cfg(unix)]
pub use unix::{Process, crash_name};
#[cfg(windows)]
pub use windows::{Process, crash_name, scratch_file};

/// How a program is started, where the system has a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// By `fork`, so that the program gets limits of its own and its peak memory is exact.
    Measured,
    /// By `posix_spawn`, which is much faster but gives neither.
    Quick,
}

/// Tells whether a running program is computing or waiting.
#[derive(Clone, Copy)]
pub struct Activity {
    id: u32,
}

impl Activity {
    /// Only Linux is asked. Elsewhere every program counts as waiting.
    pub fn is_busy(self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.id));
        threads.into_iter().flatten().flatten().any(|thread| {
            let status = std::fs::read_to_string(thread.path().join("status"));
            status.is_ok_and(|status| status.contains("State:\tR"))
        })
    }
}

/// What a program has printed so far.
#[derive(Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// What the system says of a process that has ended.
pub struct Usage {
    pub status: std::process::ExitStatus,
    pub peak_memory: Option<u64>,
}

/// Stores an exit status as the number that the system gave.
pub mod raw_status {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;
    #[cfg(windows)]
    use std::os::windows::process::ExitStatusExt;
    use std::process::ExitStatus;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(status: &ExitStatus, to: S) -> Result<S::Ok, S::Error> {
        #[cfg(unix)]
        let raw = status.into_raw();
        #[cfg(windows)]
        let raw = status.code().unwrap_or_default().cast_unsigned();
        raw.serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<ExitStatus, D::Error> {
        Deserialize::deserialize(from).map(ExitStatus::from_raw)
    }
}

/// The rustc arguments that give a binary a stack of `bytes`, on systems that fix it when linking.
pub fn stack_link_args(bytes: u64) -> Vec<String> {
    // The most that Apple's linker takes on Arm.
    let bytes = bytes.min(512 << 20);
    if cfg!(target_os = "macos") {
        vec![format!("-Clink-arg=-Wl,-stack_size,{bytes:#x}")]
    } else if cfg!(target_env = "msvc") {
        vec![format!("-Clink-arg=/STACK:{bytes}")]
    } else if cfg!(windows) {
        vec![format!("-Clink-arg=-Wl,--stack,{bytes}")]
    } else {
        Vec::new()
    }
}
