//! Compiling outside the user's Cargo workspace: with a chosen toolchain, for a judge's platform,
//! and only once for the same inputs.

mod libraries;
mod memo;
mod platform;
mod toolchain;

pub use libraries::{Libraries, Library, Order, Profile, Source, Store};
pub use memo::{Inputs, Memo, get_or_try_init};
pub use platform::Platform;
pub use toolchain::{RustVersion, Toolchain};
