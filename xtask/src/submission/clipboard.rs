//! Copies text with the system's own tool. On X11 and Wayland the clipboard keeps its content only
//! while a process serves it, and those tools leave one running for that.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

/// Reads UTF-8 whatever the console's code page, which `clip.exe` does not.
const POWERSHELL: &[&str] = &[
    "powershell.exe",
    "-NoProfile",
    "-NonInteractive",
    "-Command",
    "[IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd() | Set-Clipboard",
];

/// The commands to try, in order.
const TOOLS: &[&[&str]] = if cfg!(target_os = "macos") {
    &[&["pbcopy"]]
} else if cfg!(windows) {
    &[POWERSHELL]
} else {
    // PowerShell is for WSL.
    &[&["wl-copy"], &["xclip", "-selection", "clipboard"], &["xsel", "-b", "-i"], POWERSHELL]
};

pub fn copy(text: &str) -> Result<()> {
    let mut complaints = Vec::new();
    for tool in TOOLS {
        match feed(tool, text) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => complaints.push(format!("{}: {error}", tool[0])),
        }
    }
    match TOOLS {
        _ if !complaints.is_empty() => bail!("{}", complaints.join("; ")),
        [only] => bail!("{} is not on the PATH", only[0]),
        _ => bail!("no clipboard tool is installed; install wl-clipboard, xclip or xsel"),
    }
}

fn feed(tool: &[&str], text: &str) -> io::Result<()> {
    // A file takes the place of a pipe, which the tool's background process would hold open.
    let mut stderr = tempfile::tempfile()?;
    let mut command = Command::new(tool[0]);
    if cfg!(target_os = "macos") {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    command.args(&tool[1..]).stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = command.stderr(stderr.try_clone()?).spawn()?;
    let written = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(text.as_bytes()));
    let status = child.wait()?;
    if status.success() {
        return written;
    }
    let mut complaint = Vec::new();
    stderr.rewind()?;
    stderr.read_to_end(&mut complaint)?;
    let first_line = String::from_utf8_lossy(&complaint).lines().next().map(String::from);
    Err(io::Error::other(first_line.unwrap_or_else(|| status.to_string())))
}
