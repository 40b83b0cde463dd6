//! A stand-in for `OnceLock::get_or_try_init`, which is not stable yet.

use std::sync::OnceLock;

use anyhow::Result;

/// The value in `cell`, which `make` computes the first time. A failure is not remembered.
pub fn get_or_try_init<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
