//! Cleans up when xtask is killed outright, which no signal handler can notice.
//!
//! A shell waits on a pipe that only xtask can write to, so its `read` returns when xtask has gone.
//! It then kills the process groups that are listed in a file which the two of them share, and
//! removes the temporary folder.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The list is the shell's standard output, since a `Command` can hand over only three files.
const SCRIPT: &str = r#"read nothing; read groups <&1; kill -s KILL -- $groups; rm -rf -- "$@""#;

/// How many process groups can be listed at once.
pub const SLOTS: usize = 1024;

/// Room for a minus sign, which means a group to `kill`, any process id, and a space.
const SLOT_WIDTH: usize = 12;

pub struct Watchdog {
    /// One line of slots, each of which is blank or names a group.
    list: File,
    /// Holds our end of the pipe open.
    shell: Child,
}

impl Watchdog {
    pub fn start(temporary_folder: Option<&Path>) -> io::Result<Self> {
        let list = tempfile::tempfile()?;
        list.write_all_at(" ".repeat(SLOTS * SLOT_WIDTH).as_bytes(), 0)?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "watchdog"]).args(temporary_folder).env_clear();
        shell.stdin(Stdio::piped()).stdout(list.try_clone()?).stderr(Stdio::null());
        // In a group of its own, it survives a signal that is sent to xtask's whole group.
        Ok(Self { list, shell: shell.process_group(0).spawn()? })
    }

    pub fn id(&self) -> libc::pid_t {
        self.shell.id().cast_signed()
    }

    /// Lists `group` in `slot`, or empties the slot.
    pub fn set(&self, slot: usize, group: Option<libc::pid_t>) {
        let entry = group.map(|group| format!("-{group}")).unwrap_or_default();
        let entry = format!("{entry:SLOT_WIDTH$}");
        // The file has its full size already, so this write needs no room that could run out.
        let _ = self.list.write_all_at(entry.as_bytes(), (slot * SLOT_WIDTH) as u64);
    }
}
