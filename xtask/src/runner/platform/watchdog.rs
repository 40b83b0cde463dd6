//! Ends the running programs when xtask is killed outright, which no signal handler can notice.
//!
//! A shell waits on a pipe that only xtask can write to, so its `read` returns when xtask has gone.
//! It then kills the process groups that are listed in a file which the two of them share.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::calls::scratch_file;

/// The list is the shell's standard output, since a `Command` can hand over only three files.
const SCRIPT: &str = "read nothing; read groups <&1; kill -s KILL -- $groups";

/// Room for a minus sign, which means a group to `kill`, any process id, and a space.
const SLOT_WIDTH: usize = 12;

pub struct Watchdog {
    /// One line of slots, each of which is blank or names a group.
    list: File,
    /// Holds our end of the pipe open.
    _shell: Child,
}

impl Watchdog {
    pub fn start(slots: usize) -> io::Result<Self> {
        let list = scratch_file()?;
        list.write_all_at(" ".repeat(slots * SLOT_WIDTH).as_bytes(), 0)?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).env_clear();
        shell.stdin(Stdio::piped()).stdout(list.try_clone()?).stderr(Stdio::null());
        // In a group of its own, it survives a signal that is sent to xtask's whole group.
        Ok(Self { list, _shell: shell.process_group(0).spawn()? })
    }

    /// Lists `group` in `slot`, or empties the slot.
    pub fn set(&self, slot: usize, group: Option<libc::pid_t>) {
        let entry = group.map(|group| format!("-{group}")).unwrap_or_default();
        let entry = format!("{entry:SLOT_WIDTH$}");
        // The file has its full size already, so this write needs no room that could run out.
        let _ = self.list.write_all_at(entry.as_bytes(), (slot * SLOT_WIDTH) as u64);
    }
}
