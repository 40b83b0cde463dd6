//! Two small wrappers around Unix system calls, which several files here use.

use std::fs::File;
use std::io;

/// Makes a system call again for as long as a signal interrupts it.
pub fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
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
