//! The standard streams, on the script's `read` and `write`.

pub use std::io::*;

use std::fmt::Arguments;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, OnceLock};

use crate::host;

/// A call to the script costs as much as copying hundreds of bytes, so output is gathered.
const OUTPUT_CHUNK: usize = 1 << 16;

static INPUT: OnceLock<Mutex<BufReader<HostInput>>> = OnceLock::new();
static OUTPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[derive(Debug)]
struct HostInput;

impl Read for HostInput {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        // SAFETY: the script writes at most `buffer.len()` bytes.
        Ok(unsafe { host::read(buffer.as_mut_ptr(), buffer.len()) })
    }
}

#[derive(Debug)]
pub struct Stdin(());

#[derive(Debug)]
pub struct StdinLock<'a>(MutexGuard<'a, BufReader<HostInput>>);

pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(locked(INPUT.get_or_init(|| Mutex::new(BufReader::new(HostInput)))))
    }

    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for &Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for StdinLock<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.read(buffer)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.0.consume(length);
    }
}

/// Defines an output stream. There is one thread, so its lock holds nothing.
macro_rules! output_stream {
    ($open:ident, $Stream:ident, $Lock:ident, $send:ident) => {
        #[derive(Debug)]
        pub struct $Stream(());

        #[derive(Debug)]
        pub struct $Lock<'a>(PhantomData<&'a ()>);

        pub fn $open() -> $Stream {
            $Stream(())
        }

        impl $Stream {
            pub fn lock(&self) -> $Lock<'static> {
                $Lock(PhantomData)
            }
        }

        output_stream!($send: $Stream, &$Stream, $Lock<'_>);
    };
    ($send:ident: $($Writer:ty),*) => {$(
        impl Write for $Writer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                $send(bytes);
                Ok(bytes.len())
            }

            // Nobody reads the output before the run has ended.
            fn flush(&mut self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

// A name from a macro cannot replace one from a glob, unless it is imported by name.
pub use streams::{stderr, stdout, Stderr, StderrLock, Stdout, StdoutLock};

mod streams {
    use super::{send_error, send_output, PhantomData, Result, Write};

    output_stream!(stdout, Stdout, StdoutLock, send_output);
    output_stream!(stderr, Stderr, StderrLock, send_error);
}

fn send_output(bytes: &[u8]) {
    let mut gathered = locked(&OUTPUT);
    if gathered.len() + bytes.len() <= OUTPUT_CHUNK {
        return gathered.extend_from_slice(bytes);
    }
    send(1, &gathered);
    gathered.clear();
    send(1, bytes);
}

fn send_error(bytes: &[u8]) {
    send(2, bytes);
}

fn send(stream: u32, bytes: &[u8]) {
    // SAFETY: the script only copies these bytes.
    unsafe { host::write(stream, bytes.as_ptr(), bytes.len()) }
}

/// The script calls this when the run has ended, in whatever way.
#[no_mangle]
extern "C" fn flush_output() {
    if let Ok(gathered) = OUTPUT.try_lock() {
        send(1, &gathered);
    }
}

/// A panic ends the run, so no lock is ever poisoned.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// The real trait cannot be implemented outside std.
pub trait IsTerminal {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl IsTerminal for Stdin {}
impl IsTerminal for StdinLock<'_> {}
impl IsTerminal for Stdout {}
impl IsTerminal for StdoutLock<'_> {}
impl IsTerminal for Stderr {}
impl IsTerminal for StderrLock<'_> {}
impl IsTerminal for std::fs::File {}

#[doc(hidden)]
pub fn _print(text: Arguments) {
    let _ = stdout().write_fmt(text);
}

#[doc(hidden)]
pub fn _println(text: Arguments) {
    _print(text);
    send_output(b"\n");
}

#[doc(hidden)]
pub fn _eprint(text: Arguments) {
    send_error(text.to_string().as_bytes());
}
