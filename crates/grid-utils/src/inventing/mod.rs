//! Lets `cargo xtask stress` invent an input while `parse` reads it. Only that command turns this
//! feature on, so no other build and no bundle holds any of it.
//!
//! Just before each read, a hook tells xtask what is about to be read, and puts xtask's reply
//! before the scanner. The usual code then takes that value, so `parse` runs as ever. Nothing is
//! chosen here: xtask knows the rules, writes the input down, and later runs the solver on it.
//! The messages are listed in `xtask/src/inputs/parse/messages.rs`.

mod channel;
mod hooks;
mod sites;

pub(crate) use hooks::{around_parse, in_loop, in_row, in_tuple, is_on, state_rule};
