//! The `std` of a solver that runs as WebAssembly.
//!
//! On that target the real one has no streams, threads or clock, and cannot exit. This crate
//! re-exports all of it, replaces those parts with calls to the script around the module, and is
//! given to rustc as `--extern std`. So a solver needs no change.

pub use std::*;

pub mod io;
pub mod thread;
pub mod time;

/// What the script supplies.
mod host {
    #[link(wasm_import_module = "host")]
    extern "C" {
        pub fn read(buffer: *mut u8, capacity: usize) -> usize;
        pub fn write(stream: u32, bytes: *const u8, length: usize);
        pub fn exit(code: i32) -> !;
        pub fn milliseconds() -> f64;
    }
}

pub mod process {
    pub use std::process::*;

    pub fn exit(code: i32) -> ! {
        // SAFETY: the script ends the run.
        unsafe { crate::host::exit(code) }
    }
}

/// Newer compilers take the printing macros from the prelude, and older ones from the root.
pub mod prelude {
    pub mod v1 {
        pub use std::prelude::v1::*;

        pub use crate::{dbg, eprint, eprintln, option_env, print, println};
    }

    pub use self::{v1 as rust_2015, v1 as rust_2018};

    pub mod rust_2021 {
        pub use std::prelude::rust_2021::*;

        pub use crate::{dbg, eprint, eprintln, option_env, print, println};
    }

    // The real one of this name is missing before Rust 1.85.
    pub mod rust_2024 {
        pub use std::future::{Future, IntoFuture};

        pub use super::rust_2021::*;
    }
}

#[macro_export]
macro_rules! print {
    ($($format:tt)*) => { $crate::io::_print($crate::format_args!($($format)*)) };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($format:tt)*) => { $crate::io::_println($crate::format_args!($($format)*)) };
}

#[macro_export]
macro_rules! eprint {
    ($($format:tt)*) => { $crate::io::_eprint($crate::format_args!($($format)*)) };
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($format:tt)*) => { $crate::eprint!("{}\n", $crate::format_args!($($format)*)) };
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!() };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::eprintln!("{} = {:#?}", $crate::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}

/// A script is compiled on the user's machine, whose variables must not end up in it. The bundler
/// has already filled in those that Cargo sets.
#[macro_export]
macro_rules! option_env {
    ($name:expr $(,)?) => {
        $crate::option::Option::<&'static str>::None
    };
}

/// The script calls this before `main`, since a panic's message would be lost otherwise.
#[no_mangle]
extern "C" fn show_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        io::_eprint(format_args!("the solver {message}\n"));
        if ["overflow", "Overflow", "too large"].iter().any(|word| message.contains(word)) {
            io::_eprint(format_args!(
                "note: `usize` and `isize` have only 32 bits in a script; use `u64` or `i64` for \
                 large values, or a `wrapping_` method to wrap on purpose\n"
            ));
        }
    }));
}
