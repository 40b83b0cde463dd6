//! `bundle` and `judges`, as users run them.

#[path = "../support/mod.rs"]
mod support;
