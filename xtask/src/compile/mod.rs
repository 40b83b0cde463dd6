//! Builds libraries outside the user's Cargo workspace, and caches slow work.

mod libraries;
mod memo;

pub use libraries::{Libraries, Library, Order, Profile, Source, Store};
pub use memo::{Inputs, Memo};
