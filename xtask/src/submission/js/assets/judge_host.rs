//! Input and output for a solver that runs as WebAssembly, where `std`'s streams lead nowhere.
//! The script around the module supplies both imports.

use std::io::{self, Read, Write};

#[link(wasm_import_module = "host")]
extern "C" {
    fn read(buffer: *mut u8, capacity: usize) -> usize;
    fn write(stream: u32, bytes: *const u8, length: usize);
}

struct Input;

struct Output {
    stream: u32,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the script writes at most `capacity` bytes.
        Ok(unsafe { read(buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the script only copies these bytes.
        unsafe { write(self.stream, bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn stdin() -> impl Read {
    Input
}

pub fn stdout() -> impl Write {
    Output { stream: 1 }
}

pub fn stderr() -> impl Write {
    Output { stream: 2 }
}

/// The script calls this before `main`, since a panic's message would be lost otherwise.
#[no_mangle]
pub extern "C" fn show_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(stderr(), "the solver {panic}");
    }));
}
